"""Every prompt has one right answer, from what is on the screen."""

from itertools import combinations
from random import Random

from rulebook.engine import variants
from tests import brute
from tests.games import sweep
from trainer.drills.drills_for_each_game import SKILLS, drills_of, skills_of
from trainer.drills.pick_skill_and_seed import new_ref

SCALES = ("ace-to-five", "ace-to-six", "deuce-to-seven")


def scales_of(variant):
    return {str(low.scale_in(variant)) for share in variant.shares if (low := share.as_low())}


@sweep("variant")
def test_no_two_choices_or_shares_read_alike_and_a_low_names_any_scale_that_is_not_plain(variant):
    rng = Random(variant.slug)
    for drill in drills_of(variant):
        if drill.playing and drill.name != "board":
            continue
        for skill in (skill for skill in skills_of(variant, drill.name) if not skill.trap):
            question = new_ref(variant, drill.name, 2, rng, skill.name).question
            assert len({part.label for part in question.parts}) == len(question.parts)
            for part in question.parts:
                assert len(set(part.options.values())) == len(part.options), question.prompt
                assert part.many or part.kind == "chips" or len(part.right) == 1, question.prompt
            if drill.name in ("hand", "low", "board") and " low" in question.prompt:
                named = [scale for scale in SCALES if scale in question.prompt]
                assert named or scales_of(variant) == {"ace-to-five"}, question.prompt


def test_the_five_that_play_for_low_are_the_best_on_the_scale_that_the_prompt_names():
    asked = set()
    for variant in variants().values():
        if not scales_of(variant) - {"ace-to-five"} or variant.has_wilds:
            continue
        rng = Random(0)
        for _ in range(4 * (SKILLS["best-five"] in skills_of(variant, "hand"))):
            question = new_ref(variant, "hand", 2, rng, "best-five").question
            if " low" in question.prompt:
                (part,), (scale,) = question.parts, (scale for scale in SCALES if scale in question.prompt)
                best = brute.low(list(part.options), scale=scale)
                for five in combinations(part.options, 5):
                    assert part.accepts(five) == (brute.low(list(five), scale=scale) == best), (variant.slug, five)
                asked.add(variant.slug)
    assert "razzdeucey" in asked

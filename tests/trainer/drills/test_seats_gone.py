"""A seat that has left the hand says how."""

from random import Random

import pytest

from rulebook.engine import variants
from trainer.drills.drills_for_each_game import DRILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref


@pytest.mark.parametrize(
    ("slug", "labels"),
    [
        ("six-youre-out", {"Out on a six"}),
        ("no-peek", {"Out of cards"}),
        ("night-baseball", {"Out of cards"}),
        ("baseball", {"Folded"}),
    ],
)
def test_no_drill_says_only_that_a_seat_is_out(slug, labels):
    variant, rng, seen = variants()[slug], Random(slug), set()
    for drill in DRILLS:
        for skill in skills_of(variant, drill):
            for _ in range(4):
                question = new_ref(variant, drill, 3, rng, skill.name).question
                views = (question.view, question.explain(question.right_answer).view or question.view)
                gone = {seat.gone for view in views for seat in view.seats if not seat.live}
                assert gone <= labels | {"Folded"}, skill.name
                seen |= gone
    assert labels <= seen

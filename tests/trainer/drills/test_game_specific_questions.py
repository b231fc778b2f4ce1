import re
from random import Random

import pytest

from rulebook.engine import variants
from tests.own_files import mixtures, ours
from tests.pages import question_at
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.drills.game_specific_questions import own_skills, with_own_idea
from trainer.drills.pick_skill_and_seed import new_ref


def own(variant):
    return {skill.name for drill in DRILLS for skill in own_skills(variant, drill)}


def test_every_game_of_the_second_sheet_has_a_trap_for_its_own_rules(shared):
    slugs = re.findall(r"^\| ([a-z0-9-]+) \|", shared("more-variants.md"), re.M)
    assert len(slugs) == 40
    assert [slug for slug in slugs if not own(variants()[slug])] == []


def test_a_built_game_gets_the_traps_of_its_mechanics():
    assert own(variants()["home-stud"]) == set()
    assert own(ours('wild.fixed = { kind = "fixed", single = "Qh Qd" }')) == {"look-alike-wild", "wild-at-face"}


def test_mixtures_deal_their_own_traps_or_another_question():
    rng, dealt = Random(1), []
    for _, variant in mixtures(60):
        for drill in DRILLS:
            for skill in own_skills(variant, drill):
                dealt.append(new_ref(variant, drill, 2, rng, skill.name, or_another=True).skill is skill)
    assert sum(dealt) > 0.9 * len(dealt) > 10


@pytest.mark.parametrize(("slug", "drill"), [("soko", "winners"), ("sequence", "wild"), ("murder", "ruling")])
def test_a_seed_deals_the_same_hands_with_or_without_the_traps_dealt_by_name(monkeypatch, slug, drill):
    def tokens():
        rng, variant = Random(1), variants()[slug].with_spec(variants()[slug].spec)
        return [new_ref(variant, drill, 3, rng).token for _ in range(10)]

    with_them = tokens()
    for name in [name for name, skill in SKILLS.items() if skill.by_name]:
        monkeypatch.delitem(SKILLS, name)
    assert tokens() == with_them


def test_later_questions_are_sometimes_the_games_own_traps_from_the_second_level():
    rng, soko = Random(1), variants()["soko"]

    def traps(level):
        refs = [with_own_idea(new_ref(soko, "winners", level, rng), ["winners"], rng, False) for _ in range(60)]
        return sum(ref.skill.name == "four-card-hands" for ref in refs)

    assert traps(1) == 0
    assert 8 <= traps(2) <= 30


@pytest.mark.django_db
@pytest.mark.parametrize("url", ["/train/next/?game=follow-the-queen", "/train/follow-the-queen/wild/"])
def test_follow_the_queen_never_opens_with_nothing_wild(client, url):
    for _ in range(25):
        question = question_at(client.get(url).url)
        told = question.explain(question.right_answer)
        assert (told.view or question.view).notes[0].startswith("Wild: ")

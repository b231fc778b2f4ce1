"""The drill "What would you do?"."""

from dataclasses import replace
from random import Random
from unittest.mock import patch

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.coach import advice
from rulebook.engine.players.deciding.costs_and_grades import Grade
from trainer.drills import work_limit
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.link_tokens import Outdated, read_ref
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.drills.skills import what_would_you_do
from trainer.drills.toolkit.question_builder import SKILLS, Unsuitable, require

STUD = variants()["seven-card-stud"]
STREETS = {
    "play-start": {"Third street"},
    "play-steal": {"Third street"},
    "play-on": {"Fourth street", "Fifth street", "Sixth street"},
    "play-bet": {"Fourth street", "Fifth street", "Sixth street"},
    "play-end": {"Seventh street"},
}


@pytest.fixture
def priced_afresh(monkeypatch):
    monkeypatch.setattr(what_would_you_do, "_assessed", what_would_you_do._assessed.__wrapped__)


@pytest.mark.parametrize("skill", [skill.name for skill in skills_of(STUD, "decide")])
def test_a_spot_is_on_its_street_has_one_right_answer_and_shows_only_your_hole_cards(skill, priced_afresh):
    with work_limit.limited(lambda: None):
        ref = new_ref(STUD, "decide", 2, Random(1), skill)
    question, (part,) = ref.question, ref.question.parts
    assert read_ref(STUD, "decide", ref.token) == ref
    assert (ref.skill.name, question.view.street in STREETS[skill]) == (skill, True)
    assert [value for value in part.options if part.accepts((value,))] == list(part.right)
    holes = {seat.index for seat in question.view.seats for seen in seat.cards if seen.card and not seen.up}
    assert holes == {question.focus}
    assert question.explain(question.right_answer).lead.text.startswith("You have ")


def test_a_skill_that_was_asked_for_gives_way_to_another_only_if_it_may():
    never = replace(SKILLS["opener"], deal=lambda builder: require(False))
    with patch.dict(SKILLS, opener=never):
        stud = STUD.with_spec(STUD.spec)
        assert new_ref(stud, "first", 1, Random(1), "opener", or_another=True).skill.name == "bring-in"
        for skill in ("opener", "razz-ace"):
            with pytest.raises(NoQuestion):
                new_ref(stud, "first", 1, Random(1), skill)


def test_a_spot_that_is_too_close_to_call_is_passed_over_but_a_link_to_it_still_opens(monkeypatch, priced_afresh):
    ref = new_ref(STUD, "decide", 2, Random(2), "play-steal")

    def unsure(*arguments, **options):
        assessment = advice.assess(*arguments, **options)
        best, second, last = assessment.options
        return replace(assessment, options=(best, second, replace(last, grade=Grade.GOOD)))

    monkeypatch.setattr(what_would_you_do, "assess", unsure)
    with pytest.raises(Unsuitable):
        replace(ref)
    reopened = read_ref(STUD, "decide", ref.token).question
    (part,) = reopened.parts
    assert reopened.view == ref.question.view
    assert sum(part.accepts((value,)) for value in part.options) == 2


def test_a_link_is_out_of_date_only_if_the_coach_changes_its_answer(monkeypatch, priced_afresh):
    ref, price = new_ref(STUD, "decide", 2, Random(2), "play-steal"), advice.price

    def retuned(change):
        def priced(*arguments, **options):
            prices = price(*arguments, **options)
            return replace(prices, options=tuple(change(*prices.options)))

        monkeypatch.setattr(advice, "price", priced)

    retuned(lambda *options: (replace(each, cost=each.cost * 1.5) for each in options))
    assert read_ref(STUD, "decide", ref.token) == ref
    retuned(lambda a, b, *rest: (replace(a, answer=b.answer), replace(b, answer=a.answer), *rest))
    with pytest.raises(Outdated):
        read_ref(STUD, "decide", ref.token)

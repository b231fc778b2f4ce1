"""The one sentence of a verdict stands alone, and agrees with the answer."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from trainer.drills.tokens import new_ticket


def questions(slug, drill, skill=None, count=20):
    rng = Random(slug + drill)
    return [new_ticket(variants()[slug], drill, 3, rng, skill).question for _ in range(count)]


def seats_named(text):
    return {str(int(number) - 1) for number in re.findall(r"Seat (\d)", text)}


@pytest.mark.parametrize("slug", ["razz", "seven-card-stud"])
def test_no_verdict_on_who_is_first_begins_in_the_middle(slug):
    asked = questions(slug, "first", count=120)
    leads = [q.explain({"first": (seat,)}).lead.text for q in asked for seat in q.parts[0].options]
    assert any("all-in" in lead for lead in leads)
    assert [lead for lead in leads if lead.startswith("But")] == []


@pytest.mark.parametrize(("slug", "worse"), [("seven-card-stud", min), ("razz", max)])
def test_suits_are_mentioned_only_where_they_point_the_other_way(slug, worse):
    asked = questions(slug, "first", "bring-in")
    leads = [q.explain({"first": (seat,)}).lead.text for q in asked for seat in q.parts[0].options]
    suits = [["♣♦♥♠".index(suit) for suit in re.findall("[♣♦♥♠]", lead)] for lead in leads if "Suits matter" in lead]
    assert suits
    assert all(first != other == worse(first, other) for first, other in suits)


@pytest.mark.parametrize("slug", ["eight-or-better", "chicago", "high-low-split"])
def test_a_right_answer_to_a_split_pot_is_told_every_winner(slug):
    for question in questions(slug, "winners"):
        winners = {seat for seats in question.right_answer.values() for seat in seats}
        lead = question.explain(question.right_answer).lead.text
        assert seats_named(lead) == winners
        assert ("scoops" in lead) == (len(winners) == 1)


@pytest.mark.parametrize("slug", ["eight-or-better", "seven-card-stud"])
def test_a_wrong_payout_is_told_what_one_seat_is_paid_for(slug):
    for question in questions(slug, "pot"):
        due = dict(zip(question.parts[0].options, map(int, question.right_answer["chips"]), strict=True))
        lead = question.explain({"chips": ("0",) * len(due)}).lead.text
        seat, amount, why = re.fullmatch(r"Seat (\d) gets (\d+), not 0: it (.*)\.", lead).groups()
        assert due[str(int(seat) - 1)] == int(amount) > 0
        assert sum(map(int, re.findall(r"(\d+) from", why))) == (int(amount) if why.startswith("takes") else 0)

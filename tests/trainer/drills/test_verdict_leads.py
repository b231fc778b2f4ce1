"""The one sentence of a verdict stands alone, and agrees with the answer."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from trainer.drills.skills.duel import percent, percents_apart
from trainer.drills.tokens import new_ref


def questions(slug, drill, skill=None, count=20):
    rng = Random(slug + drill)
    return [new_ref(variants()[slug], drill, 3, rng, skill).question for _ in range(count)]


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


@pytest.mark.parametrize(("slug", "extreme"), [("seven-card-stud", "lowest"), ("razz", "highest")])
def test_a_wrong_bring_in_is_told_the_rule_and_a_right_one_whether_suit_decided(slug, extreme):
    ties = set()
    for question in questions(slug, "first", "bring-in", count=40):
        (right,) = question.right_answer["first"]
        doors = {str(seat.index): seen.card for seat in question.view.seats for seen in seat.cards if seen.up}
        tied = [card.rank for card in doors.values()].count(doors[right].rank) > 1
        ties.add(tied)
        for seat, card in doors.items():
            told = question.explain({"first": (seat,)})
            assert " ".join(reason.text for reason in told.reasons).count("brings it in") == (seat != right)
            if seat == right:
                assert ("suit" in told.lead.text) == tied
            else:
                assert told.lead.text.startswith(f"The {extreme} door card brings it in")
                assert ("suit decides" in told.lead.text) == (card.rank is doors[right].rank)
    assert ties == {True, False}


def test_a_hand_called_too_little_is_told_what_it_beats():
    undersold = 0
    for question in questions("seven-card-stud", "hand", "naming"):
        for value, label in question.parts[0].options.items():
            if value < question.right_answer["hand"][0]:
                undersold += 1
                assert re.search(rf"which beats (a )?{label.lower()}\.", question.explain({"hand": (value,)}).lead.text)
    assert undersold


@pytest.mark.parametrize(
    ("part", "counted", "sampled"),
    [
        (0, "0% to 100%", "under 1% to over 99%"),
        (1 / 1640, "under 1% to over 99%", "under 1% to over 99%"),
        (0.005, "under 1% to over 99%", "under 1% to over 99%"),
        (0.006, "1% to 99%", "about 1% to 99%"),
        (2 / 3, "67% to 33%", "about 67% to 33%"),
        (0.996, "over 99% to under 1%", "over 99% to under 1%"),
        (sum([0.1] * 10), "100% to 0%", "over 99% to under 1%"),
    ],
)
def test_only_a_certainty_reads_as_all_or_nothing(part, counted, sampled):
    assert (percents_apart(part, True), percents_apart(part, False)) == (counted, sampled)
    assert percent(part) == counted.partition(" to ")[0]

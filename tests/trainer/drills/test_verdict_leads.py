"""The one sentence of a verdict stands alone, and agrees with the answer."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import Rank, Suit
from tests.pages import words
from tests.stacking import stacked
from trainer.drills.drills_for_each_game import SKILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.drills.skills.who_wins import ask_winners, even_money, showdown_table
from trainer.drills.toolkit.two_hand_duels import percent, percents_apart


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
        assert ("takes the whole pot" in lead) == (len(winners) == 1)


@pytest.mark.parametrize("slug", ["eight-or-better", "seven-card-stud"])
def test_a_wrong_payout_is_told_what_one_seat_is_paid_for(slug):
    for question in questions(slug, "pot"):
        due = dict(zip(question.parts[0].options, map(int, question.right_answer["chips"]), strict=True))
        lead = question.explain({"chips": ("0",) * len(due)}).lead.text
        if one_pot := re.fullmatch(r"Seat (\d) takes (\d+) from the [a-z ]+ pot, not 0\.", lead):
            seat, amount = one_pot.groups()
        else:
            seat, amount, why = re.fullmatch(r"Seat (\d) gets (\d+), not 0: it (.*)\.", lead).groups()
            assert sum(map(int, re.findall(r"(\d+) from", why))) == (int(amount) if why.startswith("takes") else 0)
        assert due[str(int(seat) - 1)] == int(amount) > 0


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
            assert " ".join(reason.text for reason in told.reasons).count("must bet first") == (seat != right)
            assert "door card (first up card)" in told.lead.text
            if seat == right:
                assert ("suit" in told.lead.text) == tied
            else:
                assert told.lead.text.startswith(f"The {extreme} door card (first up card) must bet first")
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


def first_named(text):
    return str(int(re.search(r"Seat (\d)", text)[1]) - 1)


def test_a_seat_ticked_with_no_low_is_what_the_verdict_is_about():
    for question in questions("eight-or-better", "low", "qualifying", count=10):
        (part,) = question.parts
        for seat in part.options.keys() - part.right:
            assert first_named(question.explain({"low": (seat,)}).lead.text) == seat


def test_a_verdict_on_a_split_pot_covers_both_halves():
    for question in questions("eight-or-better", "winners", count=10):
        right = question.right_answer
        high, low, *_ = sorted(question.parts[0].options.keys() - {*right["high"], *right["low"]})
        both = question.explain({"high": (high,), "low": (low,)}).lead.text
        assert (first_named(both), low in seats_named(both), "You were right" in both) == (high, True, False)
        one = question.explain(right | {"low": (low,)}).lead.text
        assert (first_named(one), one.endswith("You were right about the high.")) == (low, True)


def test_chips_given_to_a_loser_are_what_the_verdict_is_about():
    for question in questions("seven-card-stud", "pot", count=10):
        (part,) = question.parts
        for loser in (seat for seat, due in zip(part.options, part.right, strict=True) if due == "0"):
            given = tuple("7" if seat == loser else "0" for seat in part.options)
            assert question.explain({"chips": given}).lead.text.startswith(
                f"Seat {int(loser) + 1} gets nothing, not 7. Seat {int(loser) + 1} has "
            )


def test_a_board_that_leads_by_a_wild_says_what_the_wild_stands_for():
    leads = []
    for question in questions("deuces-wild", "first", "opener", count=30):
        (part,) = question.parts
        told = question.explain({"first": (min(part.options.keys() - part.right),)})
        best = next(hand.made for hand in told.hands if hand.wins)
        leads += [(best.wilds_told, told.lead.text)] if best.wilds_told and "equal" not in told.lead.text else []
    assert leads
    assert [lead for wilds, lead in leads if wilds not in lead] == []


@pytest.mark.parametrize(
    ("skill", "cause"),
    [
        ("market-prices", "goes by the place"),
        ("push-fees", "push number|may push only"),
        ("matching", "match the (whole )?pot"),
        ("flip-fees", "comes face (up|down) for nothing"),
    ],
)
def test_a_price_is_explained_by_its_cause(skill, cause):
    games = [slug for slug, game in variants().items() if SKILLS[skill] in skills_of(game, "ruling")]
    assert games
    for question in (question for slug in games for question in questions(slug, "ruling", skill, count=2)):
        lead = question.explain(question.right_answer).lead.text
        assert re.search(cause, lead)
        assert question.told(question.right_answer).lower() in lead or "must be kept" in lead


def test_with_a_side_pot_nobody_is_said_to_win_the_pot():
    asked = [question for question in questions("seven-card-stud", "pot", "side-pots", count=8) if question.money]
    assert asked
    for question in asked:
        assert re.search(r"(wins|split) the main pot", question.explain(question.right_answer).lead.text)


def test_a_hand_called_too_much_is_told_what_it_lacks():
    leads = [
        (label, question.explain({"hand": (value,)}).lead.text)
        for slug in ("seven-card-stud", "baseball", "soko", "stud-with-the-bug")
        for question in questions(slug, "hand", "naming", count=8)
        for value, label in question.parts[0].options.items()
        if value > question.right_answer["hand"][0]
    ]
    assert leads
    assert all(re.match(rf"(a )?{label} needs .*\. \w", lead, re.I) for label, lead in leads)


def test_a_missed_event_is_explained_by_the_rule_and_not_by_the_answer():
    rules, met = {Rank.THREE: "gets a three face up", Rank.FOUR: "gets a four face up"}, set()
    for question in questions("baseball", "ruling", "events"):
        rank, (part,) = question.spotlight.rank, question.parts
        met.add(rank)
        for value in part.options.keys() - part.right:
            lead = question.explain({"ruling": (value,)}).lead.text
            assert rules[rank] in lead if rank in rules else re.search("sets nothing off\\. .*(three|four)", lead)
    assert met > set(rules)


def test_a_spade_that_would_have_won_from_the_hole_is_said_to_be_face_up():
    better = []
    for question in questions("chicago", "winners"):
        spades = [seen for seat in question.view.seats for seen in seat.cards if seen.card.suit is Suit.SPADES]
        best = max((seen.card.rank for seen in spades if not seen.up), default=Rank.ACE)
        said = [reason.text for reason in question.explain(question.right_answer).reasons]
        about_up_cards = " ".join(text for text in said if "face up" in text or "up cards" in text)
        better += [str(seen.card) in about_up_cards for seen in spades if seen.card.rank > best]
    assert set(better) == {True}


@pytest.mark.django_db
def test_a_wrong_pick_is_told_the_wilds_that_made_the_winning_hand(client):
    page = words(client.post("/variants/baseball/teach/6/?question=2", {"high": "0"}))
    # Q-J-10-9-8, in which the wild nine plays as itself.
    assert re.search(r"A straight beats two pair\. For Seat 2, 3 ?♥ stands for a jack\.", page)


def test_every_beaten_flush_is_told_why_whichever_seat_is_picked():
    hands = ("Ac Qc 9c 5c 2c 3d 4h", "Kd Qd 8d 7d 2d 3s 4s", "Jh 9h 8h 5h 2h Ks Kc", "As Ah 7s 6c 6s Tc Td")
    hand = stacked("home-stud", *hands).hand
    question = ask_winners(hand.variant, even_money(showdown_table(hand)))
    right = [reason.text for reason in question.explain({"high": ("0",)}).reasons]
    assert [first_named(text) for text in right] == ["0", "1", "2"]
    for seat, top in (("1", "K"), ("2", "J")):
        lead = question.explain({"high": (seat,)}).lead.text
        assert (first_named(lead), lead.endswith(f"the top card decides: A beats {top}.")) == (seat, True)
        assert lead in right

"""What is said of a game is true of that game."""

import re
from dataclasses import replace
from itertools import combinations

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.comparison import compare
from rulebook.engine.explain.dealer_script import dealer_reminders, dealing_steps, spoken_summary
from rulebook.engine.explain.rule_text import every_rule, rulings, sections
from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.table.house import STANDARD
from tests.games import sweep

every_variant = sweep("variant")


def card_text(variant):
    return " ".join(step.text for step in dealing_steps(variant) + dealer_reminders(variant))


def everything_said(variant):
    rules = [rule.text for group in every_rule(variant) for rule in group.rules]
    effects = [effect for listener in variant.listeners for effect in listener.effects(variant.money)]
    notable_events = [notable.label for notable in variant.notable_events]
    return " ".join([*rules, *effects, *notable_events, *rulings(variant), spoken_summary(variant), card_text(variant)])


def test_every_comparison_reads_the_same_from_either_side_and_says_of_both_only_what_each_says_of_itself():
    own = {
        v: " ".join([r.text for g in every_rule(v) for r in g.rules] + [g.none for g in every_rule(v)])
        for v in variants().values()
    }
    for first, second in combinations(variants().values(), 2):
        rows = compare(first, second)
        assert [row._replace(first=row.second, second=row.first) for row in rows] == compare(second, first)
        for sentence in (sentence for row in rows for sentence in row.both.split(". ")):
            assert sentence in own[first], (first, second)
            assert sentence in own[second], (first, second)


def test_high_takes_the_whole_pot_in_stud_and_half_in_eight_or_better():
    row = compare(variants()["seven-card-stud"], variants()["eight-or-better"])[-1]
    assert (row.both, row.first) == ("", "The best high hand takes the pot.")
    assert row.second.startswith("The best high hand takes half the pot.")


@every_variant
def test_the_dealers_card_carries_out_every_mechanic_and_says_who_opens_and_to_ante(variant):
    steps = dealing_steps(variant) + dealer_reminders(variant)
    assert {mechanic.key for mechanic in variant.mechanics} | {"opener"} <= {key for s in steps for key in s.rules}
    said = card_text(variant)
    assert all(part in said for mechanic in variant.mechanics for part in mechanic.describe(variant).split(". "))
    assert "antes" in steps[0].text
    assert ("chips in a fist" in card_text(variant)) == variant.declares


@pytest.mark.parametrize(
    ("slug", "first", "then"),
    [
        ("good-bad-ugly", "Lay three cards face down in the centre", "two cards down and one up"),
        ("linoleum", "Lay one card face up beside the deck", "buys an up card"),
        ("wall-street", "Lay four cards face up in a line", "two cards down"),
        ("wall-street", "two cards down", "each player takes one of the line"),
        ("price-is-right", "Lay two cards face up in a line", "buys a card"),
        ("kings", "two cards down, then is offered an up card", "gets one from the deck, and must keep that"),
        ("choose-your-own", "two cards down and one up", "Turn up as many cards in the centre"),
    ],
)
def test_the_dealer_is_told_what_to_lay_out_before_it_is_needed(slug, first, then):
    text = card_text(variants()[slug])
    assert text.index(first) < text.index(then)


@sweep("variant", amounts_of)
def test_no_sentence_ignores_a_tables_amounts(variant):
    numbers = [amount for amount in amounts_of(variant) if not amount.choices]
    dear = tuple((amount.name, ",".join(["77"] * len(amount.value.split(",")))) for amount in numbers)
    said = everything_said(variant.under(replace(STANDARD, amounts=dear)))
    assert ("77" in said) == bool(numbers)
    assert not re.search(r"(?:pay|costs|paying|priced at) (?!77)\d|match the pot(?!, up to 77)", said)
    assert (
        not re.search(r"(?:card|it|line) is free|, free\b", said)
        or not variant.supplies
        or variant.supplies[0].takes_bids
    )


@pytest.mark.parametrize(
    ("slug", "words", "needed"),
    [
        ("good-bad-ugly", "are not replaced", True), ("good-bad-ugly", "would fold everyone", True),
        ("linoleum", "fee goes into the pot", True), ("razz", "fee goes into the pot", False),
        ("razz", "Shuffle the burned cards", True), ("stud-with-a-twist", "Shuffle the dead cards", True),
        ("five-card-stud", "Shuffle the", False),
    ],
)  # fmt: skip
def test_the_card_has_what_a_dealer_meets_in_an_ordinary_hand_and_no_more(slug, words, needed):
    assert (words in card_text(variants()[slug])) == needed


@every_variant
def test_what_the_dealer_says_is_within_fifty_words(variant):
    assert len(spoken_summary(variant).split()) <= 50


def changed(slug):
    groups = sections(variants()[slug])
    return [passage.text for group in groups for rule in group.rules for passage in rule.passages if passage.changed]


def test_a_page_marks_just_what_its_parent_does_not_say():
    assert changed("woolworth") == ["Fives and tens are always wild, up or down."]
    assert changed("seven-card-stud") == []
    assert "An up four does nothing special." in changed("football-wild")
    assert "Nothing is wild." in changed("blind-cowboys")


def test_like_streets_are_said_once():
    deal = sections(variants()["razz"])[0].rules[1]
    assert [passage.label for passage in deal.passages] == [
        "Third street",
        "Fourth, fifth and sixth street",
        "Seventh street",
        "",
    ]
    assert deal.passages[-1].text.endswith("small bets on third and fourth street, and big bets after that.")


def test_a_comparison_is_silent_on_what_neither_game_has():
    def headings(first, second):
        return {row.heading for row in compare(variants()[first], variants()[second])}

    assert not headings("razz", "seven-card-stud") & {"What sets things off", "Wild cards", "Getting your up cards"}
    assert not headings("baseball", "follow-the-queen") & {"The bring-in", "An open pair"}
    assert headings("razz", "baseball") >= {"What sets things off", "Wild cards", "The bring-in"}


def test_a_turn_that_puts_a_roller_out_is_ruled_on_with_one_that_ends_in_a_fold():
    assert any("folds or is put out is followed by one" in ruling for ruling in rulings(variants()["mexican-sweat"]))

"""Every game can be played to its end through the forms."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import DECK
from tests.games import sweep
from tests.onlooker import cards_named, face_up
from tests.pages import HTMX, words
from tests.playing import action, at_random, choices, net
from trainer.play.resume_and_run_bots import seed_for
from trainer.play.signed_first_hand import hand_at, opened

# A verb that agrees with "Seat 1" and not with "you", straight after it or in a later clause.
THIRD_PERSON = re.compile(
    r"\b[Yy]ou (?:now |only )?(?!pass\b|as\b|less\b)[a-z]+s\b|\bYou [a-z][^.]*\b(?:so|but) [a-z]+[^s\W]s\b"
)


def may_know(hand):
    """The cards that have lain face up or that the visitor has looked at, and those that the rules name as wild."""
    position, known = opened(hand), set()
    for _, (_, table) in zip(range(position.cut), position.record.replay(), strict=False):
        known |= face_up(table)
        if table.peeked or not position.variant.no_peek:
            known |= set(table.seats[hand.seat].cards)
    return known, position.variant.fixed_wilds


def hand_of(url):
    return hand_at(*url.split("/")[2:4])


def check(response):
    assert response.status_code == 200, words(response)
    hand, text = response.context["hand"], words(response)
    known, named_by_the_rules = may_know(hand)
    codes = set(re.findall(r'data-card="(\w+)"', response.text))
    assert {card for card in DECK if card.code in codes} <= known
    assert cards_named(text) <= known | named_by_the_rules
    assert str(seed_for(hand)) not in response.text
    assert not any(order in response.text for order in hand.shuffles[:1])
    assert not THIRD_PERSON.findall(text), text
    return response.text


@pytest.fixture(autouse=True)
def hastier(hasty, hasty_bots, monkeypatch):
    """Nothing here turns on how well the bots play, or on how exactly the coach prices a choice."""
    monkeypatch.setattr("rulebook.engine.explain.coach.advice.EFFORT", 0.01)


@pytest.mark.parametrize("size", ["smallest", "largest"])
@sweep("slug")
def test_a_hand_runs_to_its_end_with_every_chip_kept_and_no_card_given_away(client, slug, size):
    players, rng = 2 if size == "smallest" else variants()[slug].players, Random(slug + size)
    opponents = "good" if size == "smallest" and rng.random() < 0.2 else "easy"
    url = client.get(f"/play/{slug}/?players={players}&opponents={opponents}")["Location"]
    html = check(client.get(url))
    while net(html) is None:
        assert "auto" in choices(html)
        assert "data-you" in html
        headers = HTMX if rng.random() < 0.3 else {}
        response = client.post(action(html), at_random(html, rng), headers=headers, follow=True)
        if response.status_code == 400 and "data-count" in html:  # the game allows only some selections
            response = client.post(action(html), {"choice": "auto"}, follow=True)
        html = check(response)
    if size == "smallest":
        check(client.get(f"{url}review/"))

    left = opened(hand_of(url)).table
    second = hand_of(client.post(action(html))["Location"])
    bought = 500 * len(second.rebuys)
    assert sum(second.stacks) + second.pot == 500 * players + bought
    assert second.pot == left.next_pot + left.pot
    assert second.stacks[second.seat] - (second.bought - 500) == 500 + net(html)

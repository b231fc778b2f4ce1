"""Choices are checked when answered, and a hand can stop at any of them."""

import gc
import weakref
from dataclasses import replace

import pytest

from rulebook.engine import play, variants
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.players.scripted_player import Script
from rulebook.engine.rules.choices import IllegalAnswer, Lot, Wager
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.running.runner import checking, resume, run
from rulebook.engine.table.events import Action
from tests.games import sweep
from tests.stacking import card, is_whole

every_variant = sweep("variant")


def first_choice(slug, kind):
    """A two-player hand, stopped at its first choice of a kind."""
    for seed in range(50):
        hand = resume(variants()[slug], [None, None], seed, ())
        while isinstance(hand, PausedHand):
            if hand.choice.kind == kind:
                return hand, seed
            hand = resume(hand.variant, [None, None], seed, [*hand.answers, hand.choice.least])
    raise AssertionError(f"{slug} asks no {kind}")


@pytest.mark.parametrize(
    ("slug", "kind", "answer"),
    [
        ("razz", "wager", Wager(Action.RAISE, 5000)),
        ("razz", "wager", Wager(Action.CHECK, 0)),
        ("razz", "wager", Wager(Action.FOLD, 0)),
        ("razz", "wager", None),
        ("baseball", "accepts", "yes"),
        ("boston", "select", (0, 1)),
        ("boston", "select", (9,)),
        ("boston", "select", ()),
        ("super-stud", "select", (0, 0)),
        ("super-stud", "select", (0, 4)),  # the door card
        ("linoleum", "take", Lot(None, 0)),
        ("kings", "take", Lot(card("Jk"), 0)),
        ("auction", "bid", -1),
        ("auction", "bid", 1000),
        ("auction", "bid", 1.5),
        ("high-low-split", "declare", "spade"),
    ],
)
def test_an_answer_that_the_choice_does_not_allow_is_refused(slug, kind, answer):
    hand, seed = first_choice(slug, kind)
    with pytest.raises(IllegalAnswer, match="not one of the choices"):
        resume(hand.variant, [None, None], seed, [*hand.answers, answer])


def test_a_player_is_held_to_the_choice_too():
    class Reckless:
        def answer(self, choice, seen):
            return Wager(Action.RAISE, 5000)

    with pytest.raises(IllegalAnswer):
        play(variants()["razz"], 2, 0, player=Reckless())


def test_an_answer_after_the_end_is_refused():
    hand = play(variants()["razz"], 2, 0)
    with pytest.raises(IllegalAnswer, match="over"):
        resume(hand.variant, [None, None], 0, [*hand.answers, hand.answers[-1]])


@every_variant
def test_a_hand_stopped_at_each_choice_of_one_seat_ends_as_if_it_had_never_stopped(variant):
    whole, seat = run(variant, quick_bots(3, 7), 7), 1

    def others():
        return [None if place == seat else bot for place, bot in enumerate(quick_bots(3, 7))]

    hand = resume(variant, others(), 7, ())
    while isinstance(hand, PausedHand):
        assert (hand.choice.seat, hand.seen.seat, hand.choice.prompt[-1] in ".?") == (seat, seat, True)
        assert hand.events == whole.events[: len(hand.events)]
        assert hand.choice.checked(hand.choice.least) == hand.choice.least
        hand = resume(variant, others(), 7, [*hand.answers, quick_bots(3, 7)[seat].answer(hand.choice, hand.seen)])
    assert (hand.events, is_whole(hand)) == (whole.events, True)


def test_the_deck_does_not_depend_on_who_plays():
    class Passive:
        def answer(self, choice, seen):
            return choice.least

    stud = variants()["seven-card-stud"]
    bots, mixed = run(stud, quick_bots(3, 4, folds=False), 4), run(stud, [Passive(), *quick_bots(2, 9, False)], 4)
    assert [seat.cards for seat in bots.table.seats] == [seat.cards for seat in mixed.table.seats]
    assert bots.answers != mixed.answers


@pytest.mark.parametrize("slug", ["razz", "baseball", "anaconda"])
def test_the_habit_of_checking_plays_as_players_who_do_the_least(slug):
    variant = variants()[slug]
    assert run(variant, [Script()] * 4, 1, habit=checking).events == run(variant, [Script()] * 4, 1).events


def test_a_habit_is_held_to_the_choice_as_a_player_is():
    with pytest.raises(IllegalAnswer):
        run(variants()["razz"], [Script()] * 2, 1, habit=lambda choice: Wager(Action.RAISE, 5000))


def test_a_hand_and_its_variant_are_freed_without_the_garbage_collector():
    variant = replace(variants()["razz"])
    watched = weakref.ref(variant)
    gc.disable()
    try:
        play(variant, 3, 1)
        del variant
        assert watched() is None
    finally:
        gc.enable()

"""Every game, at every decision of real hands: it has odds or says why not, and no short cut changes them."""

from dataclasses import replace
from functools import cache

import pytest

from rulebook.engine import variants
from rulebook.engine.errors import InputError
from rulebook.engine.odds.bulk.samplers import ByTheSteps, OffTheDeck, sampler_for
from rulebook.engine.odds.equity import odds, sampled
from rulebook.engine.odds.outs import outs
from rulebook.engine.odds.position import copied
from rulebook.engine.odds.street_reached import position_of
from rulebook.engine.odds.which_hands_have_odds import simply_dealt, why_never, why_not
from rulebook.engine.odds.work_budget import Work
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait, Trigger
from rulebook.engine.running.runner import run
from tests.engine.odds.examiner import position
from tests.games import sweep
from tests.positions import position_seen


@cache
def positions(variant, players):
    """The first that anyone sees on each street."""
    seen_on = {}

    class Watching:
        def answer(self, choice, seen):
            seen_on.setdefault((seen.table.redeals, seen.table.street), position_seen(seen))
            return choice.least

    run(variant, [Watching()] * players, seed=players)
    return list(seen_on.values())


@sweep("slug")
def test_a_full_table_has_odds_that_add_up_or_a_reason(slug):
    variant = variants()[slug]
    for at in positions(variant, variant.players)[::2]:
        if why_not(at):
            with pytest.raises(InputError, match="no odds"):
                odds(at)
            assert outs(at) == []
        else:
            assert sum(seat.equity for seat in odds(at, 0).seats) == pytest.approx(1)


@sweep("slug", lambda variant: not why_never(variant))
def test_the_short_cuts_agree_with_playing_the_hand_out(slug):
    playable = [at for at in positions(variants()[slug], 2) if not why_not(at)]
    simple = [at for at in playable if isinstance(sampler_for(at, Work(0)), OffTheDeck)]
    for at in simple[:1]:
        slow, quick = sampled(ByTheSteps(at, Work(50_000)), 0), odds(at, 5_000)
        assert quick.seats[0].equity == pytest.approx(slow.seats[0].equity, abs=2 * (quick.margin + slow.margin))
    assert simple or not simply_dealt(positions(variants()[slug], 2)[-1])


@sweep("slug", lambda variant: not why_never(variant))
def test_a_hand_alone_is_dealt_to_its_end(slug):
    at = next(at for at in positions(variants()[slug], 2) if not why_not(at))
    table = copied(at.table)
    table.seats[1].live = False
    result = odds(position_of(at.variant, table), 0)
    for share in at.variant.shares:
        total = sum(result.hands(0, share).values())
        assert total <= 1 + 1e-9
        assert total == pytest.approx(1) or share.may_go_unwon(at.variant) or at.variant.has_events


def with_trigger(promised):
    class Strange(Trigger):
        traits = promised

        def describe(self, variant):
            return "This is a strange rule."

    at = position("home-stud", "As Ah 7d 5h 2c Td", "Kc Jc 9c 2d 8s 6s")
    return replace(at, variant=at.variant.with_spec(replace(at.variant.spec, triggers=(Strange(name="strange"),))))


def test_a_mechanic_that_promises_nothing_gets_no_odds():
    assert "a strange rule" in why_not(with_trigger(Trait(0)))


def test_a_mechanic_that_promises_only_to_offer_no_choice_is_played_out():
    assert not odds(with_trigger(Trait.NO_CHOICES), 10_000).exact

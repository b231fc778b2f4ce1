"""Every claim that the coach makes in real play is checked again from the cards alone."""

import re
from dataclasses import replace
from math import ceil
from operator import attrgetter
from random import Random

import numpy as np
import pytest

from rulebook.engine import variants
from rulebook.engine.explain.coach import Advice, Assessment, Priced
from rulebook.engine.explain.coach.about_your_hand import Holds, Prospect
from rulebook.engine.explain.coach.betting_reasons import Wagering
from rulebook.engine.explain.coach.card_choice_reasons import card_reasons
from rulebook.engine.explain.coach.claim import Kind
from rulebook.engine.explain.coach.opponents_and_who_leads import Opponents
from rulebook.engine.explain.coach.rules_of_thumb import Thumb
from rulebook.engine.explain.coach.spot import Spot
from rulebook.engine.odds.bulk.card_bitmasks import CARDS
from rulebook.engine.odds.bulk.shuffling import LikelyHoles
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.players.deciding.pricing import Prices, Showing, price
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.choices import Purpose
from rulebook.engine.running.runner import run
from rulebook.engine.table.table import Seat
from rulebook.engine.words import SEAT_NAMES
from tests.engine.explain.claim_checks import CHECKS, Facts
from tests.positions import holes_read, position

KINDS = [kind for group in Kind.__subclasses__() for kind in group]
# With how many hands each is played. The checks know these games' shares and wilds.
GAMES = {
    "seven-card-stud": 14,
    "razz": 6,
    "eight-or-better": 14,
    "double-qualifier": 2,
    "chicago": 4,
    "deuces-wild": 1,
    "high-low-split": 4,
    "super-stud": 1,
    "roll-your-own": 1,
    "wall-street": 1,
    "auction": 1,
    "anaconda": 1,
    "no-peek": 1,
    "kings": 1,
}


@pytest.fixture(autouse=True)
def few_holes(monkeypatch):
    """Each opponent is given three equally likely holdings here, so twelve picks weigh them exactly."""
    monkeypatch.setattr("rulebook.engine.explain.coach.opponents_and_who_leads._HOLES", 12)


def codes(cards):
    return [card.code for card in cards]


def hand_after(choice, seen, answer):
    """The player's cards once the answer is given."""
    own = seen.own
    if choice.kind in ("take", "target") and answer.card:
        return Seat(cards=[*own.cards, answer.card], up=[*own.up, answer.card])
    if choice.kind != "select":
        return own
    chosen = [seen.cards[place] for place in answer]
    if choice.purpose in (Purpose.EXPOSE, Purpose.STACK):
        return Seat(cards=own.cards, up=[*own.up, *chosen])
    return Seat(cards=[card for card in own.cards if card not in chosen], up=own.up)


def facts_of(choice, seen, own, reads):
    table, variant = seen.table, seen.variant
    others = {seat: table.seats[seat] for seat in table.live if seat != seen.seat}
    offers = [lot.card for lot in getattr(choice, "lots", ()) if lot.card] or table.centre
    return Facts(
        own=codes(own.cards + table.shared),
        before=codes(seen.own.cards + table.shared),
        down=codes(own.down),
        wild=set(codes(variant.wild_cards(table, own))),
        shared=codes(table.shared),
        boards={seat: codes(other.up) for seat, other in others.items()},
        hidden={seat: len(other.down) for seat, other in others.items()},
        dead={*codes(table.seen_dead), *(card.code for other in others.values() for card in other.up)},
        actions=[(acted.seat, acted.action.value) for acted in seen.rounds[-1]] if choice.kind == "wager" else [],
        holes={seat: holes_read(read) for seat, read in reads.items()},
        to_deal=sum(stage.moves.dealt + stage.moves.passes for stage in variant.shape.stages[seen.place + 1 :]),
        unseen=len(seen.cards) - len(seen.own.cards),
        pot=table.pot,
        cost=getattr(choice, "to_call", 0) or getattr(choice, "price", 0),
        offered=codes(offers),
        declared={seat: other.declared for seat, other in others.items()},
        qualifier=variant.low_share and variant.low_share.qualifier,
        for_low=[share.name for share in variant.shares] == ["low"],
        king_bars_low=variant.slug == "kings",
    )


# How a reader takes the coach's phrases. This goes by the words, and owes nothing to what the claims say of themselves.
PRAISE = (
    r"^You have (?!only|no |nothing)|(?:are|is) live|only \w+ (?:other \w+|of the [\w ]+) (?:is|are) dead"
    r"|only \S+(?:,? (?:or )?\S+){0,2} can beat"
    r"|nobody can beat|you are probably ahead|best hand (?:for|so)|your board looks better|cannot make a low"
    r"|est card showing|only called|[Nn]obody else|a modest chance is enough|your chance is worth that|a call pays"
)
WARNING = (
    r"^You have (?:only|no )|, but (?:only (?!\S+(?:,? (?:or )?\S+){0,2} can beat|\w+ (?:other|of the))|no )"
    r"|nothing wild|bad ones?|a second \w+|rough low|probably has"
    r"|(?:, but|, and) (?!only)[^,]*(?:is|are) dead|needs both|already beats you|ahead of you|probably beats"
    r"|lower than your|is worse|still to act|already in|more than your chance is worth"
)


def check_direction(advice):
    """After the last phrase that points away from a fold, a call or a bet, there is a "but"."""
    action, reason, claims, thumb = (
        advice.answer.action,
        advice.reason,
        *attrgetter("claims", "thumb")(advice.assessment),
    )
    rivals = len(advice.seen.table.live) - 1
    assert thumb not in (Thumb.TWO_WAYS_TO_WIN, Thumb.STEAL) or rivals <= 2, advice.text
    if action in ("check", "bring-in") or thumb is Thumb.JUST_CALL:
        return
    facts = re.sub(re.escape(thumb.value.format(bet="complete")), "", reason, flags=re.IGNORECASE) if thumb else reason
    if contrary := list(re.finditer(PRAISE if action == "fold" else WARNING, facts)):
        assert re.search(r"\b[Bb]ut\b", reason[contrary[-1].end() :]), advice.text
    if action == "fold":
        assert not all(claim.good for claim in claims), advice.text
        beaten = re.search("no (way to make a )?low.*(beats|ahead of) you for high", reason)
        assert not (beaten and thumb is Thumb.HALF_A_POT), advice.text


class Checker:
    """Has reasons given for several options of each choice, whether or not the coach would advise them."""

    def __init__(self, seed):
        self.rng, self.bot, self.met = Random(seed), QuickBot(str(seed)), set()

    def reads(self, seen):
        """A few holdings for each opponent, in place of the decider's."""
        table = seen.table
        known = {*seen.cards, *table.seen_dead, *(card for seat in table.seats for card in seat.up)}
        unseen = [card for card in seen.variant.deck if card not in known]
        reads = {}
        for seat in set(table.live) - {seen.seat}:
            holes = [
                [CARDS.index(card) for card in self.rng.sample(unseen, len(table.seats[seat].down))] for _ in "abc"
            ]
            reads[seat] = LikelyHoles(np.array(holes).T, np.full(3, 1 / 3))
        return reads

    def answer(self, choice, seen):
        spot, reads = Spot(choice, seen), self.reads(seen)
        for answer in choice.options[:3]:
            wins = {share.name: self.rng.random() for share in seen.variant.shares}
            showing = Showing(self.rng.random(), self.rng.random(), wins)
            prices = Prices((Priced(answer, 0, 0, Grade.GOOD, showing.share, self.rng.random()),), showing, reads, 1)
            if choice.kind == "wager":
                claims, thumb = Wagering(spot, prices, answer.action).reasons()
                assessment = Assessment(prices.options, tuple(claims), thumb)
                check_direction(Advice(choice, seen, SEAT_NAMES, assessment))
            else:
                claims, _ = card_reasons(spot, prices)
            facts = facts_of(choice, seen, hand_after(choice, seen, answer), reads)
            for claim in claims:
                assert CHECKS[claim.kind](facts, codes(claim.cards), claim), (seen.variant, claim, facts)
                assert set(codes(claim.cards)) <= {*facts.own, *facts.dead, *facts.offered, *codes(seen.cards)}
                assert not isinstance(claim.kind, Holds) or set(codes(claim.cards)) <= set(facts.own)
                if choice.kind == "wager" and isinstance(claim.kind, Prospect):
                    staying = answer.action.aggressive or answer.action == "call"
                    assert claim.good == staying or (
                        claim.kind in ("lock", "better_unseen") and answer.action != "fold"
                    )
                self.met.add(claim.kind)
        return self.bot.answer(choice, seen)


def kinds_met(games, times):
    met = set()
    for slug, hands in games.items():
        for seed in range(ceil(hands * times)):
            checker, variant = Checker(seed), variants()[slug]
            run(variant, [checker] * min(variant.players, 3 + seed % 6), seed)
            met |= checker.met
    return met


def test_every_kind_of_claim_has_a_check_and_a_name_of_its_own():
    assert sorted(CHECKS) == sorted(KINDS)


@pytest.mark.parametrize(
    ("situation", "kind"),
    [
        (("man-with-the-axe", "7c 7d 9h 4s Jc 3d 2c", "5c 6d Kh Qs 8c Ad Th"), "trumps"),
        (("action-razz", "Ac 2d 3h 4s 9c Td 6h", "5c 6d 9h 9s 8c 8d 7h"), "unfavoured"),
        (("eight-or-better", "Ac 2d 3h 4s Kc Qd 6h", "5c 6d Kh Ks Jc Jd Qh", "7c 8d 9h 9s Tc Td 2h"), "no_other_low"),
    ],
)
def test_the_rarest_claims_are_true(situation, kind):
    checker = Checker(0)
    checker.reads = lambda seen: {}  # the checks do not rank hands by these games' conditions
    checker.answer(*position(*situation, street="seventh"))
    assert kind in checker.met


def test_an_opponent_who_declared_the_same_way_is_named():
    choice, seen = position("high-low-split", "Ac Ad 3h 4s Kc Qd 6h", "5c 6d Kh 9s 7c Jd 2h", street="declare")
    spot = Spot(choice, seen)
    (claim,) = Opponents(spot, replace(price(choice, seen, effort=0.02), reads={})).declarations()
    assert (claim.kind, CHECKS[claim.kind](facts_of(choice, seen, seen.own, {}), [], claim)) == ("opposed", True)


def test_claims_are_true_of_the_cards():
    assert len(kinds_met(GAMES, 0.25)) > 25


@pytest.mark.slow
def test_every_kind_of_claim_comes_up_and_is_true():
    assert set(KINDS) - kinds_met(GAMES, 2) <= {"trumps", "no_other_low", "opposed", "unfavoured"}

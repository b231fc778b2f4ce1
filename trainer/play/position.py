"""A stored hand, dealt again from its seed as far as the visitor has seen it."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.http import Http404

from rulebook.engine.errors import InputError
from rulebook.engine.players.good_bot import good_bots
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PausedHand, PlayedHand
from rulebook.engine.running.observation import Observation, Player, may_look
from rulebook.engine.running.runner import Nth, resume
from rulebook.engine.table.events import Exposed
from rulebook.engine.table.house import Setup
from rulebook.engine.table.table import Table
from rulebook.engine.words import Names
from rulebook.library.games import variant_or_404
from rulebook.web.house_rules import read_stored
from trainer.models.hands import Hand

from .voice import names_at

BOTS: dict[str, Callable[[int, int], Sequence[Player]]] = {"easy": quick_bots, "good": good_bots}


class Changed(Exception):
    """The game, or the way that the engine deals it, is no longer what the hand began under."""


@dataclass(frozen=True)
class Position:
    hand: Hand
    record: PlayedHand | PausedHand  # it holds every hidden card, and may run on past `cut`

    @property
    def variant(self) -> Variant:
        return self.record.variant

    @cached_property
    def names(self) -> Names:
        return names_at(self.hand.seat, len(self.hand.stacks))

    @cached_property
    def cut(self) -> int:
        """How many events the visitor has come to. The engine turns no-peek cards unasked, so those wait here."""
        if self.variant.no_peek:
            for place, (event, table) in enumerate(self.record.replay()):
                own = isinstance(event, Exposed) and event.seat == self.hand.seat
                if own and place >= self.hand.turned and not may_look(self.variant, table):
                    return place
        return len(self.record.events)

    @property
    def turning(self) -> bool:
        return self.cut < len(self.record.events)

    @property
    def paused(self) -> PausedHand | None:
        """The hand, if it waits for a choice of the visitor's."""
        return self.record if isinstance(self.record, PausedHand) and not self.turning else None

    @property
    def played(self) -> PlayedHand | None:
        """The hand, if the visitor has seen it end."""
        return self.record if isinstance(self.record, PlayedHand) and not self.turning else None

    @cached_property
    def table(self) -> Table:
        return self.record.table_before(self.cut) if self.turning else self.record.table

    def before_choice(self, number: int) -> PausedHand:
        """As it stood at one of the visitor's choices, counted from 0."""
        nobody = [None] * len(self.hand.stacks)
        earlier = _resumed(self.hand, self.variant, nobody, self.hand.answers[: self.hand.choices[number]])
        assert isinstance(earlier, PausedHand)
        return earlier


def variant_of(hand: Hand) -> Variant:
    try:
        return variant_or_404(hand.variant).under(read_stored(hand.rules))
    except Http404:
        raise Changed from None


def position_of(hand: Hand) -> Position:
    """No bot is asked anything. Raises Changed unless the stored answers lead to the table that they led to before."""
    try:
        record = _resumed(hand, variant_of(hand), [None] * len(hand.stacks), hand.answers)
    except InputError:
        raise Changed from None
    if _fingerprint(record) != hand.fingerprint:
        raise Changed
    return Position(hand, record)


def play_on(hand: Hand, variant: Variant) -> Position:
    """Has the bots play up to the visitor's next choice, and notes on the unsaved hand what they did."""
    stored = hand.answers.copy()
    bots = BOTS[hand.opponents](len(hand.stacks), int(hand.seed, 16))
    players = [None if seat == hand.seat else _Noting(bot, hand.answers) for seat, bot in enumerate(bots)]
    position = Position(hand, _resumed(hand, variant, players, stored))
    hand.fingerprint = _fingerprint(position.record)
    if position.played:
        hand.net = position.table.seats[hand.seat].stack - hand.stacks[hand.seat]
    return position


@dataclass(frozen=True)
class _Noting:
    bot: Player
    answers: list[int]

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        answer = self.bot.answer(choice, seen)
        self.answers.append(choice.place_of(answer))
        return answer


def _resumed(
    hand: Hand, variant: Variant, players: Sequence[Player | None], answers: Sequence[int]
) -> PlayedHand | PausedHand:
    setup = Setup(stakes=variant.house.stakes, stacks=tuple(hand.stacks), pot=hand.pot)
    return resume(variant, players, int(hand.seed, 16), [Nth(place) for place in answers], setup)


def _rules_written(variant: Variant) -> str:
    return json.dumps(variant.spec.written())


def _fingerprint(record: PlayedHand | PausedHand) -> str:
    """Of rules, cards and chips, and of no wording, so that mending a sentence ends nobody's hand."""
    table = record.table
    seats = [([card.code for card in seat.cards], seat.stack, seat.paid) for seat in table.seats]
    waiting = (record.choice.kind, record.choice.seat) if isinstance(record, PausedHand) else None
    state = [record.variant.derived(_rules_written), len(record.events), seats, [c.code for c in table.dead], waiting]
    return hashlib.sha256(json.dumps(state).encode()).hexdigest()[:12]

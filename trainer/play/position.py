"""A stored hand, dealt again as far as the visitor has seen it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from django.utils.crypto import salted_hmac

from rulebook.engine.errors import InputError
from rulebook.engine.players.good_bot import good_bots
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PausedHand, PlayedHand
from rulebook.engine.running.observation import Player, may_look
from rulebook.engine.running.runner import resume
from rulebook.engine.table.events import Exposed
from rulebook.engine.table.house import Setup
from rulebook.engine.table.table import Table
from rulebook.engine.words import Names
from trainer.models.hands import Hand

from .storing import Shuffles, answer_as_json, answer_from_json, variant_in
from .voice import names_at

BOTS: dict[str, Callable[[int, int], Sequence[Player]]] = {"easy": quick_bots, "good": good_bots}


class Lost(Exception):
    """The hand has no rules that can deal it again."""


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
        if self.variant.no_peek and self.hand.net is None:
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
        earlier, _ = _resumed(self.hand, nobody, self.hand.choices[number])
        assert isinstance(earlier, PausedHand)
        return earlier


def seed_for(hand: Hand) -> int:
    """For new shuffles and the bots' luck. Only the holder of the secret key can tell it from the hand's address."""
    return int(salted_hmac("play seed", hand.original_id or hand.key, algorithm="sha256").hexdigest()[:32], 16)


def position_of(hand: Hand) -> Position:
    """No bot is asked anything. Raises Lost."""
    try:
        record, _ = _resumed(hand, [None] * len(hand.stacks))
    except InputError:
        raise Lost from None
    return Position(hand, record)


def play_on(hand: Hand) -> Position:
    """Has the bots play up to the visitor's next choice, and notes on the unsaved hand what happened."""
    bots = BOTS[hand.opponents](len(hand.stacks), seed_for(hand))
    record, shuffles = _resumed(hand, [None if seat == hand.seat else bot for seat, bot in enumerate(bots)])
    hand.answers = [answer_as_json(answer) for answer in record.answers]
    hand.shuffles = shuffles + hand.shuffles[len(shuffles) :]  # another line has yet to reach some of its hand's
    position = Position(hand, record)
    if position.played:
        hand.net = position.table.seats[hand.seat].stack - hand.stacks[hand.seat]
    return position


def _resumed(
    hand: Hand, players: Sequence[Player | None], answered: int | None = None
) -> tuple[PlayedHand | PausedHand, list[str]]:
    if hand.game_file is None:
        raise Lost
    variant, shuffles = variant_in(hand.game_file, hand), Shuffles(hand.shuffles, Random(seed_for(hand)))
    setup = Setup(stakes=variant.house.stakes, stacks=tuple(hand.stacks), pot=hand.pot)
    answers = [answer_from_json(answer) for answer in hand.answers[:answered]]
    return resume(variant, players, shuffles, answers, setup), shuffles.made

"""Deals a stored hand again from what it keeps, and has the bots play on."""

from collections.abc import Callable, Sequence
from random import Random

from rulebook.engine.errors import InputError
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.players.deciding.bots import good_bots, loose_bots
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.running.player_observation import Player
from rulebook.engine.running.runner import resume
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.you_or_name import YOU
from rulebook.engine.words import Names
from rulebook.library import visitors
from trainer.models.hands import Hand

from .position_in_a_hand import SeatPosition
from .stored_rules_and_shuffles import Shuffles, answer_as_json, answer_from_json, variant_in

LOOSE = "loose"
BOTS: dict[str, Callable[[int, int], Sequence[Player]]] = {"easy": quick_bots, LOOSE: loose_bots, "good": good_bots}
_PLAYERS = (YOU, "Ada", "Ben", "Cleo", "Dev", "Eli", "Fay", "Gus")  # clockwise


class Lost(Exception):
    """The hand has no rules that can deal it again."""


def names_at(seat: int, players: int) -> Names:
    """By seat, with the visitor at this one. Everyone keeps their neighbours as the deal moves."""
    return tuple(_PLAYERS[(index - seat) % players] for index in range(players))


def seed_for(hand: Hand) -> int:
    """For new shuffles and the bots' luck. Only the holder of the secret key can tell it from the hand's address."""
    return int(visitors.keyed_hash("play seed", hand.original_id or hand.key)[:32], 16)


def position_of(hand: Hand) -> SeatPosition:
    """No bot is asked anything. Raises Lost."""
    try:
        return _resumed(hand)[0]
    except InputError:
        raise Lost from None


def play_on(hand: Hand) -> SeatPosition:
    """Has the bots play up to the visitor's next choice, and notes on the unsaved hand what happened."""
    bots = BOTS[hand.opponents](len(hand.stacks), seed_for(hand))
    position, shuffles = _resumed(hand, [None if seat == hand.seat else bot for seat, bot in enumerate(bots)])
    hand.answers = [answer_as_json(answer) for answer in position.record.answers]
    hand.shuffles = shuffles + hand.shuffles[len(shuffles) :]  # another line has yet to reach some of its hand's
    if position.played:
        hand.net = position.table.seats[hand.seat].stack - hand.stacks[hand.seat]
    return position


def decision_in(hand: Hand, number: int) -> Decision:
    """One of the visitor's, counted from 0."""
    then = _resumed(hand, answered=hand.choices[number])[0].record
    assert isinstance(then, PausedHand)
    return Decision(then, then.choice.checked(answer_from_json(hand.answers[hand.choices[number]])))


def decisions_in(hand: Hand) -> list[Decision]:
    return [decision_in(hand, number) for number in range(len(hand.choices))]


def _resumed(
    hand: Hand, bots: Sequence[Player | None] = (), answered: int | None = None
) -> tuple[SeatPosition, list[str]]:
    if hand.game_file is None:
        raise Lost
    variant, shuffles = variant_in(hand.game_file, hand), Shuffles(hand.shuffles, Random(seed_for(hand)))
    setup = Setup(stakes=variant.house.stakes, stacks=tuple(hand.stacks), pot=hand.pot)
    answers = [answer_from_json(answer) for answer in hand.answers[:answered]]
    record = resume(variant, bots or [None] * len(hand.stacks), shuffles, answers, setup)
    turned = hand.turned if hand.net is None else None
    return SeatPosition(record, hand.seat, names_at(hand.seat, len(hand.stacks)), turned), shuffles.made

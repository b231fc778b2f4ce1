"""Traps in finding who acts first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rulebook.engine.cards.card import shown
from rulebook.engine.rules.choices import Choice, WagerChoice
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import board_score
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action, Opened
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES

from ..question import Question
from ..skills.who_acts_first import ask_first
from ..toolkit.question_builder import Fits, require
from .stacking_the_deck import Cards, Stacker, stackable, steady_wilds, trap


def _usual_streets(variant: Variant) -> bool:
    boards = [stage.up for stage in variant.shape.bets][:5]
    dealt_so = not variant.has_card_choice and boards == [1, 2, 3, 4, 4]
    unforeseen = any((w.moves and not w.needs_history) or (w.personal and not w.private) for w in variant.wilds)
    return stackable(variant) and dealt_so and not unforeseen and variant.players > 2


def _brings_in(way: str) -> Fits:
    return lambda variant: variant.bring_in == way and stackable(variant) and not variant.wilds


def _opens(*ways: str) -> Fits:
    return lambda variant: variant.opener in ways and _usual_streets(variant)


def _dealt(stacker: Stacker, boards: Sequence[Cards], others: Sequence[Cards]) -> dict[int | None, Cards]:
    """Each board behind hole cards of its own. The deck supplies whatever comes later."""
    holes, hands = stacker.variant.faces.index(True), []
    for board in [*boards, *others]:
        require(len(stacker.free) >= holes)
        hands.append([stacker.free.pop() for _ in range(holes)] + board)
    return stacker.seat(hands[: len(boards)], hands[len(boards) :])


def _doors(stacker: Stacker, keys: Cards, rest: range, lesson: str) -> Question:
    others = [card for card in stacker.free if card.rank in rest][: max(stacker.builder.players - len(keys), 0)]
    stacker.free = [card for card in stacker.free if card not in others]
    hand = stacker.play(_dealt(stacker, [[card] for card in keys], [[card] for card in others]))
    return stacker.teach(ask_first(hand, hand.cuts(Opened)[0]), lesson)


@trap("bring-in-ace", "The ace in a low-card bring-in", "first", _brings_in("low card"), near_misses=0)
def bring_in_ace(stacker: Stacker) -> Question:
    lowest = stacker.builder.pick(range(2, 9))
    lesson = "{0}’s ace is the highest card here, not the lowest. That holds even where aces play low at the showdown."
    return _doors(stacker, stacker.take(14, lowest), range(lowest + 1, 15), lesson)


@trap("razz-ace", "The ace in a high-card bring-in", "first", _brings_in("high card"), near_misses=0)
def razz_ace(stacker: Stacker) -> Question:
    highest = stacker.builder.pick(range(8, 14))
    place = (
        "lowest card, so it is the last" if stacker.variant.low_scale.ace_low else "highest card, so it is the first"
    )
    lesson = f"On this low scale {{0}}’s ace is the {place} to bring it in."
    return _doors(stacker, stacker.take(14, highest), range(2, highest), lesson)


def _suits_decide(stacker: Stacker, rank: int, worse: int, rest: range, which: str) -> Question:
    cards = stacker.take(rank, rank) + (stacker.take(worse) if stacker.near_miss else [])
    lesson = stacker.either(
        f"{{0}} and {{1}} show the same rank, so the {which} suit brings it in. From low to high they run clubs, "
        "diamonds, hearts, spades.",
        f"{{0}} and {{1}} show the same rank, but their suits do not matter: {{2}} has the {which} card by rank.",
    )
    return _doors(stacker, cards, rest, lesson)


@trap("bring-in-suit", "Suits in a low-card bring-in", "first", _brings_in("low card"))
def bring_in_suit(stacker: Stacker) -> Question:
    rank = stacker.builder.pick(range(3, 9))
    return _suits_decide(stacker, rank, rank - 1, range(rank + 1, 15), "lowest")


@trap("razz-suit", "Suits in a high-card bring-in", "first", _brings_in("high card"))
def razz_suit(stacker: Stacker) -> Question:
    rank = stacker.builder.pick(range(8, 13))
    return _suits_decide(stacker, rank, rank + 1, range(2, rank), "highest")


def _score(stacker: Stacker, board: Cards) -> int:
    variant = stacker.variant
    return board_score(variant, Table([Seat(cards=board, up=board)]), 0, low=variant.opener == "low board")


def _worse_boards(stacker: Stacker, than: Sequence[Cards], at_least: int = 0) -> list[Cards]:
    best = max(_score(stacker, board) for board in than)
    boards: list[Cards] = []
    for _ in range(60):
        if len(than) + len(boards) < min(max(stacker.builder.players, at_least), 7, stacker.variant.players):
            board = stacker.builder.rng.sample(stacker.free, len(than[0]))
            if _score(stacker, board) < best:
                boards.append(board)
                stacker.free = [card for card in stacker.free if card not in board]
    return boards


def _round(hand: PlayedHand, number: int) -> int:
    cuts = hand.cuts(Opened)
    require(len(cuts) >= number and not hand.table.redeals)
    return cuts[number - 1]


def _boards(stacker: Stacker, keys: Sequence[Cards], lesson: str, at_least: int = 0) -> Question:
    keys = [stacker.builder.shuffled(board) for board in keys]
    hand = stacker.play(_dealt(stacker, keys, _worse_boards(stacker, keys, at_least)))
    question = ask_first(hand, _round(hand, len(keys[0])))
    require(int(question.parts[0].right[0]) in stacker.seats)
    return stacker.teach(question, lesson)


@trap("four-flush", "A four-flush on board", "first", _opens("high board"))
def four_flush(stacker: Stacker) -> Question:
    top, second, *rest = stacker.ranks(7)
    ours = stacker.take(top if stacker.near_miss else second, *rest[:3], suit=stacker.suits()[0])
    paired = not stacker.near_miss and stacker.builder.chance()
    theirs = stacker.take(rest[4] if paired else second if stacker.near_miss else top, rest[2], *rest[3:])
    lesson = "{0} shows four of one suit, which counts for nothing. That board is only its high cards."
    return _boards(stacker, [ours, theirs], lesson)


@trap("equal-boards", "Equal boards", "first", _opens("high board", "low board"))
def equal_boards(stacker: Stacker) -> Question:
    low = stacker.variant.opener == "low board"
    *common, upper, lower = stacker.ranks(stacker.builder.pick((3, 4)), range(2, 9) if low else range(7, 15))
    boards = [stacker.take(*common, upper), stacker.take(*common, lower if stacker.near_miss else upper)]
    tie = "the highest card by suit" if stacker.variant.house.equal_boards == "suit" else "the seat, not the suit,"
    lesson = stacker.either(
        f"{{0}} and {{1}} are equal down to the last card, and only then does {tie} decide.",
        "{0} and {1} look equal, but compare them down to the last card: that one decides.",
    )
    return _boards(stacker, boards, lesson, at_least=4)  # between two seats, "the first" would be too good a guess


@trap("paired-board", "A pair on a low board", "first", _opens("low board"))
def paired_board(stacker: Stacker) -> Question:
    small, other = sorted(stacker.ranks(2, range(2, 6)))
    big = stacker.ranks(3, range(8, 14))
    boards = [stacker.take(small, small, other), stacker.take(big[2] if stacker.near_miss else big[0], *big[1:])]
    lesson = stacker.either(
        "{0}’s cards are small but paired. Any unpaired board is a better low than that.",
        "{0}’s cards are paired, but so are all the others, and the lowest pair is the best low.",
    )
    return _boards(stacker, boards, lesson)


def _wilds_on_boards(variant: Variant) -> object:
    return variant.fixed_wild_ranks and steady_wilds(variant) and variant.house.board_wilds == "count"


@trap("wild-board", "A wild on a board", "first", _opens("high board"), _wilds_on_boards)
def wild_board(stacker: Stacker) -> Question:
    upper, lower = stacker.ranks(2, range(6, 15))
    ours, pair = (lower, upper) if stacker.near_miss else (upper, lower)
    boards = [stacker.take(ours) + stacker.wild(), stacker.take(pair, pair)]
    lesson = "Everyone knows that {0}’s card is wild, so it counts on the board, and pairs the card beside it."
    return _boards(stacker, boards, lesson)


class _Folding:
    """One seat folds in the fourth betting round, to a bet from whoever else acts first."""

    def __init__(self, seat: int) -> None:
        self.seat = seat

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        if not isinstance(choice, WagerChoice) or sum(isinstance(event, Opened) for event in seen.betting) != 4:
            return choice.least
        wanted = Action.FOLD if choice.seat == self.seat else Action.BET
        return next((wager for wager in choice.wagers if wager.action is wanted), choice.least)


def _one_absent(stacker: Stacker) -> tuple[dict[int | None, Cards], int, Cards]:
    """A table where the second-best board does not sit next after the best, and who will fold or be all-in."""
    first, second = (stacker.take(*stacker.builder.shuffled(stacker.ranks(4))) for _ in range(2))
    require(_score(stacker, first) != _score(stacker, second))
    best, runner_up = sorted([first, second], key=lambda board: -_score(stacker, board))
    others = _worse_boards(stacker, [runner_up, runner_up], at_least=3)
    stacking = _dealt(stacker, [best, runner_up], others)
    require(others and (stacker.seats[0] + 1) % len(stacking) != stacker.seats[1])
    absent = stacker.seats[stacker.near_miss]
    return stacking, absent, (best, runner_up)[stacker.near_miss]


@trap("folded-opener", "When the opener has folded", "first", _opens("high board", "low board"))
def folded_opener(stacker: Stacker) -> Question:
    stacking, seat, board = _one_absent(stacker)
    hand = stacker.play(stacking, _Folding(seat))
    facts = (f"{SEAT_NAMES[seat]} was showing {shown(board)}, and folded in the last round.",)
    lesson = stacker.either(
        "A folded board is gone. The best board still in the hand opens; the turn does not pass to the folder’s left.",
        "The board that folded was not the best, so nothing changes: {0} still opens.",
    )
    return stacker.teach(replace(ask_first(hand, _round(hand, 5)), facts=facts), lesson)


@trap("all-in-opener", "When the opener is all-in", "first", _opens("high board", "low board"))
def all_in_opener(stacker: Stacker) -> Question:
    stacking, seat, _ = _one_absent(stacker)
    hand = stacker.play(stacking, setup=Setup(stacks=tuple(1 if other == seat else 1000 for other in range(8))))
    lesson = stacker.either(
        "{0} is all-in with the best board, so the next player to the left acts, not the next-best board.",
        "{1} is all-in, but does not have the best board, so {0} opens as usual.",
    )
    return stacker.teach(ask_first(hand, _round(hand, 4)), lesson)

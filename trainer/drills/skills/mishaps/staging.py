"""What the questions on mishaps share: whose rules are asked for, a hand to spoil, and the asking."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple, TypeVar

from rulebook.engine.cards.card import Card
from rulebook.engine.explain import Reason
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view import view_of
from rulebook.engine.table.events import Opened
from rulebook.engine.table.table import Table

from ...question import Answer, Explanation, Question, choice_part
from ...toolkit.question_builder import Deal, Fits, QuestionBuilder, skill

THIRD, FOURTH, FIFTH, SIXTH, RIVER = range(3, 8)  # each street, as the cards that a player then holds
MOST_OPTIONS = 4
MOST_PLAYERS = 4  # more would crowd the options off a phone

_DEALS = [Moves(down=2, up=1), Moves(up=1), Moves(up=1), Moves(up=1), Moves(down=1)]
_T = TypeVar("_T")


class Authority(Enum):
    """The value ends a question."""

    ROBERTS = "in a cash game under Robert’s Rules"
    ROBERTS_TOURNAMENT = "in a tournament under Robert’s Rules"
    WSOP = "in a WSOP cash game"
    WSOP_TOURNAMENT = "in a WSOP tournament"
    TDA = "under the TDA’s rules"


class Remedy(NamedTuple):
    label: str
    rebuttal: str = ""  # for someone who picks it wrongly; it is read beside the right answer, so must stand alone


CASH_GAMES = (Authority.ROBERTS, Authority.WSOP)
MISDEAL_LABEL = "It is a misdeal, so everyone gets new cards"


@dataclass(frozen=True, slots=True)
class Scene:
    """A mishap on the table, and its ruling."""

    section: str  # its anchor on the page of mishaps
    table: Table
    story: str
    authority: Authority
    right: Remedy
    because: str
    others: Sequence[Remedy]  # the most tempting first; the right one may be among them
    asks: str = "What is the ruling"
    seat: int | None = None
    card: Card | None = None
    shown: Collection[int] = ()  # the seats that have shown their hands, if it is the showdown
    bets: bool = False  # whether the chips in front of each seat matter


def reading(builder: QuestionBuilder, first: Sequence[_T], differing: Sequence[_T]) -> _T:
    """The first level keeps to the ruling that the page gives first. The others bring in those who differ."""
    return builder.pick(differing if builder.level > 1 and differing and builder.chance() else first)


def plain_hand(builder: QuestionBuilder, at_least: int = 3, at_most: int = MOST_PLAYERS) -> PlayedHand:
    return builder.hand(at_least, at_most)


def betting_on(hand: PlayedHand, street: int) -> tuple[Table, int]:
    """The table as a street's betting begins, and the seat that acts first."""
    cut = hand.cuts(Opened)[street - THIRD]
    opened = hand.events[cut]
    assert isinstance(opened, Opened)
    return hand.table_before(cut), opened.seat


def left_of(table: Table, seat: int) -> int:
    return table.clockwise(seat + 1)[0]


def put_in(table: Table, seat: int, chips: int) -> None:
    table.seats[seat].bet += chips
    table.seats[seat].paid += chips


def by_the_book(variant: Variant, drill: str = "") -> bool:
    """The authorities rule only on the cardroom's deal: a bring-in, burns, and seven cards that set nothing off."""
    steps = [stage.moves for stage in variant.shape.stages]
    return (
        bool(variant.bring_in)
        and variant.burns
        and variant.shape_known
        and not (variant.listeners or variant.supplies)
        and variant.players >= MOST_PLAYERS
        and variant.order == "dealer's left"
        and steps[::2] == _DEALS
        and [bool(step.bet) for step in steps] == [False, True] * len(_DEALS)
    )


def high_boards(variant: Variant, drill: str) -> bool:
    return variant.opener == "high board"


def _ask(builder: QuestionBuilder, scene: Scene) -> Question:
    options = {scene.right.label: scene.right}
    for option in scene.others:
        options.setdefault(option.label, option)
    part = choice_part("ruling", builder.shuffled(list(options)[:MOST_OPTIONS]), scene.right.label)

    def explain(answer: Answer) -> Explanation:
        given = options[part.told(answer["ruling"])]
        texts = [scene.because] if given is scene.right or not given.rebuttal else [given.rebuttal, scene.because]
        lifted = frozenset([scene.card] if scene.card else [])
        return Explanation([Reason(text, f"mishap.{scene.section}") for text in texts], lifted=lifted)

    return Question(
        prompt=f"{scene.asks} {scene.authority.value}?",
        view=replace(view_of(builder.variant, scene.table, scene.shown), shown_down=bool(scene.shown)),
        parts=(part,),
        explain=explain,
        facts=(scene.story,),
        focus=scene.seat,
        spotlight=scene.card,
        money="bets" if scene.bets else "",
    )


def mishap(
    name: str, title: str, *fits: Fits, levels: Sequence[int] = (1, 2, 3)
) -> Callable[[Callable[[QuestionBuilder], Scene]], Deal]:
    """Registers a function that stages a mishap, as a skill of the drill."""

    register = skill(name, title, "mishap", by_the_book, *fits, levels=levels)
    return lambda stage: register(lambda builder: _ask(builder, stage(builder)))

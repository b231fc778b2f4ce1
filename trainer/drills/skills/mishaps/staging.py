"""What the questions on mishaps share: whose rules are asked for, a hand to spoil, and the asking."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.explain import Reason
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import first_to_act
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Opened
from trainer.drills.question import Answer, Explanation, Question, choice_part
from trainer.drills.toolkit.question_builder import Deal, Fits, QuestionBuilder, skill

THIRD, FOURTH, FIFTH, SIXTH, RIVER = range(3, 8)  # each street, as the cards that a player then holds
MOST_OPTIONS = 4
MOST_PLAYERS = 4  # more would crowd the options off a phone

_DEALS = [Moves(down=2, up=1), Moves(up=1), Moves(up=1), Moves(up=1), Moves(down=1)]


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


class Scene:
    """A hand in which everyone checks, stopped as a street's betting begins, for a mishap to spoil."""

    def __init__(self, builder: QuestionBuilder, street: int, at_least: int = 3, at_most: int = MOST_PLAYERS) -> None:
        self.builder, self.hand = builder, builder.hand(at_least, at_most)
        cut = self.hand.cuts(Opened)[street - THIRD]
        self.table = self.hand.table_before(cut)
        self.first = first_to_act(builder.variant, self.table, bring_in=street == THIRD)

    def left_of(self, seat: int) -> int:
        return self.table.clockwise(seat + 1)[0]

    def put_in(self, seat: int, chips: int) -> None:
        self.table.seats[seat].bet += chips
        self.table.seats[seat].paid += chips

    def ask(
        self,
        section: str,  # its anchor on the page of mishaps
        story: str,
        authority: Authority,
        right: Remedy,
        because: str,
        others: Sequence[Remedy],  # the most tempting first; the right one may be among them
        asks: str = "What is the ruling",
        seat: int | None = None,
        card: Card | None = None,
        shown: Collection[int] = (),  # the seats that have shown their hands, if it is the showdown
    ) -> Question:
        options = {right.label: right}
        for option in others:
            options.setdefault(option.label, option)
        part = choice_part("ruling", self.builder.shuffled(list(options)[:MOST_OPTIONS]), right.label)

        def explain(answer: Answer) -> Explanation:
            given = options[part.told(answer["ruling"])]
            texts = [because] if given is right or not given.rebuttal else [given.rebuttal, because]
            lifted = frozenset([card] if card else [])
            return Explanation([Reason(text, f"mishap.{section}") for text in texts], lifted=lifted)

        return Question(
            prompt=f"{asks} {authority.value}?",
            view=replace(view_of(self.builder.variant, self.table, shown), shown_down=bool(shown)),
            parts=(part,),
            explain=explain,
            facts=(story,),
            focus=seat,
            spotlight=card,
            money="bets" if any(each.bet for each in self.table.seats) else "",
        )


def reading(builder: QuestionBuilder, first: Sequence[Authority], differing: Sequence[Authority]) -> Authority:
    """The first level keeps to the ruling that the page gives first. The others bring in those who differ."""
    return builder.pick(differing if builder.level > 1 and builder.chance() else first)


def by_the_book(variant: Variant) -> bool:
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


def high_boards(variant: Variant) -> bool:
    return variant.opener == "high board"


def mishap(name: str, title: str, *fits: Fits, levels: Sequence[int] = (1, 2, 3)) -> Callable[[Deal], Deal]:
    return skill(name, title, "mishap", by_the_book, *fits, levels=levels)

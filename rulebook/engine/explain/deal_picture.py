"""A variant's deal as the columns of a picture."""

from itertools import groupby
from typing import Literal, NamedTuple

from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import ORDINALS

_FIGURES = dict(zip(ORDINALS, ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"), strict=True))
Face = Literal["down", "up", "shared"]


class Column(NamedTuple):
    """One street, or the part of one that ends in a bet."""

    label: str
    cards: list[Face]
    actions: list[str]
    bet: Literal["", "small", "big", "spread", "many"]
    amount: str = ""  # of its bets: "50¢", or "5¢–25¢" at spread limit


def picture(variant: Variant) -> list[Column]:
    """A step that deals nothing, and comes again and again, is drawn once. So is the word "Then"."""
    columns: list[Column] = []
    for column, run in groupby(column for street in variant.streets for column in _columns(variant, street)):
        count = len(list(run))
        if count > 1 and not column.cards:
            columns.append(column._replace(actions=[*column.actions, f"× {count}"]))
        else:
            columns += [column] * count
    labels = ["", *(column.label for column in columns)]
    return [
        column._replace(label="") if before == column.label and not column.cards else column
        for before, column in zip(labels, columns, strict=False)
    ]


def _columns(variant: Variant, street: Street) -> list[Column]:
    small, big = map(variant.money.spoken, (variant.house.stakes.small, variant.house.stakes.big))
    if (words := dict(variant.spec.instead).get(street.key)) is not None:
        return [Column(_FIGURES[street.name] if street.numbered else "Then", [], ["our rule"], "")] if words else []
    columns: list[Column] = []
    for step in street.plan:
        moves = step.moves
        if not columns or columns[-1].bet:
            first = _FIGURES[street.name] if street.numbered else "Deal" if moves.dealt else "Then"
            columns.append(Column("Then" if columns else first, [], [], ""))
        counts: dict[Face, int] = {"down": moves.down, "up": moves.up, "shared": moves.shared + moves.joker}
        columns[-1].cards.extend(face for face, count in counts.items() for _ in range(count))
        columns[-1].actions.extend(filter(None, [step.caption(variant, street.name)]))
        if moves.bet and variant.house.spread:
            columns[-1] = columns[-1]._replace(bet="spread", amount=f"{small}–{big}")
        elif moves.bet:
            columns[-1] = columns[-1]._replace(bet=moves.bet, amount=big if moves.bet == "big" else small)
        elif moves.rolls:
            columns[-1] = columns[-1]._replace(bet="many")
    return columns

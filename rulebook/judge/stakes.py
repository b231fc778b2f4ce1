"""What each player at a showdown declared, and what they put in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money, money_for
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import listed, quoted

from .forms import Query
from .players import Player
from .refusal import Refusal

_T = TypeVar("_T")
_FOR_BOTH = ("both ways", "pig", "hog", "swing", "scoop", "hi lo", "hilo", "high low")
_TABLE_WORDS = {"hi": "high", "lo": "low", "5": "five", "2": "two"} | dict.fromkeys(_FOR_BOTH, BOTH)


@dataclass(frozen=True, slots=True)
class Stakes:
    money: Money
    pot: int  # given as one amount, and so open to everyone
    folded: tuple[int, ...]  # from folded players with no seat at the table


def with_declarations(variant: Variant, players: Sequence[Player], query: Query) -> list[Player]:
    declared = _by_seat(players, [text or None for text in query.declared], "a declaration")
    players = list(players)
    for seat, player in enumerate(players):
        if player.live and seat in declared:
            players[seat] = replace(player, declared=_declaration(variant, seat, player, declared[seat]))
    return players


def with_stakes(
    variant: Variant, players: Sequence[Player], query: Query, usual: Money
) -> tuple[list[Player], Stakes | None]:
    paid = _by_seat(players, query.paid, "the amount paid")
    if query.pot and (paid or query.folded):
        if (total := sum(amount.value for amount in (*paid.values(), *query.folded))) != query.pot.value:
            raise InputError(
                f"The pot is {query.pot.value}, but what the players paid comes to {total}. "
                "Give one or the other, not both."
            )
        query = replace(query, pot=None)
    if query.folded and not paid:
        raise InputError("With folded money, say what each live player paid too.")
    if not (query.pot or paid):
        return list(players), None
    if any(seat >= len(query.texts) for seat in paid):
        raise InputError(f"That is more amounts paid than the {len(query.texts)} seats. The rest are folded money.")
    if (count := len(paid) + len(query.folded)) > variant.players:
        raise InputError(f"With those who folded that is {count} players; the limit is {variant.players}.")
    money = money_for([query.pot] if query.pot else [*paid.values(), *query.folded], query.unit, usual)
    folded = [*(amount for seat, amount in paid.items() if seat >= len(players)), *query.folded]
    stakes = Stakes(
        money,
        money.chips(query.pot, "The pot") if query.pot else 0,
        tuple(money.chips(amount, "What a folded player paid") for amount in folded),
    )
    return [
        replace(player, paid=money.chips(paid[seat], f"What {player.name} paid")) if seat in paid else player
        for seat, player in enumerate(players)
    ], stakes


def _by_seat(players: Sequence[Player], values: Sequence[_T | None], what: str) -> dict[int, _T]:
    """The values are either for every seat, empty ones too, or for the live ones alone."""
    live = [seat for seat, player in enumerate(players) if player.live]
    given = {place: value for place, value in enumerate(values) if value is not None}
    if not given or (len(values) >= len(players) and set(live) <= set(given)):
        return given
    if len(values) < len(players) and len(given) == len(live):
        return dict(zip(live, given.values(), strict=True))
    missing = [seat for seat in live if seat not in given] if len(values) >= len(players) else []
    lack = f"{players[missing[0]].name} has none" if missing else f"That is {len(given)}"
    raise InputError(f"Give {what} for each of the {len(live)} hands, or for none. {lack}.")


def _declaration(variant: Variant, seat: int, player: Player, text: str) -> str:
    if len(variant.shares) != 2:
        raise InputError(f"Nobody declares in {variant.name}, since the pot is not cut in two: the cards speak.")
    choices = [*(share.name for share in variant.shares), BOTH]
    word = re.sub(r"[\s/-]+", " ", text.lower())
    spellings = (text.lower(), _TABLE_WORDS.get(word), word.replace(" ", "-"), word.removesuffix("s"))
    choice = next((spelling for spelling in spellings if spelling in choices), None)
    if choice is None:
        raise Refusal(f"{player.name} can declare {listed(choices, 'or')}, not {quoted(text)}.", seat)
    return choice

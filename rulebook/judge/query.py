"""Reads a case for the judge: the fields of its query, made into a table."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulebook.engine.cards.card import Card, Rank, of_ranks
from rulebook.engine.cards.notation import parse_ranks, read_chips, refuse_repeats
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.triggers import Fold, Redeal
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH, Seat, Table
from rulebook.engine.words import SEAT_NAMES, listed, quoted

from .seats import board_sizes, check_boards, read_hand, read_shared, read_up_cards

MAX_NAME = 24

Fields = Mapping[str, Sequence[str]]

_NO_WILD = {"none", "no", "nothing", "-"}
_DECLARATIONS = {"hi": "high", "lo": "low", "both ways": BOTH, "both-ways": BOTH, "5": "five", "2": "two"}
_LIST = re.compile(r"[,;]?\s+(?!chip)|,(?![0-9]{3}\b)")  # a comma before three digits marks thousands


class Upset(NamedTuple):
    """An up card that has already folded its holder, or ended the hand."""

    seat: int
    card: Card
    trigger: Fold | Redeal


@dataclass(frozen=True, slots=True)
class Case:
    variant: Variant
    table: Table
    names: tuple[str, ...]  # one for each seat with cards; folded money sits after them
    asks_first: bool
    has_chips: bool
    upsets: tuple[Upset, ...]

    @property
    def bring_in(self) -> bool:
        return bool(self.variant.bring_in) and all(len(self.table.seats[s].up) == 1 for s in self.table.live)


def read_case(variant: Variant, fields: Fields) -> Case:
    """Raises InputError, naming the cause, for anything that cannot be ruled on."""
    if _given(fields, "up") and _given(fields, "hand"):
        raise InputError("Give up cards, to ask who acts first, or hands, to ask who wins, but not both.")
    asks_first = not _given(fields, "hand") and "up" in fields
    texts = _seat_texts(variant, fields.get("up" if asks_first else "hand", ()), asks_first)
    names = _names(fields, len(texts))
    table = Table([], stated_wild=of_ranks(_wild(variant, fields)))
    read_shared(variant, table, " ".join(_given(fields, "shared")))
    for name, text in zip(names, texts, strict=True):
        try:
            table.seats.append(read_up_cards(variant, text) if asks_first else read_hand(variant, table, text))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    refuse_repeats([card for seat in table.seats for card in seat.cards] + table.shared)
    if asks_first:
        check_boards(variant, table, names)
        return Case(variant, table, names, True, False, _upsets(variant, table, range(len(texts))))
    table.shown_down = True
    _declare(variant, table, names, fields)
    has_chips = _stake(variant, table, names, fields)
    faces_known = [seat for seat, text in enumerate(texts) if "/" in text or not variant.no_peek]
    return Case(variant, table, names, False, has_chips, _upsets(variant, table, faces_known))


def _upsets(variant: Variant, table: Table, seats: Iterable[int]) -> tuple[Upset, ...]:
    """Folds whoever shows a card that folds them. A redeal with a limit may have run out, so it is left alone."""
    triggers = [t for t in variant.triggers if isinstance(t, Fold) or (isinstance(t, Redeal) and not t.limit)]
    showing = [(seat, card) for seat in seats for card in table.seats[seat].up]
    upsets = tuple(Upset(seat, card, each) for each in triggers for seat, card in showing if card in each.on.cards)
    for seat, _, trigger in upsets:
        table.seats[seat].live &= not isinstance(trigger, Fold)
    if not table.live:
        raise InputError(f"Everyone shows a card that folds them, such as {upsets[0].card}, so nobody is left.")
    return upsets


def _given(fields: Fields, name: str) -> list[str]:
    return [value.strip() for value in fields.get(name, ()) if value.strip()]


def _seat_texts(variant: Variant, values: Sequence[str], asks_first: bool) -> list[str]:
    """A form sends its empty seats too. Those at the end are dropped, and those between others have folded."""
    texts = [value.strip() for value in values]
    filled = [place for place, text in enumerate(texts) if text]
    if len(filled) < min(len(texts), 2) and not (asks_first and 0 in board_sizes(variant)):
        raise InputError(f"{SEAT_NAMES[texts.index('')]} has no cards. Give the cards of at least two players.")
    if not texts:
        raise InputError("Give each player’s hand, to ask who wins, or their up cards, to ask who acts first.")
    texts = texts[: max(filled[-1] + 1, min(len(texts), 2))] if filled else texts
    if len(texts) > variant.players:
        raise InputError(f"That is {len(texts)} seats, and {variant.name} is for at most {variant.players} players.")
    return texts


def _names(fields: Fields, seats: int) -> tuple[str, ...]:
    typed = [" ".join(name.split()) for name in fields.get("name", ())][:seats]
    for name in typed:
        if len(name) > MAX_NAME:
            raise InputError(f"The name {quoted(name)} is longer than the limit of {MAX_NAME} characters.")
    typed += [""] * (seats - len(typed))
    return tuple(
        f"{name} ({seat})" if name and typed.count(name) > 1 else name or seat
        for name, seat in zip(typed, SEAT_NAMES, strict=False)
    )


def _wild(variant: Variant, fields: Fields) -> tuple[Rank, ...]:
    given = _given(fields, "wild")
    if not given and any(wild.moves for wild in variant.wilds):
        raise InputError(f"The wild rank moves in {variant.name}, so say which is wild now, or “none”.")
    try:
        return parse_ranks(" ".join(text for text in given if text.lower() not in _NO_WILD))
    except InputError as error:
        raise InputError(f"Wild: {error}") from None


def _each_live_seat(table: Table, fields: Fields, name: str, what: str) -> dict[int, str]:
    values = list(fields.get(name, ()))
    if len(values) >= len(table.seats) and not any(value.strip() for value in values[len(table.seats) :]):
        values = [values[seat] for seat in table.live]
    values = [value.strip() for value in values if value.strip()]
    if values and len(values) != len(table.live):
        raise InputError(f"Give {what} for each of the {len(table.live)} hands, or for none. There are {len(values)}.")
    return dict(zip(table.live, values, strict=False))


def _declare(variant: Variant, table: Table, names: Sequence[str], fields: Fields) -> None:
    choices = [*(share.name for share in variant.shares), BOTH]
    for seat, text in _each_live_seat(table, fields, "declare", "a declaration").items():
        if not variant.declares:
            raise InputError(f"Nobody declares in {variant.name}: the cards speak.")
        choice = _DECLARATIONS.get(text.lower(), text.lower())
        if choice not in choices:
            raise InputError(f"{names[seat]} can declare {listed(choices, 'or')}, not {quoted(text)}.")
        player = table.seats[seat]
        for share in variant.shares:
            if choice in (share.name, BOTH) and share.bars(player):
                why = share.why_not(variant, variant.cards_of(table, player))
                raise InputError(f"{names[seat]} cannot declare {choice}: that player {why}.")
        player.declared = choice


def _stake(variant: Variant, table: Table, names: Sequence[str], fields: Fields) -> bool:
    """Puts the chips on the table, and says whether there are any."""
    pot, folded = _given(fields, "pot"), [text for given in _given(fields, "folded") for text in _LIST.split(given)]
    paid = _each_live_seat(table, fields, "paid", "the amount paid")
    if pot and (paid or folded):
        raise InputError("Give the pot, or what each player paid, but not both.")
    if folded and not paid:
        raise InputError("With folded money, say what each live player paid too.")
    if len(paid) + len(folded) > variant.players:
        raise InputError(
            f"With those who folded that is {len(paid) + len(folded)} players; the limit is {variant.players}."
        )
    table.dead_money = read_chips(pot[-1], "The pot") if pot else 0
    for seat, text in paid.items():
        table.seats[seat].paid = read_chips(text, f"What {names[seat]} paid")
    table.seats += [Seat(live=False, paid=read_chips(text, "What a folded player paid")) for text in folded]
    return bool(pot or paid)

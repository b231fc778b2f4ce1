"""Reads a case for the judge: the fields of its query, made into a table."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .cards import JOKER, Card, Rank
from .errors import InputError
from .mechanics.side_shares import HoleCard
from .notation import parse_cards, parse_ranks, refuse_repeats
from .table import BOTH, Seat, Table
from .variant import Variant
from .words import SEAT_NAMES, counted, listed, quoted

MAX_CHIPS = 1_000_000_000
MAX_NAME = 24

Fields = Mapping[str, Sequence[str]]

_NO_WILD = {"none", "no", "nothing", "-"}
_DECLARATIONS = {"hi": "high", "lo": "low", "both ways": BOTH, "both-ways": BOTH, "5": "five", "2": "two"}
_LIST = re.compile(r"[,;]?\s+(?!chip)|,(?![0-9]{3}\b)")  # a comma before three digits marks thousands
_CHIPS = re.compile(r"[$£€]?\s*([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,15})(?:\.00?)?(?:\s*chips?)?")


@dataclass(frozen=True, slots=True)
class Case:
    variant: Variant
    table: Table
    names: tuple[str, ...]  # one for each seat with cards; folded money sits after them
    asks_first: bool
    has_chips: bool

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
    table = Table([], stated_wild=_wild(variant, fields))
    _share_cards(variant, table, " ".join(_given(fields, "shared")))
    for name, text in zip(names, texts, strict=True):
        try:
            table.seats.append(_board(variant, text) if asks_first else _hand(variant, table, text))
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    refuse_repeats([card for seat in table.seats for card in seat.cards] + table.shared)
    if asks_first:
        _check_boards(variant, table, names)
        return Case(variant, table, names, asks_first=True, has_chips=False)
    table.shown_down = True
    _declare(variant, table, names, fields)
    return Case(variant, table, names, asks_first=False, has_chips=_stake(variant, table, names, fields))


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


def _share_cards(variant: Variant, table: Table, text: str) -> None:
    try:
        cards = _playable(variant, parse_cards(text))
    except InputError as error:
        raise InputError(f"Shared: {error}") from None
    planned = sum(street.shared == "card" for street in variant.streets)
    if len(cards) < planned:
        raise InputError(f"{variant.name} has {counted(planned, 'shared card')} in the centre. Say what it is.")
    if len(cards) - planned > (most := 3 if variant.hand_sizes[1] > len(variant.faces) else 1):
        raise InputError(f"That is {len(cards)} shared cards, and {variant.name} has at most {planned + most}.")
    table.on_every_board = [JOKER] * variant.joker + cards[:planned]
    table.shared = table.on_every_board + cards[planned:]


def _playable(variant: Variant, cards: Sequence[Card]) -> list[Card]:
    """Where there is a joker, everyone holds it, whether or not they say so."""
    if JOKER in cards and not variant.joker:
        raise InputError(f"There is no joker in {variant.name}.")
    return [card for card in cards if card is not JOKER]


def board_sizes(variant: Variant) -> list[int]:
    """How many up cards a player can have when a betting round begins."""
    least, most = variant.hand_sizes
    if variant.no_peek:
        return list(range(most + 1))
    sizes, up = set(), 0
    for street in variant.streets:
        up += street.up + street.expose
        if street.bet:
            flipped = (up, up + street.down - street.up) if street.flip_fee is not None else (up,)
            sizes |= {
                size + change
                for size in flipped
                for change in range(least - len(variant.faces), _extra_up(variant) + 1)
            }
    return sorted(size for size in sizes if size >= 0)


def _extra_up(variant: Variant) -> int:
    return sum(trigger.size_change[1] for trigger in variant.triggers if hasattr(trigger, "face"))


def _board(variant: Variant, text: str) -> Seat:
    cards, sizes = _playable(variant, parse_cards(text)), board_sizes(variant)
    if not text:
        return Seat(stack=1, live=0 in sizes)
    if len(cards) not in sizes:
        allowed = (
            f"{sizes[0]} to {sizes[-1]}"
            if len(sizes) > 2 and sizes[-1] - sizes[0] < len(sizes)
            else listed(sizes, "or")
        )
        raise InputError(f"that is {len(cards)} up cards, and a board in {variant.name} has {allowed}.")
    return Seat(stack=1, cards=cards, up=list(cards))


def _check_boards(variant: Variant, table: Table, names: Sequence[str]) -> None:
    flips = any(street.flip_fee is not None for street in variant.streets)
    if variant.no_peek or flips or _extra_up(variant) or variant.hand_sizes[0] < len(variant.faces):
        return
    showing = [seat for seat in table.live if table.seats[seat].up]
    for seat in table.live if showing else ():
        if (count := len(table.seats[seat].up)) != (usual := len(table.seats[showing[0]].up)):
            raise InputError(
                f"{names[showing[0]]} shows {usual} and {names[seat]} shows {count}. "
                "Everyone still in has the same number of up cards."
            )


def _hand(variant: Variant, table: Table, text: str) -> Seat:
    if not text:
        return Seat(stack=1, live=False)
    parts = [_playable(variant, parse_cards(part)) for part in re.split(r"[/|\\／]", text, maxsplit=3)]
    cards = [card for part in parts for card in part]
    refuse_repeats(cards)
    stand_ins = len(table.shared) - len(table.on_every_board)
    least, most = (size - stand_ins for size in variant.hand_sizes)
    if not (1 if variant.knocks_out else least) <= len(cards) <= most:
        needed = str(most) if least == most else f"{1 if variant.knocks_out else least} to {most}"
        besides = ", besides what is shared" if table.shared else ""
        raise InputError(f"that is {len(cards)} cards, and a hand of {variant.name} has {needed}{besides}.")
    if len(parts) > 3:
        raise InputError("there are too many slashes. Write the down cards, one slash, and the up cards.")
    if variant.small_pile:
        return Seat(stack=1, cards=cards, up=list(cards), pile=_small_pile(variant, parts))
    return Seat(stack=1, cards=cards, up=_up_cards(variant, parts, stand_ins))


def _small_pile(variant: Variant, parts: list[list[Card]]) -> tuple[Card, ...]:
    small = min(parts, key=len)
    if len(parts) != 2 or len(small) != variant.small_pile:
        raise InputError(
            f"write the large pile, a slash, and the {counted(variant.small_pile, 'card')} of the small pile."
        )
    return tuple(small)


def faces_matter(variant: Variant) -> bool:
    """Whether it can change the winner which cards are up and which down."""
    by_share = any(isinstance(share, HoleCard) or share.not_showing for share in variant.shares)
    return by_share or any(wild.private for wild in variant.wilds)


def _up_cards(variant: Variant, parts: list[list[Card]], stand_ins: int) -> list[Card]:
    faces = variant.faces[: len(variant.faces) - stand_ins]
    regular = variant.hand_sizes[0] == variant.hand_sizes[1] and not variant.no_peek
    if len(parts) == 1:
        if faces_matter(variant) and (variant.no_peek or len(parts[0]) != len(faces)):
            raise InputError("it matters here which cards are down. Write the down cards, a slash, and the up cards.")
        return [card for place, card in enumerate(parts[0]) if variant.no_peek or place >= len(faces) or faces[place]]
    down = sum(map(len, parts)) - len(parts[1])
    if faces_matter(variant) and regular and not _may_be_down(variant, down - faces.count(False)):
        raise InputError(
            f"that is {down} down cards, and {variant.name} deals {faces.count(False)}. They go before the slash."
        )
    return list(parts[1])


def _may_be_down(variant: Variant, surplus: int) -> bool:
    flips = [street for street in variant.streets if street.flip_fee is not None]
    return -sum(street.down for street in flips) <= surplus <= sum(street.up for street in flips)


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
                why = share.why_not(variant, variant.holding(table, player))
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


def read_chips(text: str, what: str) -> int:
    match = _CHIPS.fullmatch(text.strip())
    if not match or (amount := int(match[1].replace(",", ""))) > MAX_CHIPS:
        raise InputError(f"{what} must be a whole number of chips from 0 to {MAX_CHIPS:,}, not {quoted(text)}.")
    return amount

"""What each player declared, what they put in, and who is all-in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import TypeVar

from rulebook.engine.cards.parse_ranks_suits_jokers import TwoReadings, says_none
from rulebook.engine.errors import InputError
from rulebook.engine.money import CENT, CHIPS, Amount, Money, as_a_chip, read_amount, read_amounts
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import BOTH
from rulebook.engine.words import SEAT_NAMES, listed, quoted

from ..reading.card_and_seat_types import TypedSeat
from ..reading.refusals_and_questions import Answer, Query, Refusal

IN_CHIPS = "chips"
CURRENCIES = {IN_CHIPS: "Chips", "$": "$", "£": "£", "€": "€"}

_COMMA_BETWEEN_DIGITS = re.compile(r"(?<![\d.])(?<!\d,)(?P<whole>\d+),(?P<rest>\d{1,2})(?!\d|[,.]\d)")
_T = TypeVar("_T")
_FOR_BOTH = ("both ways", "pig", "hog", "swing", "scoop", "hi lo", "hilo", "high low")
_TABLE_WORDS = {"hi": "high", "lo": "low", "5": "five", "2": "two"} | dict.fromkeys(_FOR_BOTH, BOTH)


@dataclass(frozen=True, slots=True)
class Payments:
    money: Money
    pot: int  # given as one amount, and so open to everyone
    folded: tuple[int, ...]  # from folded players with no seat at the table


class Cash(Money):
    """Money with no sign, which is 8.50 and never "8.5 chips"."""

    @property
    def in_chips(self) -> bool:
        return False


class Amounts:
    """Each of the query's fields of money."""

    def __init__(self, query: Query) -> None:
        self.paid = [read_amount(text, "What a player paid") if text else None for text in query["paid"]]
        self.pot = read_amount(query.last("pot"), "The pot") if query.has("pot") else None
        self.folded = _folded(query)
        self.unit = read_amount(query.last("unit"), "The smallest chip") if query.has("unit") else None
        self.put_in = [amount for amount in (self.pot, *self.paid, *self.folded) if amount]
        self.given = [*self.put_in, self.unit] if self.unit else self.put_in


def with_declarations(variant: Variant, players: Sequence[TypedSeat], query: Query) -> list[TypedSeat]:
    declared = _by_seat(players, [text or None for text in query["declare"]], "a declaration")
    players = list(players)
    for seat, player in enumerate(players):
        if player.live and seat in declared:
            players[seat] = replace(player, declared=_declaration(variant, seat, player, declared[seat]))
    return players


def with_payments(
    variant: Variant, players: Sequence[TypedSeat], query: Query
) -> tuple[list[TypedSeat], Payments | None]:
    amounts = Amounts(query)
    pot, paid, folded = amounts.pot, _by_seat(players, amounts.paid, "the amount paid"), amounts.folded
    if not amounts.put_in:
        return list(players), None
    money = _money(amounts, query.last("currency").lower(), variant.money)
    if pot and (paid or folded) and (total := sum(each.value for each in (*paid.values(), *folded))) != pot.value:
        raise InputError(
            f"The pot is {pot.value}, but what the players paid comes to {total}. Give one or the other, not both."
        )
    if folded and not paid:
        raise InputError("With folded money, say what each live player paid too.")
    if max(paid, default=0) >= (seats := max(len(query["hand"]), len(query["name"]))):
        raise InputError(f"That is more amounts paid than the {seats} seats. The rest are folded money.")
    if (count := len(paid) + len(folded)) > variant.players:
        raise InputError(f"With those who folded that is {count} players; the limit is {variant.players}.")
    seated = [
        replace(player, paid=money.chips(paid[seat], f"What {player.name} paid")) if seat in paid else player
        for seat, player in enumerate(players)
    ]
    gone = [*(amount for seat, amount in paid.items() if seat >= len(players)), *folded]
    whole_pot = money.chips(pot, "The pot") if pot and not paid else 0
    payments = Payments(money, whole_pot, tuple(money.chips(amount, "What a folded player paid") for amount in gone))
    _check_folded_money(variant, seated, payments)
    return seated, payments


def _folded(query: Query) -> list[Amount]:
    """In "1,50" the comma parts two amounts, unless it is a decimal point in the others, or can only be one."""
    text = "; ".join(each for each in query["folded"] if each and not says_none(each))
    points = "€" in text or any(map(_COMMA_BETWEEN_DIGITS.search, (*query["paid"], *query["pot"], *query["unit"])))
    for found in _COMMA_BETWEEN_DIGITS.finditer(text):
        whole, rest = found["whole"], found["rest"]
        if not (points or whole == "0" or rest.startswith("0")):
            with query.reading("folded", "Folded money"):
                readings = {"one amount": f"{whole}.{rest}", "two amounts": f"{whole} {rest}"}
                raise TwoReadings(text, found.span(), readings)
    return read_amounts(_COMMA_BETWEEN_DIGITS.sub(r"\g<whole>.\g<rest>", text), "What a folded player paid")


def _money(amounts: Amounts, currency: str, usual: Money) -> Money:
    """Unless it is given, the smallest chip is the table's, or else a cent where any amount has cents, or else 1.

    Amounts in another currency than the table's owe nothing to it.
    """
    if currency and currency not in CURRENCIES:
        raise InputError(f"The currency can be {listed(CURRENCIES, 'or')}, not {quoted(currency)}.")
    signs = sorted({currency, *(amount.sign for amount in amounts.given)} - {"", IN_CHIPS})
    if len(signs) > 1:
        raise InputError(f"The amounts are in {listed(signs)}. Give them all in one currency.")
    at_the_table = usual != CHIPS and currency != IN_CHIPS and signs in ([], [usual.sign])
    in_cents = any(amount.in_cents for amount in amounts.given)
    if not at_the_table:
        unit = CENT if any(amount.value % 1 for amount in amounts.put_in) else Decimal(1)
        usual = Money(unit, "".join(signs) or ("$" if in_cents else ""))
    money = Money(as_a_chip(amounts.unit), usual.sign) if amounts.unit else usual
    counts_chips = at_the_table or currency == IN_CHIPS or not money.unit % 1
    chip = usual.unit if at_the_table and amounts.unit and amounts.unit.bare else money.unit
    if chip < 1 and (amounts.unit or at_the_table or in_cents) and (money.sign or not (counts_chips or money.in_chips)):
        _refuse_dollars_or_cents(amounts, money.sign or "$", chip)
    return money if money.sign or counts_chips else Cash(money.unit)


def _refuse_dollars_or_cents(amounts: Amounts, sign: str, chip: Decimal) -> None:
    """Where there is small change, a bare 85 may be 85¢, if the chips can make that."""
    doubtful = [amount for amount in amounts.given if amount.bare and not amount.value * CENT % chip]
    if not doubtful:
        return
    first = doubtful[0]

    def answer(scale: Decimal) -> Answer:
        def written(amount: Amount | None) -> str:
            if not amount:
                return ""
            return f"{amount.value * (scale if amount.bare and amount in doubtful else 1):.2f}"

        texts = {"pot": [written(amounts.pot)], "unit": [written(amounts.unit)]}
        texts |= {"paid": list(map(written, amounts.paid)), "folded": list(map(written, amounts.folded))}
        return Answer(Money(first.value * scale, sign).spoken(1), texts | {"currency": [sign]})

    question = f"The amount {first.value} is unclear. {first.doubt(sign)}"
    raise Refusal(question, answers=[answer(CENT), answer(Decimal(1))])


def _check_folded_money(variant: Variant, players: Sequence[TypedSeat], payments: Payments) -> None:
    """Only a fee can leave someone who folded with more in the pot than those who stayed."""
    most = max(player.paid for player in players if player.live)
    folded = max([0, *payments.folded, *(player.paid for player in players if not player.live)])
    if folded > most and variant.promises(Trait.NO_FEES):
        told = payments.money.told
        raise InputError(
            f"Someone folded having paid {told(folded)}, but nobody still in paid more than {told(most)}. That cannot "
            f"be in {variant.name}. If it is several players’ money, give each amount."
        )


def _by_seat(players: Sequence[TypedSeat], values: Sequence[_T | None], what: str) -> dict[int, _T]:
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


def _declaration(variant: Variant, seat: int, player: TypedSeat, text: str) -> str:
    if len(variant.shares) != 2:
        raise InputError(f"Nobody declares in {variant.name}, since the pot is not cut in two: the cards speak.")
    choices = [*(share.name for share in variant.shares), BOTH]
    word = re.sub(r"[\s/-]+", " ", text.lower())
    spellings = (text.lower(), _TABLE_WORDS.get(word), word.replace(" ", "-"), word.removesuffix("s"))
    choice = next((spelling for spelling in spellings if spelling in choices), None)
    if choice is None:
        raise Refusal(f"{player.name} can declare {listed(choices, 'or')}, not {quoted(text)}.", seat)
    return choice


def with_all_ins(players: Sequence[TypedSeat], query: Query) -> list[TypedSeat]:
    indexes = {str(seat): seat for seat in range(len(SEAT_NAMES))}
    given = query.joined("all-in", " ").replace(",", " ").split()
    for text in (text for text in given if text not in indexes):
        raise InputError(f"“all-in” takes the index of a seat, from 0 to {len(indexes) - 1}, not {quoted(text)}.")
    all_in = {indexes[text] for text in given}
    live = {seat for seat, player in enumerate(players) if player.live}
    for seat in sorted(all_in - live):
        raise Refusal(f"{SEAT_NAMES[seat]} (index {seat}) is given as all-in, but has no cards.", seat)
    if live <= all_in:
        raise InputError("Everyone is all-in, so nobody acts. Deal the rest of the cards, with no betting.")
    return [replace(player, all_in=seat in all_in) for seat, player in enumerate(players)]

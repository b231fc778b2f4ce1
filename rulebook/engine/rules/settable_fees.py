"""The fees, prices and caps that a table may set in a variant, and what it may type for each."""

from dataclasses import dataclass

from pydantic import ValidationError

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, Money, read_amounts
from rulebook.engine.words import counted, quoted

from .fee_conversion import amount_name, are_counts, counted_in, read_sums, restaked_sums, written_sums
from .mechanics.hooks_and_traits import Mechanic
from .mechanics.key_types import Setting
from .variant import Variant


@dataclass(frozen=True, kw_only=True)
class SettableFee(Setting):
    """One thing that a table may set in one variant: a fee, a price, a cap, or which way up a bonus card comes."""

    name: str
    mechanic: Mechanic
    field: str

    @property
    def _chips(self) -> tuple[int, ...]:
        """The numbers of chips that it holds now."""
        return self.held if isinstance(self.held, tuple) else (self.held,) if isinstance(self.held, int) else ()

    @property
    def is_money(self) -> bool:
        """False for "none" and for a way up, which mean the same at any stakes."""
        return bool(self._chips)

    def spoken(self, money: Money) -> str:
        return ", ".join(map(money.spoken, self._chips)) or self.value

    def told(self, money: Money) -> str:
        return money.told_each(self._chips) if self._chips else self.value

    def hint_in(self, money: Money) -> str:
        if money == CHIPS or not (counts := self.counts):
            return self.hint
        amounts = counted(len(self._chips), "amount") if len(self._chips) > 1 else "an amount"
        span = f"from {money.spoken(counts[0])} to {money.spoken(counts[-1])}, in steps of {money.spoken(1)}"
        return f"{amounts} {span}{', or none' if self.or_none else ''}"

    def typed(self, text: str, money: Money) -> str:
        """`kept_as`, for text in a table's money. Raises InputError with a message that stands at its field."""
        counts, wrong = self.counts, InputError(f"This must be {self.hint_in(money)}, not {quoted(text)}.")
        if counts and text.lower() != "none":
            try:
                amounts = read_amounts(text, self.label)
            except InputError:
                raise wrong from None
            if not money.sign and (signs := [each.sign or "$" for each in amounts if each.sign or each.in_cents]):
                if len(set(signs)) > 1 or any(each.bare for each in amounts):
                    raise InputError("Give every amount in one currency, each with its sign.")
                text = written_sums([each._replace(sign=signs[0]) for each in amounts], money)
            else:
                text = ",".join(str(money.typed(amount, "This amount", counts[-1])) for amount in amounts)
        try:
            return self.kept_as(text, money)
        except InputError:
            raise wrong from None

    def kept_as(self, text: str, money: Money) -> str:
        """A value for it in a link, as a house keeps it: a count of smallest chips becomes the sum that it is worth."""
        if are_counts(text) or not read_sums(text, money):
            text = self.set_to(text)
        else:
            self.set_to(counted_in(text, self, money))
        return restaked_sums(text, money, money)

    def set_to(self, text: str) -> str:
        """Its value, once set. A table may change what things cost, but not how many there are."""
        try:
            changed = self.mechanic.with_value(self.field, text.strip()).settings()[self.field]
            if changed.value.count(",") == self.value.count(","):
                return changed.value
        except ValidationError:
            pass
        raise InputError(f"{self.label} must be {self.hint}, not {quoted(text)}.")


def amounts_of(variant: Variant) -> list[SettableFee]:
    return [
        SettableFee(**vars(setting), name=amount_name(variant.slug, mechanic, field), mechanic=mechanic, field=field)
        for mechanic in variant.mechanics
        for field, setting in mechanic.settings().items()
    ]

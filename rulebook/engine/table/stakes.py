"""A table's ante, bring-in and bets, counted in its smallest chip."""

import re
from dataclasses import dataclass
from typing import Self

from rulebook.engine.errors import InputError
from rulebook.engine.money import Money
from rulebook.engine.words import quoted

MAX_STAKE = 100_000
_WRITTEN = re.compile(r"[\s,/]+".join(["([0-9]{1,9})"] * 4))


@dataclass(frozen=True, slots=True)
class Stakes:
    """Under spread limit, `small` and `big` are the least and the most that a player may bet."""

    ante: int = 1
    bring_in: int = 2
    small: int = 5
    big: int = 10

    @classmethod
    def read(cls, text: str, money: Money) -> Self:
        """As `written` gives them. Raises InputError for stakes that no table could play."""
        if not (found := _WRITTEN.fullmatch(text.strip())):
            raise InputError(
                "The stakes must be the ante, the bring-in, the small bet and the big bet, in smallest chips, "
                f"such as 1,2,5,10, not {quoted(text)}."
            )
        stakes = cls(*map(int, found.groups()))
        if faults := stakes.faults(money):
            raise InputError(next(iter(faults.values())))
        return stakes

    @property
    def written(self) -> str:
        return f"{self.ante},{self.bring_in},{self.small},{self.big}"

    def faults(self, money: Money) -> dict[str, str]:
        """What makes them unplayable, by the name of the amount to change."""
        if not self.small:
            return {"small": "The small bet must be more than 0."}
        if self.big < self.small:
            return {"big": f"The big bet cannot be less than the small bet, {money.told(self.small)}."}
        if self.big > MAX_STAKE:
            return {"big": f"The big bet can be at most {MAX_STAKE:,} smallest chips, {money.spoken(MAX_STAKE)}."}
        faults = {}
        if self.ante > self.big:
            faults["ante"] = f"The ante cannot be more than the big bet, {money.told(self.big)}."
        if not self.bring_in:
            faults["bring_in"] = "The bring-in must be more than 0."
        elif self.bring_in >= max(self.small, 2):
            faults["bring_in"] = f"The bring-in must be less than the small bet, {money.told(self.small)}."
            if self.small == 1:
                faults["bring_in"] = f"With no chip under the small bet, the bring-in is {money.told(1)} too."
        return faults


USUAL_STAKES = Stakes()


def usual_bring_in(small: int) -> int:
    """A third of the small bet, rounded up to a whole chip."""
    return max(-(-small // 3), 1)

"""A lesson keeps to the standard rules, but tells its amounts at the reader's own stakes."""

from dataclasses import asdict
from fractions import Fraction

from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.engine.words import counted, number

FULL_TABLE = 8


def taught_under(house: House) -> House:
    """The standard rules, at a table's own stakes if they are of the kind that the lessons describe."""
    stakes = house.stakes
    usual = not house.spread and stakes.ante and stakes.bring_in < stakes.small < stakes.big
    return STANDARD.at_stakes_of(house) if usual else STANDARD


def amounts_in_words(house: House) -> dict[str, str]:
    stakes, money = house.stakes, house.money
    first_pot = FULL_TABLE * stakes.ante + stakes.bring_in
    odds = Fraction(stakes.small, stakes.small + first_pot)
    in_words = f"{counted(odds.numerator, 'time')} in {number(odds.denominator)}"
    return {
        **{name: money.spoken(chips) for name, chips in asdict(stakes).items()},
        "limits": money.told_each([stakes.small, stakes.big]),
        "up_to_the_cap": ", ".join(money.spoken(bets * stakes.small) for bets in range(1, int(house.raises) + 2)),
        "first_pot": money.told(first_pot),
        "steal_odds": in_words if odds.denominator <= 10 else f"{float(odds):.0%} of the time",
    }

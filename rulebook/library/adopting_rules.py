"""Takes one set of house rules into another: a link's, new stakes, or one game's fees and caps."""

from collections.abc import Collection
from dataclasses import replace

from rulebook.engine.rules.fees_and_caps import restaked_sums
from rulebook.engine.table.house_rule_switches import CHIP, House
from rulebook.library.rules_as_fields import game_of

from .rules_as_fields import Fields, read_stored, stored


def restaked(house: House, other: House) -> House:
    """A house's rules and amounts, at another's stakes."""
    amounts = tuple((name, restaked_sums(value, house.money, other.money)) for name, value in house.amounts)
    return replace(house.at_stakes_of(other), amounts=amounts)


def with_amounts(house: House, source: House, games: Collection[str]) -> House:
    """A house's rules, but with some games' amounts taken from another."""
    kept = [amount for amount in house.amounts if game_of(amount[0]) not in games]
    taken = [amount for amount in restaked(source, house).amounts if game_of(amount[0]) in games]
    return replace(house, amounts=tuple(sorted([*kept, *taken])))


def adopted(own: House, house: House, about: Collection[str]) -> House:
    """A link's rules as a visitor's own. Their amounts stay, for any game that the page does not show."""
    return with_amounts(replace(house, amounts=restaked(own, house).amounts), house, about)


def with_every_amount(fields: Fields) -> House:
    """Stored rules with their amounts as they are kept, for games in view or not. Use it only to carry those over."""
    amounts = tuple((name, value) for name, value in fields.items() if "." in name)
    return replace(read_stored({CHIP: fields.get(CHIP, "")}), amounts=amounts)


def with_house(fields: Fields, house: House, games: Collection[str] = ()) -> dict[str, str]:
    """`adopted`, for rules as they are stored."""
    return stored(adopted(with_every_amount(fields), house, games))

"""House rules as a table, a night or a cookie keeps them, and how a link's rules, new stakes or fees are taken in."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rulebook.engine.rules.fees_and_caps import restaked_sums
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import CHIP, STANDARD, House

from .book_and_folder_games import catalogue
from .game_by_slug import games_named
from .table_and_lineup_limits import MAX_FIELD, MAX_RULES

Fields = Mapping[str, str]  # by their names in a link


# Cookies and line-ups of format 1 hold the Tournament preset as these four switches, with no word of the cap heads up.
_TOURNAMENT = {"equal-boards": "suit", "open-pair": "off", "raises": "4", "odd-chip": "five-cards"}
_HEADS_UP_CAP = "heads-up-cap"


def game_of(amount_name: str) -> str:
    return amount_name.partition(".")[0]


def games_priced_in(house: House) -> list[str]:
    return list(dict.fromkeys(game_of(name) for name, _ in house.amounts))


def storable(fields: Fields) -> dict[str, str]:
    """Those of a cookie or a link that could be rules at all."""
    kept = [pair for pair in fields.items() if all(len(text) <= MAX_FIELD and text.isprintable() for text in pair)]
    return dict(kept[:MAX_RULES])


def stored(house: House) -> dict[str, str]:
    fields = house.changes
    return {_HEADS_UP_CAP: "lifted"} | fields if _TOURNAMENT.items() <= fields.items() else dict(fields)


def priced_games(fields: Fields, in_view: Collection[str]) -> Mapping[str, Variant]:
    """A saved game's amounts count only where it is in view. So no other page needs it, or shows its address."""
    found = games_named({*map(game_of, fields)}.intersection(in_view))
    return {**catalogue().variants, **{game.slug: game for game in found}}


def read_stored(fields: Fields, in_view: Collection[str] = ()) -> House:
    if not fields:
        return STANDARD
    if _TOURNAMENT.items() <= fields.items():
        fields = {_HEADS_UP_CAP: "holds", **fields}
    return read_kept_house(fields, priced_games(fields, in_view))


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

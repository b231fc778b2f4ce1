"""House rules as a table, a night or a cookie keeps them: as the fields of a link."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rulebook.engine.rules.fee_conversion import restaked_sums
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import BETTING, CHIP, STAKES, STANDARD, House

from .game_by_slug import games_named
from .listed_games import catalogue

Fields = Mapping[str, str]

MAX_RULES = 500  # nearly all of them amounts
MAX_FIELD = 200  # characters
STAKES_FIELDS = (BETTING, STAKES, CHIP)

# Cookies and line-ups of format 1 hold the Tournament preset as these four switches, with no word of the cap heads up.
_TOURNAMENT = {"equal-boards": "suit", "open-pair": "off", "raises": "4", "odd-chip": "five-cards"}
_HEADS_UP_CAP = "heads-up-cap"


def game_of(amount_name: str) -> str:
    return amount_name.partition(".")[0]


def games_priced_in(house: House) -> list[str]:
    return list(dict.fromkeys(game_of(name) for name, _ in house.amounts))


def amounts_in(fields: Fields) -> dict[str, str]:
    return {name: value for name, value in fields.items() if "." in name}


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


def amounts_under(house: House, fields: Fields) -> dict[str, str]:
    """The amounts of some stored rules, for any game in view or not, as they stand at this house's stakes."""
    old = read_stored({CHIP: fields.get(CHIP, "")}).money
    return {name: restaked_sums(value, old, house.money) for name, value in amounts_in(fields).items()}


def with_house(fields: Fields, house: House, games: Collection[str] = ()) -> dict[str, str]:
    """Stored rules with a house's stakes and switches, and its amounts for these games. Other amounts stay."""
    kept = {name: value for name, value in amounts_under(house, fields).items() if game_of(name) not in games}
    taken = {name: value for name, value in house.amounts if game_of(name) in games}
    return stored(replace(house, amounts=())) | kept | taken

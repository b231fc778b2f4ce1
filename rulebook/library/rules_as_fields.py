"""House rules as a table, a night or a cookie keeps them: as the fields of a link."""

from collections.abc import Collection, Mapping

from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House

from .game_by_slug import games_named
from .listed_games import catalogue
from .table_limits import MAX_FIELD, MAX_RULES

Fields = Mapping[str, str]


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

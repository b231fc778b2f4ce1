"""What a table holds, as plain data, and how another table's is added to it."""

from collections.abc import Collection
from datetime import date, datetime
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.table.house_rule_switches import BETTING, SWITCHES, House

from .game_by_slug import variants
from .lineup_and_next_deal import MAX_GAMES_PLAYED, Lineup, Name, Slug
from .models import HomeTable, Night, Visitor
from .storing_and_adopting_rules import (
    Fields,
    game_of,
    games_priced_in,
    read_stored,
    restaked,
    with_every_amount,
    with_house,
)
from .table_and_lineup_limits import (
    MAX_FAVOURITES,
    MAX_FIELD,
    MAX_GAMES,
    MAX_NIGHTS,
    MAX_REGULARS,
    MAX_RULES,
    MAX_RULING,
    MAX_RULINGS,
)

_Text = Annotated[str, Field(max_length=MAX_FIELD)]
_Rules = Annotated[dict[_Text, _Text], Field(max_length=MAX_RULES)]


class RulingContents(BaseModel):
    game: Slug = ""
    text: Annotated[str, Field(min_length=1, max_length=MAX_RULING), AfterValidator(one_line)]


class NightContents(BaseModel, from_attributes=True):
    """It leaves out the night's address, which only the table that was given it may have."""

    origin: Annotated[str, Field(pattern=r"^[0-9a-f]{1,64}$")]
    day: date
    changed_at: Annotated[datetime, AwareDatetime]
    own_rules: _Rules | None = None
    lineup: Lineup
    thumbs: Annotated[
        dict[Slug, Annotated[int, Field(ge=-1, le=1)]], Field(max_length=MAX_GAMES + MAX_GAMES_PLAYED)
    ] = {}


class TableContents(BaseModel):
    regulars: Annotated[list[Name], Field(max_length=MAX_REGULARS)] = []
    rules: _Rules = {}
    favourites: Annotated[list[Slug], Field(max_length=MAX_FAVOURITES)] = []
    rulings: Annotated[list[RulingContents], Field(max_length=MAX_RULINGS)] = []
    nights: Annotated[list[NightContents], Field(max_length=MAX_NIGHTS)] = []


class Difference(NamedTuple):
    """A setting on which a merged table differed."""

    name: str  # "stakes", a switch's or an amount's
    title: str
    ours: str
    theirs: str


def contents(table: HomeTable) -> TableContents:
    nights = [NightContents.model_validate(night) for night in table.nights.defer("earlier")] if table.pk else []
    return TableContents(
        regulars=table.regulars, rules=table.rules, favourites=table.favourites, rulings=table.rulings, nights=nights
    )


def merge(table: HomeTable, other: TableContents) -> None:
    """Adds what the table lacks. Where settings differ it keeps its own, and holds the other's for `settle`.

    Call it in a transaction: it raises InputError if a list would pass its limit.
    """
    table.add_regulars(other.regulars)
    table.favourites = list(dict.fromkeys([*table.favourites, *other.favourites]))
    for each in other.rulings:
        if (ruling := each.model_dump()) not in table.rulings:
            table.rulings.append(ruling)
    house = read_stored(table.rules or other.rules)
    table.rules = _amounts_under(house, other.rules) | with_house(table.rules, house)
    if _differences(table.rules, other.rules):
        table.other_rules = dict(other.rules)
    known = set(table.nights.values_list("origin", flat=True))
    new = {night.origin: night for night in other.nights if night.origin not in known}
    table.check_limits(len(known) + len(new) if new else 0)
    Night.objects.bulk_create(
        Night(table=table, state=night.lineup.model_dump(), **night.model_dump(exclude={"lineup"}))
        for night in new.values()
    )
    table.save()


def merge_visitors(joiner: Visitor, into: Visitor) -> None:
    """`merge`, for two visitors who are becoming one. Their nights keep their addresses."""
    if not (theirs := HomeTable.objects.filter(visitor=joiner).first()):
        return
    table, _ = HomeTable.objects.get_or_create(visitor=into)
    other = contents(theirs)
    for night in theirs.nights.filter(origin__in=table.nights.values("origin")):
        Night.objects.filter(pk=night.pk).update(origin=night.key)  # guests may hold the link of either copy
    theirs.nights.update(table=table)
    table.check_limits(table.nights.count())
    merge(table, other)


def _amounts_under(house: House, fields: Fields) -> dict[str, str]:
    return dict(restaked(with_every_amount(fields), house).amounts)


def differences(table: HomeTable) -> list[Difference]:
    """Those that the host has yet to settle."""
    return _differences(table.rules, table.other_rules)


def _differences(our_fields: Fields, their_fields: Fields) -> list[Difference]:
    if not their_fields:
        return []
    in_view = games_priced_in(with_every_amount(their_fields))
    ours, theirs = read_stored(our_fields, in_view), read_stored(their_fields, in_view)
    found = []
    if theirs.sets_stakes and ours.at_stakes_of(theirs) != ours:
        found.append(Difference("stakes", "Stakes", ours.stakes_told(), theirs.stakes_told()))
    for name, switch in SWITCHES.items():
        if name != BETTING and ours[name] != theirs[name]:
            found.append(Difference(name, switch.title, ours.rule(name), theirs.rule(name)))
    for name, value in restaked(theirs, ours).amounts:
        if ours.changes.get(name, value) != value:
            (title, our_sum), (_, their_sum) = _amount_told(name, ours), _amount_told(name, theirs)
            found.append(Difference(name, title, our_sum, their_sum))
    return found


def _amount_told(name: str, house: House) -> tuple[str, str]:
    game = variants()[game_of(name)].under(house)
    amount = next(each for each in amounts_of(game) if each.name == name)
    return f"{game.name}. {amount.label}", amount.told(game.money)


def settle(table: HomeTable, take: Collection[str]) -> None:
    """Takes the other table's side of the differences with these names, and keeps its own of the rest."""
    names = {each.name for each in differences(table)}.intersection(take)
    house, theirs = read_stored(table.rules), read_stored(table.other_rules)
    for name in names.intersection(SWITCHES):
        house = house.switched(name, theirs[name])
    if "stakes" in names:
        house = house.at_stakes_of(theirs)
    taken = {name: value for name, value in _amounts_under(house, table.other_rules).items() if name in names}
    table.rules, table.other_rules = with_house(table.rules, house) | taken, {}
    table.save()

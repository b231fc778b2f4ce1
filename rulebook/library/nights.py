"""Keeps a table's nights, and each step taken in one."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta

from django.db.models import F, Q
from django.utils import timezone

from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House

from .game_by_slug import variants
from .house_rules_storage import read_stored, stored
from .lineup import Lineup
from .models import HomeTable, Night
from .saved_games import OutOfReach
from .table_merging import check_limits

MOST_UNDONE = 50
_ONE_NIGHT = timedelta(hours=12)


def games_named(slugs: Iterable[str]) -> list[Variant]:
    """Those that this server has."""
    games = []
    for slug in slugs:
        with suppress(KeyError, OutOfReach):
            games.append(variants()[slug])
    return games


def house_of(night: Night) -> House:
    return read_stored(night.table.rules if night.own_rules is None else night.own_rules, night.lineup.every_slug)


def nights_of(table: HomeTable, most: int = 24) -> list[Night]:
    """The last to be changed comes first."""
    return list(table.nights.defer("earlier")[:most]) if table.pk else []


def tonight(table: HomeTable) -> Night | None:
    """The night that is planned or being dealt: the last to be changed, unless it is over."""
    return next((night for night in nights_of(table, 1) if not night.lineup.over), None)


def long_over() -> Q:
    return Q(changed_at__lt=timezone.now() - _ONE_NIGHT, state__over=True)


def keep_night(table: HomeTable, night: Night) -> Night:
    """Adds an unsaved night, unless the table has it already. One left half dealt on an earlier day is ended."""
    table.nights.filter(long_over(), origin=night.origin).update(origin=F("key"))  # its line-up is being played again
    if kept := table.nights.filter(origin=night.origin).first():
        return kept
    check_limits(table, table.nights.count() + 1)
    for left in table.nights.filter(changed_at__lt=timezone.now() - _ONE_NIGHT, state__over=False, state__hand__gt=1):
        left.earlier = []
        _become(left, left.lineup.having(over=True))
    table.nights.filter(long_over()).update(earlier=[])
    night.table, night.changed_at = table, timezone.now()
    night.save()
    return night


def take_step(night: Night, lineup: Lineup, today: date, follow_table: bool = False) -> None:
    """With `follow_table`, the night also gives up any rules of its own."""
    if lineup == night.lineup and not follow_table:
        return
    if lineup.played and not night.lineup.played:
        night.day = today
    night.earlier = [*night.earlier, {"state": night.state, "own_rules": night.own_rules}][-MOST_UNDONE:]
    night.own_rules, night.changed_at = None if follow_table else night.own_rules, timezone.now()
    _become(night, lineup)


def undo(night: Night) -> None:
    if night.earlier:
        last = night.earlier.pop()
        night.own_rules, night.changed_at = last["own_rules"], timezone.now()
        _become(night, Lineup.model_validate(last["state"]))


def _become(night: Night, lineup: Lineup) -> None:
    """A night that is over keeps the rules that it was played under."""
    if lineup.over:
        night.own_rules = stored(house_of(night))
    night.state, night.step = lineup.model_dump(), night.step + 1
    night.save()

"""A night as it is kept, with each step taken in it, so that Back can undo them."""

import re
import secrets
from datetime import date, timedelta

from django.db import models
from django.utils import timezone

from rulebook.engine.table.house_rule_switches import House

from ..lineup_and_next_deal import Lineup
from ..storing_and_adopting_rules import read_stored, stored
from .home_table_and_rulings import HomeTable

NIGHT_KEY = re.compile(r"[0-9a-f]{1,40}")  # a link that holds its line-up has capitals in it
MOST_UNDONE = 50
ONE_NIGHT = timedelta(hours=12)


def long_over() -> models.Q:
    return models.Q(changed_at__lt=timezone.now() - ONE_NIGHT, state__over=True)


def new_night_key() -> str:
    return secrets.token_hex(12)


class Night(models.Model):
    key = models.CharField(max_length=24, unique=True, default=new_night_key)  # its address, which guests are given
    table = models.ForeignKey(HomeTable, models.CASCADE, related_name="nights")
    origin = models.CharField(max_length=64)  # the same in every copy of a night, so that a table never gets two
    day = models.DateField()  # of its first hand, or until then the day on which it was planned
    changed_at = models.DateTimeField()
    own_rules = models.JSONField(null=True)  # with none, it follows its table's
    state = models.JSONField()  # a Lineup
    earlier = models.JSONField(default=list)  # the states that Back returns to, the latest last
    step = models.PositiveIntegerField(default=0)  # a form names it, so a second tap or an old tab changes nothing
    thumbs = models.JSONField(default=dict)  # 1 or -1, by slug

    class Meta:
        ordering = ("-changed_at", "-pk")
        constraints = (models.UniqueConstraint(fields=("table", "origin"), name="one_copy_of_a_night"),)

    def __str__(self) -> str:
        return f"A night of table {self.table_id}"

    @property
    def lineup(self) -> Lineup:
        return Lineup.model_validate(self.state)

    @property
    def house(self) -> House:
        return read_stored(self.table.rules if self.own_rules is None else self.own_rules, self.lineup.every_slug)

    def keep_in(self, table: HomeTable) -> "Night":
        """Adds an unsaved night, unless the table has it already. One left half dealt on an earlier day is ended."""
        nights, now = table.nights, timezone.now()
        nights.filter(long_over(), origin=self.origin).update(origin=models.F("key"))  # it is being played again
        if kept := nights.filter(origin=self.origin).first():
            return kept
        table.check_limits(nights.count() + 1)
        for left in nights.filter(changed_at__lt=now - ONE_NIGHT, state__over=False, state__hand__gt=1):
            left._become(left.lineup.having(over=True))
        nights.filter(long_over()).update(earlier=[])
        self.key, self.table, self.changed_at = new_night_key(), table, now
        if self.house == read_stored(table.rules, self.lineup.every_slug):
            self.own_rules = None
        self.save()
        return self

    def take_step(self, lineup: Lineup, today: date, follow_table: bool = False) -> None:
        """Newcomers join the table's regulars. With `follow_table`, the night also gives up any rules of its own."""
        before = self.lineup
        if lineup == before and not follow_table:
            return
        if lineup.played and not before.played:
            self.day = today
        self.table.add_players(name for name in lineup.names if name not in before.names)
        self.earlier = [*self.earlier, {"state": self.state, "own_rules": self.own_rules}][-MOST_UNDONE:]
        self.own_rules, self.changed_at = None if follow_table else self.own_rules, timezone.now()
        self._become(lineup)

    def undo(self) -> None:
        if self.earlier:
            last = self.earlier.pop()
            self.own_rules, self.changed_at = last["own_rules"], timezone.now()
            self._become(Lineup.model_validate(last["state"]))

    def _become(self, lineup: Lineup) -> None:
        """A night that is over keeps the rules that it was played under."""
        if lineup.over:
            self.own_rules = stored(self.house)
        self.state, self.step = lineup.model_dump(), self.step + 1
        self.save()

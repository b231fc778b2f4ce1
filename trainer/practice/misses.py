"""The misses of one set or sprint, in the order in which they were made. They end back at its summary."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django import forms
from django.http import QueryDict

from rulebook.web.forms import cleaned

from .forms import PlaceForm, read_scope
from .practice_set import summary_url
from .replaying import Replaying
from .review import Review
from .sprint import Sprint
from .visit import Visit


class _MissesForm(PlaceForm):
    of = forms.RegexField(
        r"^(set:[0-9a-f]{1,8}|sprint:[0-9]{1,18})\Z",
        required=False,
        error_messages={"invalid": "That link names no set or sprint."},
    )


@dataclass(frozen=True)
class Misses(Replaying):
    name = "misses"

    of_run: str = ""

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        place = cleaned(_MissesForm(query))
        return cls(read_scope(query), place["n"], place["left"], place["of"])

    @property
    def place(self) -> Mapping[str, object]:
        return {"of": self.of_run, "n": self.miss, "left": self.left}

    @property
    def replays(self) -> int:
        return self.miss

    def deal(self, visit: Visit) -> str:
        if not self.of_run:
            return Review().next_url({})
        misses = self.waiting(visit).filter(run=self.of_run, id__gt=self.miss).order_by("id")
        if miss := misses.first():
            return replace(self, miss=miss.pk, left=misses.count()).url_of_miss(miss)
        kind, _, name = self.of_run.partition(":")
        return (
            Sprint(self.scope, int(name)).result_url({}) if kind == Sprint.name else summary_url(name, self.scope, {})
        )

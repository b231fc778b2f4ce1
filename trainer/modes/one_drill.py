"""One drill of one game, over and over."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from django.http import Http404, QueryDict
from django.urls import reverse

from rulebook.catalogue.registry import variant_or_404
from rulebook.engine.words import listed
from rulebook.web.preferences import link
from trainer.drills.registry import drills_of, skills_of
from trainer.drills.tokens import new_ticket

from .forms import read_scope
from .mode import Mode
from .scope import Scope
from .visit import Visit


@dataclass(frozen=True)
class OneDrill(Mode):
    """It has no name in a query, because the path says which game and drill."""

    name = ""
    offers_levels = True

    slug: str = ""
    drill: str = ""

    @classmethod
    def at(cls, slug: str, drill: str, query: QueryDict) -> Self:
        scope = read_scope(query)
        return cls(Scope(level=scope.level, skill=scope.skill), slug, drill)

    def deal(self, visit: Visit) -> str:
        variant = variant_or_404(self.slug).under(visit.rules.house)
        if not skills_of(variant, self.drill):
            offered = listed(drill.name for drill in drills_of(variant))
            raise Http404(f"{variant.name} has no such drill. It has {offered}.")
        return self.url_of(new_ticket(variant, self.drill, self.scope.level, visit.rng, self.scope.skill))

    def next_url(self, carried: Mapping[str, str]) -> str:
        return link(reverse("drill", args=(self.slug, self.drill)), self.fields, carried)

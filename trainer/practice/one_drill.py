"""A set from one drill of one game."""

from dataclasses import replace
from typing import Self

from django.http import Http404, QueryDict

from rulebook.engine.words import listed
from rulebook.library.games import variant_or_404
from rulebook.web.links import path_to
from trainer.drills.registry import drills_of, skills_of
from trainer.drills.tokens import QuestionRef, new_ref

from .choosing import choose
from .mix import Mix
from .scope import MIDDLE_LEVEL
from .visit import Visit


class OneDrill(Mix):
    said_by_paths = ("mode", "game", "drill")

    @classmethod
    def at(cls, slug: str, drill: str, query: QueryDict) -> Self:
        mode = cls.read(query)
        return replace(mode, scope=replace(mode.scope, games=(slug,), drills=(drill,), every_game=False))

    @property
    def dealing_path(self) -> str:
        return path_to("drill", *self.scope.games, *self.scope.drills)

    def ref(self, visit: Visit) -> QuestionRef:
        (slug,), (drill,), scope = self.scope.games, self.scope.drills, self.scope
        variant = variant_or_404(slug).under(visit.rules.house)
        if not (skills := skills_of(variant, drill)):
            offered = listed(each.name for each in drills_of(variant))
            raise Http404(f"{variant.name} has no such drill. It has {offered}.")
        if scope.level and scope.skill:  # nothing is left that depends on the learner
            return new_ref(variant, drill, scope.level, visit.rng, scope.skill)
        if not any(skill.name == scope.skill for skill in skills):
            scope = replace(scope, skill="")
        return choose(scope, visit.tally, visit.rules.house, visit.rng, MIDDLE_LEVEL)

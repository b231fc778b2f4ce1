"""Which games, drills and level someone has chosen to practise."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from rulebook.catalogue.registry import variants
from rulebook.engine.table.house import House
from trainer.drills.registry import DRILLS, SKILLS, skills_of
from trainer.drills.tokens import NoQuestion, Ticket, new_ticket

DEFAULT_LEVEL = 2
WHOLE_HAND = "deal"  # the one drill whose questions come in a series
USUAL_DRILLS = tuple(drill.name for drill in DRILLS.values() if drill.unasked and drill.name != WHOLE_HAND)
REVIEWABLE = frozenset(name for name, skill in SKILLS.items() if WHOLE_HAND not in skill.drills)


@dataclass(frozen=True, slots=True)
class Scope:
    games: tuple[str, ...] = ()  # none means all
    drills: tuple[str, ...] = ()  # none means the usual ones
    level: int = DEFAULT_LEVEL
    skill: str = ""

    @property
    def fields(self) -> dict[str, str]:
        """As a URL gives it, without what is usual."""
        level = "" if self.level == DEFAULT_LEVEL else str(self.level)
        given = {"game": ",".join(self.games), "drill": ",".join(self.drills), "level": level, "skill": self.skill}
        return {name: value for name, value in given.items() if value}

    @property
    def in_single_questions(self) -> "Scope":
        """Just the games, drills and level, for a quiz or a sprint, which have no room for a whole hand."""
        return Scope(self.games, tuple(drill for drill in self.drills if drill != WHOLE_HAND), self.level)

    def holds(self, ticket: Ticket) -> bool:
        chosen = ((ticket.variant.slug, self.games), (ticket.drill, self.drills))
        return ticket.level == self.level and all(name in names for name, names in chosen if names)

    def deal(self, house: House, rng: Random, prefer: Collection[str] = ()) -> Ticket:
        """A question from the chosen games and drills. The games in `prefer` are tried first."""
        book = variants()
        slugs = list(self.games or sorted(book))
        rng.shuffle(slugs)
        drills = self.drills or (SKILLS[self.skill].drills if self.skill else USUAL_DRILLS)
        for slug in sorted(slugs, key=lambda slug: slug not in prefer):
            variant = book[slug].under(house)
            offered = [d for d in drills if any(self.skill in ("", skill.name) for skill in skills_of(variant, d))]
            if offered:
                # Showdowns are what most arguments are about, so a mix asks about them most.
                drill = rng.choices(offered, [3 if drill == "winners" else 1 for drill in offered])[0]
                with suppress(NoQuestion):
                    return new_ticket(variant, drill, self.level, rng, self.skill)
        raise NoQuestion

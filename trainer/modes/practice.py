"""What someone is practising. It travels in the URL from one question to the next, so tabs never interfere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from django.http import QueryDict

from rulebook.catalogue.registry import variants
from rulebook.engine.errors import InputError
from rulebook.engine.table.house import House
from rulebook.engine.words import did_you_mean, quoted
from rulebook.web.preferences import link
from trainer.drills.registry import DRILLS, SKILLS, skills_of
from trainer.drills.tokens import NoQuestion, Ticket, new_ticket
from trainer.lessons.course import lessons

DEFAULT_LEVEL = 2
MODES = ("mix", "review", "misses", "sprint", "quiz", "lesson")
SINGLE_QUESTION_DRILLS = tuple(name for name in DRILLS if name != "deal")
REVIEWABLE = frozenset(name for name, skill in SKILLS.items() if "deal" not in skill.drills)

_LARGEST_ID = 2**62


@dataclass(frozen=True, slots=True)
class Practice:
    """With no mode, it is one drill of one variant, and the URL's path says which."""

    mode: str = ""
    game: tuple[str, ...] = ()  # the variants to draw from, or none for all
    drill: tuple[str, ...] = ()
    level: int = DEFAULT_LEVEL
    skill: str = ""
    of: str = ""  # the lesson's slug, or the quiz's code
    n: int = 0  # the number of the question in a lesson or quiz, or the id of the sprint or of the miss

    @classmethod
    def read(cls, fields: QueryDict) -> Self:
        def names(field: str, known: Any) -> tuple[str, ...]:
            given = dict.fromkeys(name for value in fields.getlist(field) for name in value.split(",") if name)
            for name in given:
                if name not in known:
                    raise InputError(f"There is no {field} named {quoted(name)}. {did_you_mean(name, known)}")
            return tuple(given)

        mode, skill, of = "".join(names("mode", MODES)[:1]), "".join(names("skill", SKILLS)[:1]), fields.get("of", "")
        n = int(fields.get("n", 0))
        if mode == "lesson" and not (of in lessons() and 1 <= n <= len(lessons()[of].exercises)):
            raise InputError("That lesson has no such question.")
        if mode != "lesson" and not (len(of) <= 20 and (of + "0").isascii() and (of + "0").isalnum()):
            raise InputError(f"{quoted(of)} is not the code of a quiz.")
        level = int(fields.get("level", DEFAULT_LEVEL))
        return cls(mode, names("game", variants()), names("drill", DRILLS), level, skill, of, n)

    @property
    def fields(self) -> dict[str, str]:
        usual = Practice()
        values = {name: value for name in self.__slots__ if (value := getattr(self, name)) != getattr(usual, name)}
        return {name: ",".join(value) if isinstance(value, tuple) else str(value) for name, value in values.items()}

    @property
    def scope(self) -> "Practice":
        """Just the games, drills and level, for a quiz or a sprint, which have no room for a whole hand."""
        drills = tuple(drill for drill in self.drill if drill in SINGLE_QUESTION_DRILLS)
        return Practice(game=self.game, drill=drills, level=self.level)

    def url_of(self, ticket: Ticket) -> str:
        """A question's own URL names its rules, and is read without regard to cookies."""
        path = f"/train/{ticket.variant.slug}/{ticket.drill}/{ticket.token}/"
        return link(path, ticket.variant.house.changes, self.fields)

    def run(self, ticket: Ticket) -> str:
        """What ties this question's attempt to others."""
        if ticket.drill == "deal":
            return f"deal:{ticket.variant.slug}:{ticket.seed}"
        return {"lesson": f"lesson:{self.of}:{self.n}", "quiz": f"quiz:{self.of}"}.get(self.mode, "")

    def at(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def deal(self, house: House, rng: Random, prefer: Sequence[str] = ()) -> Ticket:
        """A question from the chosen variants and drills. Those in `prefer` are tried first."""
        slugs = list(self.game or sorted(variants()))
        rng.shuffle(slugs)
        drills = self.drill or (SKILLS[self.skill].drills if self.skill else SINGLE_QUESTION_DRILLS)
        for slug in sorted(slugs, key=lambda slug: slug not in prefer):
            variant = variants()[slug].under(house)
            offered = [d for d in drills if any(self.skill in ("", skill.name) for skill in skills_of(variant, d))]
            if offered:
                # Showdowns are what most arguments are about, so a mix asks about them most.
                drill = rng.choices(offered, [3 if drill == "winners" else 1 for drill in offered])[0]
                return new_ticket(variant, drill, self.level, rng, self.skill)
        raise NoQuestion

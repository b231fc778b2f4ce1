"""What someone has chosen to practise, and how."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from rulebook.engine.table.house_rule_switches import House
from rulebook.library.game_by_slug import variants
from rulebook.library.markdown_pages import book
from trainer.drills.declined_drills import declined_drill
from trainer.drills.registry import DRILLS, SKILLS, skills_of
from trainer.drills.tokens import NoQuestion, QuestionRef, new_ref
from trainer.progress import titles
from trainer.progress.skill_states import WHOLE_HAND

FOLLOWS = 0  # in place of a level: it follows the learner
MIDDLE_LEVEL = 2
SET_LENGTH = 10
USUAL_DRILLS = tuple(drill.name for drill in DRILLS.values() if drill.unasked and drill.name != WHOLE_HAND)


def first_games() -> tuple[str, ...]:
    """Those that everyone starts with: one for high, one for low, and one for both."""
    return book().best_known[:3]


@dataclass(frozen=True, slots=True)
class Scope:
    games: tuple[str, ...] = ()  # none leaves the choice to the trainer
    drills: tuple[str, ...] = ()  # and so here
    level: int = FOLLOWS
    skill: str = ""
    every_game: bool = False
    length: int = SET_LENGTH
    speed: bool = False
    flash: bool = False

    @property
    def fields(self) -> dict[str, object]:
        """As a URL gives it, without what is usual."""
        given = {
            "game": ",".join(self.games),
            "games": self.every_game and "all",
            "drill": ",".join(self.drills),
            "level": self.level,
            "skill": self.skill,
            "length": self.length != SET_LENGTH and self.length,
            "speed": self.speed and "on",
            "flash": self.flash and "on",
        }
        return {name: value for name, value in given.items() if value}

    @property
    def is_open(self) -> bool:
        """Whether what is asked has been left to the trainer."""
        return not (self.games or self.drills or self.skill)

    @property
    def described(self) -> list[str]:
        """What was chosen, in a few phrases."""
        games = "Any game" if self.every_game else titles.of_games(self.games)
        phrases = [games, *map(titles.of_drill, self.drills), self.skill and titles.of_skill(self.skill)]
        return [phrase for phrase in (*phrases, self.level and f"Level {self.level}") if phrase]

    @property
    def in_single_questions(self) -> "Scope":
        """For a quiz or a sprint, which have a length of their own and no room for a whole hand."""
        drills = tuple(drill for drill in self.drills if drill != WHOLE_HAND)
        return replace(self, drills=drills, skill="", length=SET_LENGTH, speed=False)

    def holds(self, ref: QuestionRef) -> bool:
        chosen = ((ref.variant.slug, self.games), (ref.drill, self.drills))
        return ref.level == self.level and all(name in names for name, names in chosen if names)

    def deal(self, house: House, rng: Random, *preferred: Collection[str]) -> QuestionRef:
        """A question at its own level. Each group of `preferred` games is tried before the next, and then any game."""
        served = variants()
        slugs = list(self.games or sorted(served))
        rng.shuffle(slugs)
        for group in reversed(preferred):
            slugs.sort(key=group.__contains__, reverse=True)
        drills = self.drills or (SKILLS[self.skill].drills if self.skill else USUAL_DRILLS)
        for slug in slugs:
            variant = served[slug].under(house)
            offered = [d for d in drills if any(self.skill in ("", skill.name) for skill in skills_of(variant, d))]
            if offered:
                # Showdowns are what most arguments are about, so a mix asks about them most.
                drill = rng.choices(offered, [3 if drill == "winners" else 1 for drill in offered])[0]
                with suppress(NoQuestion):
                    return new_ref(variant, drill, self.level, rng, self.skill)
        reasons = (declined_drill(served[slug].under(house), drill) for slug in self.games for drill in drills)
        raise NoQuestion(next(filter(None, reasons), ""))

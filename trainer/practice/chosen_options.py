"""The games, drills, level and speed that someone has chosen to practise: read from a link, and dealt from."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import did_you_mean, quoted
from rulebook.library.game_by_slug import variants
from rulebook.web.url_parameter_fields import OneOf, WholeNumber, cleaned
from trainer.drills.drills_for_each_game import DRILLS, SKILLS, declined_drill, skills_of
from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.drills.toolkit.question_builder import LEVELS
from trainer.progress import display_names
from trainer.progress.skill_states import WHOLE_HAND

from .drills_and_games_by_rung import USUAL_DRILLS

FOLLOWS = 0  # in place of a level: it follows the learner
SET_LENGTH = 10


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
        games = "Any game" if self.every_game else display_names.of_games(self.games)
        phrases = [games, *map(display_names.of_drill, self.drills), self.skill and display_names.of_skill(self.skill)]
        return [phrase for phrase in (*phrases, self.level and f"Level {self.level}") if phrase]

    def holds(self, ref: QuestionRef) -> bool:
        chosen = ((ref.variant.slug, self.games), (ref.drill, self.drills))
        return self.level in (FOLLOWS, ref.level) and all(name in names for name, names in chosen if names)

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


LONGEST_SET = 100

_SWITCH = {"on": "On", "off": "Off"}


class NamesField(forms.Field):
    """Names from a known list, given by repeating the field or with commas between them."""

    widget = forms.MultipleHiddenInput

    def __init__(self, noun: str, known: Callable[[], Collection[str]]) -> None:
        super().__init__(required=False)
        self.noun, self.known = noun, known

    def to_python(self, value: Any) -> tuple[str, ...]:
        names = (name.strip() for each in value or () for name in each.split(","))
        return tuple(dict.fromkeys(filter(None, names)))

    def validate(self, value: tuple[str, ...]) -> None:
        for name in value:
            if name not in (known := self.known()):
                raise forms.ValidationError(
                    f"There is no {self.noun} named {quoted(name)}. {did_you_mean(name, known)}"
                )


class ScopeForm(forms.Form):
    game = NamesField("game", variants)
    drill = NamesField("kind of question", DRILLS.keys)
    skill = NamesField("skill", SKILLS.keys)
    level = WholeNumber("Level", FOLLOWS, min(LEVELS), max(LEVELS))
    games = OneOf("Games", {"all": "Every game"})
    length = WholeNumber("A set’s length", SET_LENGTH, 1, LONGEST_SET)
    speed = OneOf("Speed", _SWITCH)
    flash = OneOf("Flash", _SWITCH)


def read_scope(query: QueryDict) -> Scope:
    given = cleaned(ScopeForm(query))
    return Scope(
        games=() if given["games"] else given["game"],
        drills=given["drill"],
        level=given["level"],
        skill=next(iter(given["skill"]), ""),
        every_game=bool(given["games"]),
        length=given["length"],
        speed=given["speed"] == "on",
        flash=given["flash"] == "on",
    )


def no_options(query: QueryDict) -> Scope:
    """For a mode that makes every choice itself."""
    return Scope()


def single_questions(query: QueryDict) -> Scope:
    """For a quiz or a sprint, which have a length of their own and no room for a whole hand."""
    scope = read_scope(query)
    drills = tuple(drill for drill in scope.drills if drill != WHOLE_HAND)
    return replace(scope, drills=drills, skill="", length=SET_LENGTH, speed=False)

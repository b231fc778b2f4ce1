"""What to call things that are stored or linked by name, and that may have gone since."""

from collections.abc import Sequence

from rulebook.engine.words import listed
from rulebook.library.game_by_slug import variants
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.models.attempts import AT_THE_TABLE

MOST_GAMES_NAMED = 6


def of_game(slug: str) -> str:
    return variants()[slug].name if slug in variants() else slug


def of_drill(name: str) -> str:
    if name == AT_THE_TABLE:
        return "A hand that you played"
    return DRILLS[name].title if name in DRILLS else name


def of_skill(name: str) -> str:
    """An attempt with no skill is counted under its drill."""
    return SKILLS[name].title if name in SKILLS else of_drill(name)


def of_games(slugs: Sequence[str]) -> str:
    return f"{len(slugs)} games" if len(slugs) > MOST_GAMES_NAMED else listed(map(of_game, slugs))

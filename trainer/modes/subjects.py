"""Sorts skills under the subjects by which a learner would look for them."""

from collections.abc import Iterable

from trainer.drills.registry import DRILLS
from trainer.drills.skill import Skill

SUBJECTS = {
    "High hands": (
        "last-kicker", "sixth-card", "three-pairs", "two-trips", "full-houses", "wheel", "wraparound",
        "hidden-straight", "hidden-flush", "flush-suits",
    ),
    "Lows": (
        "top-down", "paired-lows", "four-low-ranks", "nine-low", "straight-spoils", "face-card", "king-showing",
    ),
    "Who acts first": (
        "bring-in-ace", "bring-in-suit", "razz-ace", "razz-suit", "four-flush", "equal-boards", "paired-board",
        "wild-board", "folded-opener", "all-in-opener",
    ),
    "Split pots": ("scoop", "quarter", "up-spade", "hole-ace", "badugi-size", "tied-for-best", "spoiled-natural"),
    "Wild cards": (
        "five-of-a-kind", "wild-ties", "double-ace", "two-sevens", "last-card-queen", "good-matches-bad", "undercut",
    ),
    "Declaring": ("wrong-way", "failed-both-ways", "tied-both-ways", "wild-by-half"),
}  # fmt: skip


def by_subject(skills: Iterable[Skill]) -> dict[str, list[Skill]]:
    """A skill that no subject lists goes under the title of its drill."""
    left = {skill.name: skill for skill in skills}
    groups = {subject: [left.pop(name) for name in names if name in left] for subject, names in SUBJECTS.items()}
    for skill in left.values():
        groups.setdefault(DRILLS[skill.drills[0]].title, []).append(skill)
    return {subject: group for subject, group in groups.items() if group}

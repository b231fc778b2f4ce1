"""A few practice hands for each game. They are the same in every copy, so that a table can compare answers."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from rulebook.engine.rules.variant import Variant
from trainer.drills import work_limit
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.lessons.teaching.choosing_screens import teaching_screens
from trainer.practice.printed_quiz import PrintedQuestion

HANDS = 3
MOST_WORK = 4 * work_limit.MOST  # for a whole booklet

# Each with its level. A game has the first few that it can: a showdown, and then what is most its own.
_DRILLS = (("winners", 2), ("wild", 1), ("low", 1), ("ruling", 1), ("first", 2), ("hand", 2), ("winners", 1))


def practice_hands(games: Sequence[Variant], taught: bool = False) -> list[list[PrintedQuestion]]:
    """Where the games are `taught`, they begin with the questions that end the teaching.

    A game that is very slow to deal has fewer, and once the booklet's work is spent the rest have no others.
    """
    hands, work = [], 0
    for game in games:
        items = (
            [PrintedQuestion(each.ref) for each in teaching_screens(game)[-1].passages if each.ref] if taught else []
        )
        asked = {item.ref.drill for item in items}
        with work_limit.limited(when_slow=lambda: None):
            rng = Random(game.slug)
            for drill, level in _DRILLS:
                if len(items) < HANDS and work < MOST_WORK and drill not in asked and skills_of(game, drill):
                    with suppress(NoQuestion, work_limit.TooMuchWork):
                        items.append(PrintedQuestion(new_ref(game, drill, level, rng)))
            work += work_limit.spent()
        hands.append(items)
    return hands

"""Lists every right answer to a part, for wherever the game is not at hand to judge one."""

from itertools import combinations

from trainer.drills.question import Part


def right_answers(part: Part) -> list[tuple[str, ...]]:
    """The usual answer first, and then any that are exactly as good."""
    if not part.also_right:
        return [part.right]
    others = (given for given in combinations(part.options, len(part.right)) if set(given) != set(part.right))
    return [part.right, *filter(part.also_right, others)]

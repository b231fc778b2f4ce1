"""Which drills and games come up when nobody chooses: in the usual mix, for a newcomer, and at each rung."""

from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.markdown_pages import book
from trainer.progress import steps_up_and_down
from trainer.progress.running_totals import Tally
from trainer.progress.skill_states import ENOUGH_ANSWERS

# The others come up only when chosen. This order decides the hands of a seeded quiz.
USUAL_DRILLS = ("winners", "first", "low", "hand", "wild", "ruling", "bet", "pot")
_READING = ("winners", "first", "hand", "low")
DRILLS_BY_RUNG = (_READING, _READING, (*_READING, "bet"), (*_READING, "bet", "wild", "ruling"), USUAL_DRILLS)
# A newcomer's first set. "Teach this game" shows no side pot and works out no raise, and someone who has chosen no
# game may not have seen who acts first either.
TAUGHT = (*_READING, "wild", "ruling")
SELF_EVIDENT = ("winners", "hand", "low")


def first_games() -> tuple[str, ...]:
    """Those that everyone starts with: one for high, one for low, and one for both."""
    return book().best_known[:3]


def games_at_rung(tally: Tally, rung: int) -> tuple[str, ...]:
    """The first games, and any other that the learner has taken up. The two end rungs have fewer, and more."""
    if not rung:
        return first_games()[:1]
    served = catalogue().variants
    taken_up = [slug for slug in tally.variants if tally.of_game(slug).answers >= ENOUGH_ANSWERS]
    known = book().best_known if rung == steps_up_and_down.TOP_RUNG else first_games()
    return tuple(slug for slug in dict.fromkeys([*known, *taken_up]) if slug in served)

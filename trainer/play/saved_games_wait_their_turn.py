"""Which hands wait their turn with the other heavy work, and so may be refused."""

from contextlib import AbstractContextManager, nullcontext

from rulebook.library.book_and_folder_games import catalogue
from rulebook.web.heavy_work_gate import turn


def may_be_slow(slug: str) -> bool:
    """Anyone can save a game that is costly to play. A tap at a listed game is never refused."""
    return slug not in catalogue().variants


def turn_if_slow(slug: str) -> AbstractContextManager[None]:
    return turn() if may_be_slow(slug) else nullcontext()

"""Speaks of the players, and to the reader if they sit at the table: their name is then YOU.

A deed is what a player does, written to follow a name and beginning with its only finite verb: "has the bring-in".
"""

from rulebook.engine.words import upper_first

_IRREGULAR = {"has": "have", "is": "are", "was": "were", "does": "do", "goes": "go"}


class _You(str):
    """Told apart by its type, so that a player who types the name "you" is still spoken of."""

    __slots__ = ()


YOU: str = _You("you")


def clause(name: str, deed: str) -> str:
    """For the middle of a sentence: "Ada has the bring-in", "you have the bring-in"."""
    return f"{name} {agreed(name, deed)}"


def does(name: str, deed: str) -> str:
    """The same, to begin a sentence."""
    return f"{capital(name)} {agreed(name, deed)}"


def agreed(name: str, deed: str) -> str:
    """A deed with its verb in the player's person."""
    if name is not YOU:
        return deed
    verb, space, rest = deed.partition(" ")
    ending = "es" if verb.endswith(("sses", "shes", "ches")) else "s"
    return f"{_IRREGULAR.get(verb, verb.removesuffix(ending))}{space}{rest}"


def capital(name: str) -> str:
    """A name as it begins a sentence or labels a seat. One that somebody typed stays as they typed it."""
    return upper_first(name) if name is YOU else name


def whose(name: str) -> str:
    return "your" if name is YOU else f"{name}’s"

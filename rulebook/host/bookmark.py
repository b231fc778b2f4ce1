"""A place in an evening's dealing. All of it is in the address, so a reload or Back finds it again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from django import forms

from rulebook.web.forms import OneOf, WholeNumber, cleaned

from .lineup import MAX_PLAYERS

MOST_HANDS = 9999


@dataclass(frozen=True, slots=True)
class Bookmark:
    hand: int = 1  # of the evening, which says whose deal it is
    game: str = ""  # with none, a line-up is at its first game, and in dealer's choice the dealer has yet to choose
    n: int = 1  # which hand of this game or, in dealer's choice, of the game that waits
    choice: bool = False
    last: str = ""  # in dealer's choice, the game of the hand before
    waiting: str = ""  # in dealer's choice, the game at which the line-up was left
    shift: int = 0  # seats by which the deal is moved on, so that it stays with its player when the table changes

    @property
    def fields(self) -> dict[str, object]:
        if self.choice:
            fields = {"by": "choice", "hand": self.hand, "game": self.game, "last": self.last}
            if self.waiting:
                fields |= {"waiting": self.waiting, "n": self.n}
        else:
            fields = {"hand": self.hand, "game": self.game, "n": self.n}
        return {name: value for name, value in (fields | {"shift": self.shift}).items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    def playing(self, game: str) -> Self:
        """The same dealer, with another game."""
        return replace(self, game=game, n=self.n if self.choice else 1)

    @property
    def turn(self) -> int:
        """Which turn to deal this is, counting round the table from the first name."""
        return self.hand + self.shift

    def by_choice(self) -> Self:
        """The same dealer chooses, and the line-up waits."""
        return self if self.choice else replace(self, choice=True, game="", waiting=self.game)

    def in_order(self) -> Self:
        """The same dealer takes up the line-up where it was left."""
        return replace(self, choice=False, game=self.waiting, last="", waiting="") if self.choice else self

    def reseated(self, before: Sequence[str], after: Sequence[str]) -> Self:
        """The deal stays with its player. If they have left it passes on, and if they are renamed it keeps its seat."""
        seat = (self.turn - 1) % len(before)
        if before[seat] in after or len(before) != len(after):
            seat = next((after.index(name) for name in [*before[seat:], *before[:seat]] if name in after), seat)
        return replace(self, shift=(seat + 1 - self.hand) % len(after))

    def next(self, hands: Mapping[str, int]) -> "Bookmark | None":
        """`hands` is how many each game of the line-up has. After the last, it goes on as dealer's choice."""
        if self.hand >= MOST_HANDS or not self.game:
            return None
        following = replace(self, hand=self.hand + 1)
        if self.choice:
            return replace(following, game="", last=self.game)
        if self.n < hands[self.game]:
            return replace(following, n=self.n + 1)
        if later := list(hands)[list(hands).index(self.game) + 1 :]:
            return following.playing(later[0])
        return replace(following, game="", n=1, choice=True, last=self.game)

    def back(self, hands: Mapping[str, int]) -> "Bookmark | None":
        if self.choice:
            if self.game:
                return self.playing("")
            return replace(self, hand=self.hand - 1, game=self.last, last="") if self.hand > 1 else None
        if self.hand == 1:
            return None
        earlier = list(hands)[: list(hands).index(self.game)]
        if self.n == 1 and earlier:
            return replace(self, hand=self.hand - 1, game=earlier[-1], n=hands[earlier[-1]])
        return replace(self, hand=self.hand - 1, n=max(self.n - 1, 1))


class _BookmarkForm(forms.Form):
    by = OneOf("The way of dealing", {"line-up": "The line-up", "choice": "Dealer’s choice"}, "line-up")
    hand = WholeNumber("The hand", 1, 1, MOST_HANDS)
    n = WholeNumber("The hand of this game", 1, 1, MOST_HANDS)
    game = forms.CharField(required=False)
    last = forms.CharField(required=False)
    waiting = forms.CharField(required=False)
    shift = WholeNumber("The shift", 0, 0, MAX_PLAYERS - 1)


def read_bookmark(query: Mapping[str, Any]) -> Bookmark:
    given = cleaned(_BookmarkForm(query))
    game, last, waiting = (given[name][:80] for name in ("game", "last", "waiting"))
    return Bookmark(given["hand"], game, given["n"], given["by"] == "choice", last, waiting, given["shift"])

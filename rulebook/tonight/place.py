"""A place in an evening's dealing. All of it is in the address, so a reload or Back finds it again."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import urlencode

from django import forms

from rulebook.web.forms import OneOf, WholeNumber, cleaned

MOST_HANDS = 9999


@dataclass(frozen=True, slots=True)
class Place:
    hand: int = 1  # of the evening, which says whose deal it is
    game: str = ""  # with none, a line-up is at its first game, and in dealer's choice the dealer has yet to choose
    n: int = 1  # which hand of this game
    choice: bool = False
    last: str = ""  # in dealer's choice, the game of the hand before

    @property
    def fields(self) -> dict[str, object]:
        if self.choice:
            fields = {"by": "choice", "hand": self.hand, "game": self.game, "last": self.last}
        else:
            fields = {"hand": self.hand, "game": self.game, "n": self.n}
        return {name: value for name, value in fields.items() if value}

    @property
    def query(self) -> str:
        return urlencode(self.fields)

    def playing(self, game: str) -> Self:
        """The same dealer, with another game."""
        return replace(self, game=game, n=1)

    def next(self, hands: Mapping[str, int]) -> "Place | None":
        """`hands` is how many each game of the line-up has. After the last, it goes on as dealer's choice."""
        if self.hand >= MOST_HANDS or not self.game:
            return None
        if not self.choice:
            if self.n < hands[self.game]:
                return Place(self.hand + 1, self.game, self.n + 1)
            if later := list(hands)[list(hands).index(self.game) + 1 :]:
                return Place(self.hand + 1, later[0])
        return Place(self.hand + 1, choice=True, last=self.game)

    def back(self, hands: Mapping[str, int]) -> "Place | None":
        if self.choice:
            if self.game:
                return self.playing("")
            return Place(self.hand - 1, self.last, choice=True) if self.hand > 1 else None
        if self.hand == 1:
            return None
        earlier = list(hands)[: list(hands).index(self.game)]
        if self.n == 1 and earlier:
            return Place(self.hand - 1, earlier[-1], hands[earlier[-1]])
        return Place(self.hand - 1, self.game, max(self.n - 1, 1))


class _PlaceForm(forms.Form):
    by = OneOf("The way of dealing", {"line-up": "The line-up", "choice": "Dealer’s choice"}, "line-up")
    hand = WholeNumber("The hand", 1, 1, MOST_HANDS)
    n = WholeNumber("The hand of this game", 1, 1, MOST_HANDS)
    game = forms.CharField(required=False)
    last = forms.CharField(required=False)


def read_place(query: Mapping[str, Any]) -> Place:
    given = cleaned(_PlaceForm(query))
    return Place(given["hand"], given["game"][:80], given["n"], given["by"] == "choice", given["last"][:80])

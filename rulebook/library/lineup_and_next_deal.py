"""A night as it stands: its people, its games, and how far the dealing has got. Each step gives a new one."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.errors import InputError
from rulebook.engine.words import quoted

from .table_and_lineup_limits import MAX_GAMES, MAX_NAME, MAX_TITLE

MAX_GAMES_PLAYED = 60
MAX_HANDS = 9999
MAX_PLAYERS = 9
MAX_MINUTES = 12 * 60
UNTITLED = "Poker night"

Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(one_line)]
Slug = Annotated[str, Field(max_length=100), AfterValidator(one_line)]
Hands = Annotated[int, Field(ge=1, le=MAX_HANDS)]


def seat_names(names: Sequence[str], players: int) -> tuple[str, ...]:
    """With a number for anyone who has not been named."""
    return (*names[:players], *(f"Player {seat + 1}" for seat in range(len(names), players)))


def is_named(name: str) -> bool:
    return name not in seat_names((), MAX_PLAYERS)


def seatable(names: Sequence[str]) -> tuple[str, ...]:
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise InputError(f"A night needs from 2 to {MAX_PLAYERS} players, and that makes {len(names)}.")
    spellings = [name.casefold() for name in names]
    if shared := next((name for name in names if spellings.count(name.casefold()) > 1), ""):
        raise InputError(f"Two players are called {quoted(shared)}. Add an initial to tell them apart.")
    return tuple(names)


class Lineup(BaseModel, frozen=True):
    """It is stored and exported by its fields' names, so a new field needs a default."""

    title: Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(one_line)] = UNTITLED
    names: Annotated[tuple[Name, ...], Field(min_length=2, max_length=MAX_PLAYERS)]  # clockwise
    experience: Literal["new", "some", "seasoned"] = "some"
    mood: Literal["classic", "wild", "low-risk"] = "classic"
    minutes: Annotated[int, Field(ge=0, le=MAX_MINUTES)] = 0  # 0 plays each game once round the table
    buy_in: Annotated[str, Field(max_length=40), AfterValidator(one_line)] = ""  # as it is said: "$20"
    slugs: Annotated[tuple[Slug, ...], Field(max_length=MAX_GAMES)] = ()

    hand: Hands = 1  # of the night
    dealer: Annotated[int, Field(ge=0)] = 0  # a place in `names`
    at: Annotated[int, Field(ge=0, le=MAX_GAMES)] = 0  # the place in `slugs` of the game that is in play, or waits
    hand_of_game: Hands = 1
    by_choice: bool = False
    chosen: Slug = ""  # in dealer's choice, nothing until the dealer has chosen
    played: Annotated[dict[Slug, Hands], Field(max_length=MAX_GAMES_PLAYED)] = {}  # hands of each game
    over: bool = False

    @model_validator(mode="after")
    def _dealer_is_seated(self) -> Self:
        if self.dealer >= self.players:
            raise ValueError("The dealer is not at the table.")
        return self

    @property
    def players(self) -> int:
        return len(self.names)

    @property
    def named(self) -> bool:
        return any(map(is_named, self.names))

    @property
    def waiting(self) -> str:
        """The line-up's present game, or nothing once all have been played."""
        return self.slugs[self.at] if self.at < len(self.slugs) else ""

    @property
    def choosing(self) -> bool:
        """Whether it is dealer's choice, as it is after the last game of the line-up."""
        return self.by_choice or not self.waiting

    @property
    def in_play(self) -> str:
        return self.chosen if self.choosing else self.waiting

    @property
    def begun(self) -> bool:
        return self.hand > 1 or self.at > 0 or self.by_choice

    @property
    def every_slug(self) -> tuple[str, ...]:
        """The line-up's games, and then any others that dealers chose."""
        return tuple(dict.fromkeys(filter(None, (*self.slugs, *self.played, self.chosen))))

    def having(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    # Its games

    def with_games(self, slugs: Sequence[str]) -> Self:
        """The game in play stays in play. If it has gone, the one that takes its place starts."""
        if tuple(slugs) == self.slugs:
            return self
        if len(slugs) > MAX_GAMES:
            raise InputError(f"A line-up holds at most {MAX_GAMES} games.")
        changed = self.having(slugs=tuple(slugs))
        if self.begun and self.waiting in slugs:
            return changed.having(at=slugs.index(self.waiting))
        at = self.at if self.waiting else sum(slug in self.slugs for slug in slugs)
        return changed.having(at=at, hand_of_game=1, by_choice=self.by_choice or (self.begun and not self.waiting))

    # Its people

    def seated(self, names: Sequence[str]) -> Self:
        """The deal stays with its player. If they have left it passes on, and if they are renamed it keeps its seat."""
        names, seat = seatable(names), self.dealer
        if self.begun and (self.names[seat] in names or len(names) != self.players):
            onward = (*self.names[seat:], *self.names[:seat])
            seat = next((names.index(name) for name in onward if name in names), seat)
        return self.having(names=names, dealer=seat % len(names))

    def joined_by(self, names: Sequence[str], after: str) -> Self:
        """They sit on that player's left."""
        if not names:
            raise InputError("Type the name of whoever is joining.")
        seat = self.names.index(after) + 1 if after in self.names else self.players
        return self.seated([*self.names[:seat], *names, *self.names[seat:]])

    # The dealing

    def after_hand(self, hands: int) -> Self:
        """The hand in play has been played. `hands` is how many the line-up gives its game."""
        if not self.in_play:
            return self
        played = self.played | {self.in_play: self.played.get(self.in_play, 0) + 1}
        if self.hand >= MAX_HANDS or len(played) > MAX_GAMES_PLAYED:
            raise InputError(f"A night holds at most {MAX_HANDS:,} hands, of {MAX_GAMES_PLAYED} games.")
        following = self.having(hand=self.hand + 1, dealer=(self.dealer + 1) % self.players, played=played, chosen="")
        if self.choosing:
            return following
        if self.hand_of_game < hands:
            return following.having(hand_of_game=self.hand_of_game + 1)
        return following.having(at=self.at + 1, hand_of_game=1)

    def playing(self, slug: str) -> Self:
        """The same dealer, with another game."""
        if self.choosing:
            return self.having(chosen=slug)
        if slug in self.slugs and slug != self.waiting:
            return self.having(at=self.slugs.index(slug), hand_of_game=1)
        return self

    def restarted(self) -> Self:
        return self.having(hand=1, dealer=0, at=0, hand_of_game=1, by_choice=False, chosen="", played={}, over=False)

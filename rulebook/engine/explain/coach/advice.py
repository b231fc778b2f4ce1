"""What the coach hands back."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Mistake(NamedTuple):
    key: str  # stored with a player's progress, so it never changes
    label: str


MISTAKES = {
    mistake.key: mistake
    for mistake in (
        Mistake("called-beaten", "Calling when beaten by the board"),
        Mistake("folded-lock", "Folding an all but certain winner"),
        Mistake("called-against-odds", "Paying far over the odds"),
        Mistake("folded-with-odds", "Folding when the price was right"),
        Mistake("declared-wrong-way", "Declaring the wrong way"),
    )
}


@dataclass(frozen=True, slots=True)
class Advice:
    answer: Any  # one of the choice's options
    action: str  # "Call."
    reason: str  # "It costs 10 to win 85, so you need 11%; you have about 24%."
    assumes: str

    @property
    def text(self) -> str:
        return f"{self.action} {self.reason}"


@dataclass(frozen=True, slots=True)
class Review:
    advice: Advice
    agrees: bool  # the player did as the coach would
    mistake: Mistake | None
    text: str  # the verdict, to stand before the advice

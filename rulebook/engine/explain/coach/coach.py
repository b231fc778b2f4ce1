"""The coach: the decider's prices, with reasons from the cards. An Assessment is data, and Advice is its words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from rulebook.engine.cards.card import Card
from rulebook.engine.players.deciding.grades import Grade, Option
from rulebook.engine.players.deciding.option_values import price
from rulebook.engine.rules.choices import Choice, LotChoice, PlacesChoice, Purpose, TargetChoice, WagerChoice
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.words import SEAT_NAMES, Names, lower_first, sentences, upper_first

from .betting_reasons import Wagering
from .card_reasons import card_reasons
from .claims import Claim, Thumb
from .leaks import Leak, as_wager, leak_of
from .option_words import order
from .rules_of_thumb import THUMBS
from .spot import Spot
from .wording import Wording

EFFORT = 1.0
MOST_SENTENCES = 3

_DOING = {
    Action.FOLD: "folding",
    Action.CHECK: "checking",
    Action.CALL: "calling",
    Action.BRING_IN: "paying the least",
    Action.BET: "betting",
    Action.COMPLETE: "completing",
    Action.RAISE: "raising",
}
_Figure = Annotated[float, Field(ge=0, le=1e12)]  # checked when a stored one is read


@dataclass(frozen=True, slots=True)
class Priced:
    answer: Any
    cost: _Figure  # in big bets, against the best option
    error: _Figure
    grade: Grade
    share: _Figure  # of the pot, if everyone stays to the end
    takes_it: _Figure  # the chance that all the others fold in this round

    @property
    def is_mistake(self) -> bool:
        return self.grade in (Grade.MISTAKE, Grade.BLUNDER)


@dataclass(frozen=True, slots=True)
class Assessment:
    options: tuple[Priced, ...]  # the best first
    claims: tuple[Claim, ...]  # the reasons for it
    thumb: Thumb | None = None
    made: Priced | None = None  # the player's own answer
    leak: Leak | None = None  # where that was a mistake

    @property
    def best(self) -> Priced:
        return self.options[0]

    @property
    def runner_up(self) -> Priced | None:
        """An option that is too close to call against the best. Another size of the same bet does not count."""
        action = getattr(self.best.answer, "action", None)
        others = (each for each in self.options[1:] if not action or each.answer.action is not action)
        close = next((each for each in others if each.grade is Grade.GOOD), None)
        # A history may let a player fold to no bet, which is never as good as checking.
        return None if close and action is Action.CHECK and close.answer.action is Action.FOLD else close


def assess(
    choice: Choice[Any], seen: Observation, made: Any = None, *, loose: bool = False, effort: float = 1
) -> Assessment:
    """`loose` opponents call too much. Raises IllegalAnswer if `made` is not one of the choice's answers."""
    made = made if made is None else choice.checked(made)
    spot, prices = Spot(choice, seen), price(choice, seen, made=made, loose=loose, effort=effort * EFFORT)
    if action := as_wager(spot, prices.best.answer):
        cost = choice.to_call if isinstance(choice, WagerChoice) else getattr(choice, "price", 0)
        claims, thumb = Wagering(spot, prices, action, cost).reasons()
    else:
        claims, thumb = card_reasons(spot, prices)
    options = tuple(map(_priced, prices.options))
    assessment = Assessment(options, tuple(claims), thumb)
    if made is None:
        return assessment
    own = next(option for option in options if option.answer == made)
    leak = leak_of(spot, made, prices.best.answer, assessment.claims, thumb) if own.is_mistake else None
    return replace(assessment, made=own, leak=leak)


def _priced(option: Option) -> Priced:
    figures = option.cost, option.error, option.showing.share, option.takes_it
    cost, error, share, takes_it = (round(float(figure), 3) for figure in figures)
    return Priced(option.answer, cost, error, option.grade, share, takes_it)


class Figures(NamedTuple):
    """One option, for a table of them."""

    label: str
    option: Priced


@dataclass(frozen=True)
class Advice:
    choice: Choice[Any]
    seen: Observation
    names: Names
    assessment: Assessment

    @property
    def answer(self) -> Any:
        return self.assessment.best.answer

    def order(self, answer: Any) -> str:
        return order(self.choice, self.seen, self.names, answer)

    @property
    def action(self) -> str:
        return f"{self.order(self.answer)}."

    @cached_property
    def reason(self) -> str:
        """Two or three sentences. The last says if it is too close to call."""
        assessment, spot = self.assessment, Spot(self.choice, self.seen)
        told = Wording(spot.variant, self.names, not spot.to_come).sentences(assessment.claims, self._opening)
        thumb, other = THUMBS[assessment.thumb] if assessment.thumb else "", assessment.runner_up
        if other and thumb and len(told) == 1 and assessment.thumb is not Thumb.BLIND:
            instead = lower_first(self.order(other.answer))
            return sentences(*told, f"{upper_first(thumb)}.", f"It is close: you could also {instead}.")
        ending = [self._closeness, thumb]
        if not any(ending):
            return sentences(*told[:MOST_SENTENCES])
        return sentences(*told[: MOST_SENTENCES - 1], f"{upper_first(', but '.join(filter(None, ending)))}.")

    @property
    def _opening(self) -> str:
        """Where the answer changes the hand, the claims are of the hand that it leaves."""
        match self.choice:
            case LotChoice() | TargetChoice() if self.answer.card:
                return "That gives you"
            case PlacesChoice(purpose=Purpose.EXPOSE | Purpose.STACK) if not self.seen.variant.faces_matter:
                return "You have"
            case PlacesChoice() if self.assessment.thumb is not Thumb.BLIND:
                return "That leaves you"
        return "You have"

    @property
    def _closeness(self) -> str:
        if (other := self.assessment.runner_up) is None or self.assessment.thumb is Thumb.BLIND:
            return ""
        action = as_wager(Spot(self.choice, self.seen), other.answer)
        return f"{_DOING[action]} is about as good" if action else "it is a close choice"

    @property
    def text(self) -> str:
        return f"{self.action} {self.reason}"

    @property
    def cards(self) -> frozenset[Card]:
        """For the table to point at."""
        return frozenset(card for claim in self.assessment.claims for card in claim.cards)

    def in_money(self, option: Priced) -> str:
        """What an option costs."""
        return self.seen.variant.money.on_average(option.cost * self.seen.stakes.big)

    @property
    def figures(self) -> list[Figures]:
        return [Figures(self.order(option.answer), option) for option in self.assessment.options]


@dataclass(frozen=True, slots=True)
class Coach:
    names: Names = SEAT_NAMES
    loose: bool = False

    def advise(self, choice: Choice[Any], seen: Observation, made: Any = None) -> Advice:
        return Advice(choice, seen, self.names, assess(choice, seen, made, loose=self.loose))

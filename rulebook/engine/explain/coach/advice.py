"""The coach: the decider's prices, with reasons from the cards. An Assessment is data, and Advice is its words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, PlainSerializer

from rulebook.engine.cards.card import Card
from rulebook.engine.players.deciding.grades import Grade
from rulebook.engine.players.deciding.pricing import Option, price
from rulebook.engine.rules.choices import Choice, LotChoice, PlacesChoice, Purpose, TargetChoice, WagerChoice
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.words import SEAT_NAMES, Names, lower_first, sentences, upper_first

from .betting_reasons import Wagering
from .card_choice_reasons import card_reasons
from .claim_kinds import Claim
from .claim_sentences import Sentence, Wording
from .facts_of_a_choice import Spot
from .mistake_kinds import Leak, as_wager, leak_of
from .option_labels import order
from .rules_of_thumb import Thumb

EFFORT = 1.0
MOST_SENTENCES = 3
CLOSE = 0.04  # big bets, beyond the error of the estimate
_FIRST_IN = "first in, the rule is to {bet} or fold"
# Advice with these does not follow from how strong the hand is, or has its own "but".
_TWO_SIDED = (Thumb.SECOND_BEST, Thumb.LET_THEM_BET, Thumb.JUST_CALL, Thumb.NO_CROWDS, Thumb.LIMP)


def _stored_name(thumb: Thumb) -> str:
    return thumb.name.lower()


_Figure = Annotated[float, Field(ge=0, le=1e12)]  # checked when a stored one is read
_Thumb = Annotated[Thumb, BeforeValidator(lambda name: Thumb[str(name).upper()]), PlainSerializer(_stored_name)]


@dataclass(frozen=True, slots=True)
class Priced:
    answer: Any
    cost: _Figure  # in big bets, against the best option
    error: _Figure
    grade: Grade
    share: _Figure  # of the pot, if everyone stays to the end
    takes_it: _Figure  # the chance that all the others fold in this round


@dataclass(frozen=True, slots=True)
class Assessment:
    options: tuple[Priced, ...]  # the best first
    claims: tuple[Claim, ...]  # the reasons for it
    thumb: _Thumb | None = None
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
        close = next((each for each in others if each.grade is Grade.GOOD and each.cost < CLOSE + each.error), None)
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
    return graded(choice, seen, Assessment(options, tuple(claims), thumb), made)


def graded(choice: Choice[Any], seen: Observation, assessment: Assessment, made: Any) -> Assessment:
    """With the player's own answer, which must be among its options."""
    if made is None:
        return assessment
    own, best = next(option for option in assessment.options if option.answer == made), assessment.best.answer
    mistaken = own.grade in (Grade.MISTAKE, Grade.BLUNDER)
    leak = leak_of(Spot(choice, seen), made, best, assessment.claims, assessment.thumb) if mistaken else None
    return replace(assessment, made=own, leak=leak)


def _priced(option: Option) -> Priced:
    figures = option.cost, option.error, option.showing.share, option.takes_it
    cost, error, share, takes_it = (round(float(figure), 3) for figure in figures)
    return Priced(option.answer, cost, error, option.grade, share, takes_it)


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
        thumb, spot = self.assessment.thumb, Spot(self.choice, self.seen)
        wording, action = Wording(spot, self.names), as_wager(spot, self.answer)
        staying = None if not action or thumb in _TWO_SIDED else action.aggressive or action is Action.CALL
        reasons = wording.sentences(self.assessment.claims, self._opening)
        if thumb:
            reasons[MOST_SENTENCES - 1 :] = [Sentence(upper_first(self._with_bet(thumb.value)), staying)]
        told = wording.argued(reasons[:MOST_SENTENCES], staying)
        if aside := self._aside(spot):
            told.append(upper_first(aside) if len(told) < MOST_SENTENCES else f"{told.pop()}; {aside}")
        return sentences(*(f"{each}." for each in told))

    def _with_bet(self, rule: str) -> str:
        """A bring-in is completed, unless it is a full bet already: then it is raised."""
        bets = self.choice.bets if isinstance(self.choice, WagerChoice) else []
        return rule.format(bet=bets[0].action.value if bets else Action.BET.value)

    def _aside(self, spot: Spot) -> str:
        """Of another option. A limp is never offered, or let pass, without the rule against it."""
        other, made = self.assessment.runner_up, self.assessment.made
        if other and spot.is_a_limp(other.answer):
            return f"a call is close, but {self._with_bet(_FIRST_IN)}"
        if made and made.answer != self.answer and spot.is_a_limp(made.answer):
            return self._with_bet(_FIRST_IN)
        if other and self.assessment.thumb is not Thumb.BLIND:
            return f"it is close, and you could also {lower_first(self.order(other.answer))}"
        return ""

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
    def figures(self) -> list[tuple[str, Priced]]:
        return [(self.order(option.answer), option) for option in self.assessment.options]


@dataclass(frozen=True, slots=True)
class Coach:
    names: Names = SEAT_NAMES
    loose: bool = False

    def advise(self, choice: Choice[Any], seen: Observation, made: Any = None) -> Advice:
        return Advice(choice, seen, self.names, assess(choice, seen, made, loose=self.loose))

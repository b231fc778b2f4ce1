"""The coach: the decider's prices, with reasons from the cards. An Assessment is data, and Advice is its words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, PlainSerializer

from rulebook.engine.cards.card import Card
from rulebook.engine.players.deciding.costs_and_grades import Grade, is_close
from rulebook.engine.players.deciding.pricing import Priced, price
from rulebook.engine.rules.choices import Choice, LotChoice, PlacesChoice, Purpose, TargetChoice, Wager
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.table.events import Action
from rulebook.engine.words import SEAT_NAMES, Names, lower_first, sentences, upper_first

from .about_your_hand import hand_points
from .betting_reasons import Wagering, price_points
from .card_choice_reasons import card_reasons, choice_points
from .claim import Claim, Point
from .mistake_kinds import Leak, leak_of
from .opponents_and_who_leads import opponent_points
from .option_labels import order
from .rules_of_thumb import Thumb
from .spot import Spot

EFFORT = 1.0
MOST_SENTENCES = 3
_FIRST_IN = "first in, the rule is to {bet} or fold"
# Advice with these does not follow from how strong the hand is, or has its own "but".
_TWO_SIDED = (Thumb.SECOND_BEST, Thumb.LET_THEM_BET, Thumb.JUST_CALL, Thumb.NO_CROWDS, Thumb.LIMP)

_AS_ITS_NAME = PlainSerializer(lambda thumb: thumb.name.lower())
_Thumb = Annotated[Thumb, BeforeValidator(lambda name: Thumb[str(name).upper()]), _AS_ITS_NAME]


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
        action = self.best.answer.action if isinstance(self.best.answer, Wager) else None
        others = (each for each in self.options[1:] if not action or each.answer.action is not action)
        close = next((each for each in others if is_close(each.grade, each.cost, each.error)), None)
        # A history may let a player fold to no bet, which is never as good as checking.
        return None if close and action is Action.CHECK and close.answer.action is Action.FOLD else close


def assess(
    choice: Choice[Any], seen: Observation, made: Any = None, *, loose: bool = False, effort: float = 1
) -> Assessment:
    """`loose` opponents call too much. Raises IllegalAnswer if `made` is not one of the choice's answers."""
    made = made if made is None else choice.checked(made)
    spot, prices = Spot(choice, seen), price(choice, seen, made=made, loose=loose, effort=effort * EFFORT)
    action = spot.as_wager(prices.best.answer)
    claims, thumb = Wagering(spot, prices, action).reasons() if action else card_reasons(spot, prices)
    options = tuple(map(_rounded, prices.options))
    return graded(choice, seen, Assessment(options, tuple(claims), thumb), made)


def graded(choice: Choice[Any], seen: Observation, assessment: Assessment, made: Any) -> Assessment:
    """With the player's own answer, which must be among its options."""
    if made is None:
        return assessment
    own, best = next(option for option in assessment.options if option.answer == made), assessment.best.answer
    mistaken = own.grade in (Grade.MISTAKE, Grade.BLUNDER)
    leak = leak_of(Spot(choice, seen), made, best, assessment.claims, assessment.thumb) if mistaken else None
    return replace(assessment, made=own, leak=leak)


def _rounded(option: Priced) -> Priced:
    figures = option.cost, option.error, option.share, option.takes_it
    cost, error, share, takes_it = (round(figure, 3) for figure in figures)
    return replace(option, cost=cost, error=error, share=share, takes_it=takes_it)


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
        thumb, claims, spot = self.assessment.thumb, self.assessment.claims, Spot(self.choice, self.seen)
        action = spot.as_wager(self.answer)
        staying = None if not action or thumb in _TWO_SIDED else action.aggressive or action is Action.CALL
        reasons = [*hand_points(spot, claims, self._opening), *opponent_points(spot, self.names, claims)]
        reasons += [*price_points(spot, claims), *choice_points(spot, claims)]
        bet = spot.bets[0].action if spot.bets else Action.BET  # a bring-in is completed or, if a full bet, raised
        if thumb:
            reasons[MOST_SENTENCES - 1 :] = [Point(thumb.value.format(bet=bet), staying)]
        told = self._argued(reasons[:MOST_SENTENCES], staying)
        if aside := self._aside(spot, _FIRST_IN.format(bet=bet)):
            told.append(upper_first(aside) if len(told) < MOST_SENTENCES else f"{told.pop()}; {aside}")
        return sentences(*(f"{each}." for each in told))

    def _argued(self, told: list[Point], staying: bool | None) -> list[str]:
        """Whatever points away from the advice is answered by a "But".

        The advice is for `staying` in, for holding back, or neither. That someone has bet is a reason to hold back,
        but needs no answer from a player who stays.
        """
        texts, unanswered = [], False
        for clause, good, named in told:
            text = clause if named else upper_first(clause)
            if staying is not None and (good is not None or not staying):
                agrees = bool(good) == staying
                if agrees and unanswered:
                    text = f"But {clause}"
                unanswered = not agrees
            texts.append(text)
        return texts

    def _aside(self, spot: Spot, against_limping: str) -> str:
        """Of another option. A limp is never offered, or let pass, without the rule against it."""
        other, made = self.assessment.runner_up, self.assessment.made
        if other and spot.is_a_limp(other.answer):
            return f"a call is close, but {against_limping}"
        if made and made.answer != self.answer and spot.is_a_limp(made.answer):
            return against_limping
        if other and self.assessment.thumb is not Thumb.BLIND:
            return f"it is close, and you could also {lower_first(self.order(other.answer))}"
        return ""

    @property
    def _opening(self) -> str:
        """Where the answer changes the hand, the claims are of the hand that it leaves."""
        match self.choice:
            case LotChoice() | TargetChoice() if self.answer.card:
                return "that gives you"
            case PlacesChoice(purpose=Purpose.EXPOSE | Purpose.STACK) if not self.seen.variant.faces_matter:
                return "you have"
            case PlacesChoice() if self.assessment.thumb is not Thumb.BLIND:
                return "that leaves you"
        return "you have"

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

"""Hands that are dealt again: when a certain card comes up, or when nobody wins enough shares and the pot rides."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import KeyFault
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game, Misdeal
from rulebook.engine.rules.showdown_payouts import Award, Scores, Winners, best_hands, settle
from rulebook.engine.rules.split_pot_and_odd_chips import Holdings, divide
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Noted, PaidOut, Redealt, Triggered
from rulebook.engine.table.side_pots import Pot
from rulebook.engine.table.table import Table
from rulebook.engine.words import counted, times

from ..hooks_and_traits import PLAIN, ForcedOutcome, NotableEvent, Trait, Trigger
from ..key_types import key
from .up_card_base import UpCard

MAX_REDEALS = 50
_DEALT_AGAIN = "The hand ends and is dealt again"
SIDE_POTS_JOIN = "On a redeal any side pots join the main pot, and a player with no chips is dealt in, all-in."


def must_stand(table: Table) -> bool:
    """Whether this deal is the last, whatever happens in it."""
    return table.redeals >= MAX_REDEALS


def antes_again(variant: Variant, asked: bool) -> bool:
    return asked and bool(variant.house.stakes.ante)


def dealt_again(variant: Variant, ante: bool) -> str:
    again = f", everyone antes {variant.money.told(variant.house.stakes.ante)} again,"
    return (
        f"The pot stays{again if antes_again(variant, ante) else ''} and the cards are redealt to all, even those who "
        "had folded."
    )


class Ride(Trigger):
    """One player must win so many shares outright to take the whole pot. Otherwise it rides to a new deal."""

    effort = 1.5
    traits = Trait.KNOWN_SHAPE | Trait.NO_CHOICES | Trait.UP_CARDS_STAY
    fixed_heading = "Win it or it rides"

    shares: Annotated[int, key("Shares needed", "How many one player must win", ge=2, le=8)] = 2
    ante: Annotated[bool, key("New ante", "Whether everyone antes again")] = True

    @property
    def shares_needed(self) -> int:
        return self.shares

    def award(self, variant: Variant, table: Table, holdings: Holdings, scores: Scores, pot: Pot) -> Award:
        """A tie wins a share for nobody. On the last deal, a pot that would ride goes to the first two shares."""
        best = best_hands(variant, scores, dict.fromkeys(pot.seats))
        winners: Winners = {name: seats if len(seats) == 1 else () for name, seats in best.items()}
        wins = Counter(seat for seats in winners.values() for seat in seats)
        for seat in pot.seats:
            if wins[seat] >= self.shares or len(pot.seats) == 1:
                return Award(pot, winners, (), False, {"": {seat: pot.amount}}, (), taker=seat)
        if not must_stand(table):
            return Award(pot, winners, (), False, {}, (), rides=True)
        winners = {name: seats if place < 2 else () for place, (name, seats) in enumerate(best.items())}
        return Award(pot, winners, (), False, *divide(variant, holdings, pot.amount, winners, pot.seats))

    def at_showdown(self, game: Game) -> None:
        showdown = settle(game.variant, game.table)
        if any(award.rides for award in showdown.awards):
            if any(showdown.chips):
                game.emit(PaidOut("splitting", showdown.chips))
            raise Misdeal(self.key, self.ante)

    def absence(self, variant: Variant) -> str:
        return "" if variant.shares_needed else "The pot never rides."

    def short_text(self, variant: Variant) -> str:
        return (
            f"Otherwise the pot rides{': we ante and' if antes_again(variant, self.ante) else ', and we'} deal again."
        )

    def describe(self, variant: Variant) -> str:
        return (
            f"A player who wins {variant.contests_needed} takes the whole pot. If nobody does, nobody is paid. "
            f"{dealt_again(variant, self.ante)} If all the others fold, the last player left still wins."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        first, second, *_ = (share.brief(variant) for share in variant.shares)
        yield "A tie wins a contest for nobody."
        yield "Each side pot is tested alone, among its own players, so one pot can be won while another rides."
        yield SIDE_POTS_JOIN
        yield f"After {MAX_REDEALS} redeals the pot rides no more: the {first} splits it with the {second}."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Redealt, "The pot rides at least once")]

    def faults(self, variant: Variant) -> list[str]:
        count = len(variant.shares)
        if not count / 2 < self.shares <= count:
            fault = f"it must be more than half of the variant’s {counted(count, 'share')}, and at most all."
            return [KeyFault("shares", fault)]
        if sum(bool(trigger.shares_needed) for trigger in variant.triggers) > 1:
            return ["a variant can have only one rule for a pot that rides."]
        return ["a pot that rides cannot have a declare."] if variant.declares else []


class Redeal(UpCard):
    """An up card ends the hand, which is dealt again."""

    traits = PLAIN & ~Trait.NO_FEES

    ante: Annotated[bool, key("New ante", "Whether everyone antes again")] = False
    limit: Annotated[
        int | None, key("Limit", f"The most redeals for one pot. Without it, {MAX_REDEALS}.", ge=1, le=10)
    ] = None

    def forced_outcome(self, card: Card) -> ForcedOutcome | None:
        """With a limit, the redeals may have run out."""
        return ForcedOutcome.REDEALS if card in self.trigger_cards and not self.limit else None

    def effects(self, money: Money) -> tuple[str, ...]:
        return (f"{_DEALT_AGAIN}, {'with a' if self.ante else 'with no'} new ante",)

    def announce(self, game: Game, seat: int | None, card: Card, effect: int = 0) -> None:
        if self.ante and not game.stakes.ante:
            game.emit(Triggered(self.key, seat, card, effect, _DEALT_AGAIN))
        else:
            super().announce(game, seat, card, effect)

    def fire(self, game: Game, seat: int, card: Card) -> None:
        own = sum(isinstance(event, Redealt) and event.rule == self.key for event in game.events if self.limit)
        so_far = game.table.redeals if must_stand(game.table) else own
        if not (must_stand(game.table) or own == self.limit):
            self.announce(game, seat, card)
            raise Misdeal(self.key, self.ante)
        game.emit(
            Noted(self.key, f"After {counted(so_far, 'redeal')} there are no more, so {card} is an ordinary card.")
        )

    def short_text(self, variant: Variant) -> str:
        limit = f", up to {times(self.limit)}" if self.limit else ""
        return f"{self.heading()} means a redeal{' and a new ante' if antes_again(variant, self.ante) else ''}{limit}."

    def describe(self, variant: Variant) -> str:
        text = f"If {self.lands}, the hand ends at once. {dealt_again(variant, self.ante)}"
        if self.limit:
            return f"{text} After {counted(self.limit, 'redeal')} there are no more, and it is an ordinary card."
        return text

    def rulings(self, variant: Variant) -> Iterable[str]:
        if not self.on.pair:
            yield f"Face down, {self.on.one} does not end the hand."
        if len(self.trigger_cards) == 1 and not variant.has_wilds:
            yield "It is not wild."
        if variant.house.stakes.ante and not self.ante:
            yield "There is no new ante for a redeal."
        yield SIDE_POTS_JOIN
        if self.limit:
            yield "Redeals are counted for each pot, not for the whole evening."
        else:
            yield f"After {MAX_REDEALS} redeals there are no more, and the next deal stands."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Triggered, "The hand is redealt")]

"""A penalty for betting and then losing."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Acted, Event, Owed, StreetBegan
from rulebook.engine.words import lower_first

from ..hooks_and_traits import PLAIN, NotableEvent, Trait, Trigger
from ..key_errors import unknown_street
from ..key_types import PotCap, Setting, key
from .pay_or_fold import matching, pot_to_match


class Debt(Trigger):
    """Whoever bets or raises on a street, and then loses, matches the pot."""

    traits = PLAIN & ~Trait.NO_FEES
    fixed_heading = "Bet and lose"
    matches_pot: ClassVar[bool] = True

    street: Annotated[str, key("Street", "The street on which betting carries the risk")]
    cap: PotCap = None

    @property
    def debt_street(self) -> str:
        return self.street

    @property
    def pot_cap(self) -> int | None:
        return self.cap

    def settings(self) -> dict[str, Setting]:
        return {"cap": Setting.cap(self.cap)}

    def after_payout(self, game: Game, showdown: Showdown) -> None:
        # A side pot with one player is only their own bet coming back, unless they are the last one left.
        contested = [award for award in showdown.awards if len(award.pot.seats) > 1] or showdown.awards
        winners = {seat for award in contested for payments in award.payments.values() for seat in payments}
        for seat in sorted(self.bettors(game.events[game.deal_began :]) - winners):
            if amount := pot_to_match(game, sum(showdown.chips), self.cap, seat):
                game.emit(Owed(self.key, seat, amount))

    def bettors(self, events: Iterable[Event]) -> set[int]:
        bettors, street = set(), ""
        for event in events:
            if isinstance(event, StreetBegan):
                street = event.name
            elif isinstance(event, Acted) and event.action.aggressive and street == self.street:
                bettors.add(event.seat)
        return bettors

    def absence(self, variant: Variant) -> str:
        return "Betting and losing carries no penalty."

    def short_text(self, variant: Variant) -> str:
        street = lower_first(variant.street(self.street).heading())
        return f"Bet or raise on {street} and lose, and you {matching(variant.money, self.cap)}."

    def describe(self, variant: Variant) -> str:
        street = lower_first(variant.street(self.street).heading())
        return (
            f"A player who bets or raises on {street} and then loses the hand must "
            f"{matching(variant.money, self.cap)}. That is the pot as it is won, with all the later bets in it, and "
            "each such loser pays. Checking and calling carry no risk."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        yield "Folding later counts as losing. Tying for the pot does not."
        yield "The money starts the next pot, and nobody pays more than they have."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Owed, "A losing bettor has to pay")]

    def faults(self, variant: Variant) -> list[str]:
        return unknown_street("street", self.street, [street.name for street in variant.streets])

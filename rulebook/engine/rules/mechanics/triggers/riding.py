"""A pot that is paid only to a player who wins enough of its shares."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from rulebook.engine.rules.game import MAX_REDEALS, Misdeal
from rulebook.engine.rules.showdown import settle
from rulebook.engine.table.events import PaidOut, Redealt
from rulebook.engine.words import counted

from ..base import NotableEvent, Trait, Trigger
from ..fields import key
from .up_cards import SIDE_POTS_JOIN, antes_again, dealt_again

if TYPE_CHECKING:
    from rulebook.engine.rules.game import Game
    from rulebook.engine.rules.variant import Variant


class Ride(Trigger):
    """One player must win so many shares outright to take the whole pot. Otherwise it rides to a new deal."""

    effort = 1.5
    traits = Trait.KNOWN_SHAPE | Trait.NO_CHOICES | Trait.UP_CARDS_STAY

    shares: Annotated[int, key("Shares needed", "How many one player must win", ge=2, le=8)] = 2
    ante: Annotated[bool, key("New ante", "Whether everyone antes again")] = True

    @property
    def shares_needed(self) -> int:
        return self.shares

    def at_showdown(self, game: Game) -> None:
        showdown = settle(game.variant, game.table)
        if any(award.rides for award in showdown.awards):
            if any(showdown.chips):
                game.emit(PaidOut("splitting", showdown.chips))
            raise Misdeal(self.key, self.ante)

    def heading(self) -> str:
        return "Win it or it rides"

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

    def rulings(self, variant: Variant) -> list[str]:
        first, second, *_ = (share.brief(variant) for share in variant.shares)
        return [
            "A tie wins a contest for nobody.",
            "Each side pot is tested alone, among its own players, so one pot can be won while another rides.",
            SIDE_POTS_JOIN,
            f"After {MAX_REDEALS} redeals the pot rides no more: the {first} splits it with the {second}.",
        ]

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        return [self.when_it_causes(Redealt, "The pot rides at least once")]

    def faults(self, variant: Variant) -> list[str]:
        count = len(variant.shares)
        if not count / 2 < self.shares <= count:
            return [f"shares: it must be more than half of the variant’s {counted(count, 'share')}, and at most all."]
        if sum(bool(trigger.shares_needed) for trigger in variant.triggers) > 1:
            return ["a variant can have only one rule for a pot that rides."]
        return ["a pot that rides cannot have a declare."] if variant.declares else []

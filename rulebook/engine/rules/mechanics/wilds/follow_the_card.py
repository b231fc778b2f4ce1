"""A wild rank that follows a cue card round the table."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Annotated, Literal

from rulebook.engine.cards.card import JOKERS, Card, Rank, of_ranks
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_in_progress import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Event, Noted, Waiting, WildCalled
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.table.you_or_name import whose
from rulebook.engine.words import Names, an, listed, upper_first

from ..hooks_and_traits import CommonEffect, NotableEvent, any_event
from ..key_types import ANY_CASE, OneRank, key
from .what_is_wild import BY_RANK_ALONE, Wild


class Follow(Wild):
    """The up card after a cue card makes its rank wild."""

    effort = 2
    moves = True
    traits = BY_RANK_ALONE

    cue: Annotated[OneRank, key("Cue", "The rank that is followed")]
    within: Annotated[
        Literal["table", "hand"], ANY_CASE, key("Within", "Whether anyone’s next up card follows, or only its holder’s")
    ] = "table"

    @property
    def trigger_cards(self) -> frozenset[Card]:
        return of_ranks([self.cue])

    @property
    def follows(self) -> Literal["table", "hand"]:
        return self.within

    def cards(self, table: Table, seat: Seat | None) -> frozenset[Card]:
        return of_ranks(self.called(table))

    def effect_key(self, effect: int) -> Hashable:
        return CommonEffect.RANK_WILD if effect == 1 else (type(self), self.within, effect)

    def effects(self, money: Money) -> tuple[str, ...]:
        if self.within == "hand":
            return "This player’s next up card will set the wild rank", "Its rank becomes wild for everyone"
        cancels = "As the hand’s last up card, it cancels the rank that was wild"
        return "The next up card dealt to anyone will set the wild rank", "Its rank becomes wild for everyone", cancels

    def deed(self, money: Money) -> str:
        return "will set the wild rank with that hand’s next up card" if self.within == "hand" else ""

    def _may_be_followed(self, game: Game) -> bool:
        """Whether another up card, of the kind that counts, can still come."""
        variant, moves = game.variant, game.variant.plan[game.place].step.moves
        irregular = (
            moves.up > 1 or moves.swaps or moves.expose or moves.rolls or variant.hand_sizes[1] > len(variant.faces)
        )
        return bool(irregular or game.up_cards_follow or (self.within == "table" and game.owed))

    def on_landing(self, game: Game, seat: int, card: Card, up: bool) -> None:
        whose = seat if self.within == "hand" else None
        if not up or card in JOKERS:
            return
        if card.rank is not self.cue:
            if (self.key, whose) in game.table.waiting:
                self.announce(game, seat, card, effect=1)
                self._call(game, whose, (card.rank,))
        elif self._may_be_followed(game):
            self.announce(game, seat, card)
            game.emit(Waiting(self.key, whose, waiting=True))
        elif whose is None and self.called(game.table):
            self.announce(game, seat, card, effect=2)
            self._call(game, whose, ())

    def _call(self, game: Game, whose: int | None, ranks: tuple[Rank, ...]) -> None:
        still_wild = {*ranks, *game.variant.fixed_wild_ranks}
        game.emit(Waiting(self.key, whose, waiting=False))
        game.emit(WildCalled(self.key, ranks, tuple(r for r in self.called(game.table) if r not in still_wild)))

    def after_cards(self, game: Game) -> None:
        table = game.table
        if not table.waiting or game.up_cards_follow:
            return
        if (self.key, None) in table.waiting:
            game.emit(Noted(self.key, f"The last up card is {an(self.cue.word)}, so no rank follows it."))
            self._call(game, None, ())
        for seat in range(len(table.seats)):
            if (self.key, seat) in table.waiting:
                game.emit(Waiting(self.key, seat, waiting=False))

    def notes(self, table: Table, names: Names) -> list[str]:
        cards = ["the next up card"] if (self.key, None) in table.waiting else []
        cards += [f"{whose(names[seat])} next up card" for seat in table.live if (self.key, seat) in table.waiting]
        return [f"{upper_first(an(self.cue.word))} is waiting for {card}." for card in cards]

    def history(self, table: Table, events: Sequence[Event]) -> list[str]:
        cards = self.announced(events)
        followers, cue = [card for card in cards if card.rank is not self.cue], self.cue.word
        if not cards:
            showing = any(card.rank is self.cue for seat in table.seats for card in seat.up)
            return [f"No card has followed {an(cue)}." if showing else f"No {cue} has landed face up."]
        if followers and not self.called(table):
            return [f"The last up card of the hand was {cards[-1]}, which cancels {followers[-1].rank.plural}."]
        where = " in the same hand" if self.within == "hand" else ""
        texts = [f"The latest card to follow {an(cue)}{where} was {followers[-1]}."] if followers else []
        return [*texts, f"No card has followed {cards[-1]}{where}."] if cards[-1].rank is self.cue else texts

    def brief(self) -> str:
        return f"the rank that follows an up {self.cue.word}"

    def heading(self) -> str:
        return f"After {an(self.cue.word)}"

    def short_text(self, variant: Variant) -> str:
        cue = self.cue.word
        if self.within == "hand":
            return f"After an up {cue}, that player’s next up card makes its rank wild, until that happens again."
        return (
            f"The up card after the latest up {cue} makes its rank wild. "
            f"{upper_first(an(cue))} as the last up card cancels it."
        )

    def describe(self, variant: Variant) -> str:
        cue, fixed = self.cue.word, variant.fixed_wild_ranks
        itself = "" if self.cue in fixed else f" {upper_first(self.cue.plural)} themselves are not wild."
        if self.within == "hand":
            return (
                f"When a player gets {an(cue)} face up, the next up card in that same hand makes its rank wild for "
                f"everyone, replacing the rank that followed any earlier {cue}. {upper_first(an(cue))} that is a "
                f"player’s last up card changes nothing.{itself}"
            )
        others = [wild.brief() for wild in variant.wilds if wild is not self] + (["the joker"] if variant.joker else [])
        left = f"that rank is cancelled, leaving {listed(others)}" if others else "nothing is wild"
        return (
            f"When {an(cue)} lands face up, the next up card dealt to anyone makes its rank wild for everyone. The "
            f"card after a later {cue} replaces that rank.{itself} If the hand’s very last up card is {an(cue)}, "
            f"{left}."
        )

    def rulings(self, variant: Variant) -> Iterable[str]:
        cue = an(self.cue.word)
        yield "The wait for the next up card carries over to the next street, and the old rank stays wild meanwhile."
        yield f"{upper_first(cue)} straight after {cue} sets no rank: the wait starts again."

    def notable_events(self, variant: Variant) -> list[NotableEvent]:
        label = "The wild rank changes after it is first set"
        changed = any_event(f"{self.key}:changes", label, WildCalled, lambda call: call.rule == self.key and call.ended)
        return [changed, *super().notable_events(variant)]

"""A variant: its mechanics, and what follows from them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, TypeVar

from rulebook.engine.cards.card import JOKER, Rank
from rulebook.engine.ranking.low import Scale
from rulebook.engine.table.house import STANDARD, House
from rulebook.engine.table.table import Seat, SeatCards, Table
from rulebook.engine.words import did_you_mean, quoted

from .mechanics.base import Mechanic, Watcher
from .mechanics.dealing import Supply
from .mechanics.high_low import Low
from .mechanics.markers import MarkPair
from .mechanics.order import Order
from .mechanics.shares import Share
from .mechanics.streets import Street
from .mechanics.triggers import Trigger
from .mechanics.wilds import Wild

Opener = Literal["high board", "low board", "dealer's left"]
BringIn = Literal["low card", "high card"]
_M = TypeVar("_M", bound=Mechanic)


@dataclass(frozen=True, eq=False)
class Variant:
    slug: str
    name: str
    summary: str
    aliases: tuple[str, ...]
    family: str
    prose: str
    own: bool  # from a table's own folder
    parent: Variant | None
    players: int
    bring_in: BringIn | None
    opener: Opener
    order: Order
    burns: bool
    open_pair: bool
    streets: tuple[Street, ...]
    supplies: tuple[Supply, ...]  # at most one
    wilds: tuple[Wild, ...]
    triggers: tuple[Trigger, ...]
    shares: tuple[Share, ...]
    notes: tuple[str, ...]  # the rulings that the file states, beyond those of its mechanics
    house: House = STANDARD

    def __repr__(self) -> str:
        return f"<Variant {self.slug}>"

    def under(self, house: House) -> Variant:
        """This variant as a table with these house rules plays it."""
        return self if house == self.house else _under(self, house)

    def amount_name(self, mechanic: Mechanic, field: str) -> str:
        return f"{self.slug}.{mechanic.name}-{field.replace('_', '-')}"

    @cached_property
    def mechanics(self) -> tuple[Mechanic, ...]:
        return (*self.streets, *self.supplies, *self.wilds, *self.triggers, *self.shares)

    @cached_property
    def watchers(self) -> tuple[Watcher, ...]:
        return (*self.wilds, *self.triggers)

    def street(self, name: str) -> Street:
        return self.streets[self._street_places[name]]

    @cached_property
    def _street_places(self) -> dict[str, int]:
        return {street.name: place for place, street in enumerate(self.streets)}

    @cached_property
    def last_deal(self) -> Street:
        return next((street for street in reversed(self.streets) if street.down or street.up), self.streets[-1])

    def up_cards_follow(self, street: str) -> bool:
        return any(later.shows_cards for later in self.streets[self._street_places[street] + 1 :])

    def supply_on(self, street: str) -> Supply | None:
        for supply in self.supplies:
            if self._street_places[street] >= self._street_places.get(supply.start or "", 0):
                return supply
        return None

    @cached_property
    def markers(self) -> tuple[str, ...]:
        """Those laid face down at the start."""
        return tuple(dict.fromkeys(street.turn for street in self.streets if street.turn))

    @cached_property
    def faces(self) -> tuple[bool, ...]:
        """Whether each card of a plain hand is up. Cards that a player turns or discards are taken to be the latest."""
        faces: list[bool] = []
        for street in self.streets:
            faces += [False] * street.down + [True] * street.up
            down = [place for place, up in enumerate(faces) if not up][::-1]
            for place in down[street.discard : street.discard + street.expose]:
                faces[place] = True
            faces = [up for place, up in enumerate(faces) if place not in down[: street.discard]]
        return tuple(faces)

    @cached_property
    def hand_sizes(self) -> tuple[int, int]:
        """The fewest and the most cards that a player can hold at the end, counting any stand-in shared card."""
        changes = [watcher.size_change for watcher in self.watchers]
        return len(self.faces) + sum(least for least, _ in changes), len(self.faces) + sum(most for _, most in changes)

    @cached_property
    def no_peek(self) -> bool:
        return any(street.roll for street in self.streets)

    @cached_property
    def knocks_out(self) -> bool:
        """Whether players turn cards until all but one are out, so that there is seldom a showdown."""
        return any(street.roll == "all" for street in self.streets)

    @cached_property
    def declares(self) -> bool:
        return any(street.declare for street in self.streets)

    @cached_property
    def small_pile(self) -> int:
        return max(street.arrange for street in self.streets)

    @cached_property
    def joker(self) -> bool:
        return any(street.shared == "joker" for street in self.streets)

    @cached_property
    def has_wilds(self) -> bool:
        return bool(self.wilds) or self.joker

    @cached_property
    def wildness(self) -> float:
        """About how many ranks are wild. The joker, which everyone holds, is worth more than two."""
        return sum(wild.weight for wild in self.wilds) + 2.4 * self.joker

    @cached_property
    def matches_pot(self) -> bool:
        return any(watcher.matches_pot for watcher in self.watchers)

    @cached_property
    def difficulty(self) -> float:
        """Roughly, the sentences that it takes to explain to someone who knows plain stud."""
        parts: list[Street | Share] = [*self.streets, *self.shares]
        rest = sum(mechanic.effort for mechanic in (*self.supplies, *self.watchers))
        return sum(part.difficulty for part in parts) + rest

    @cached_property
    def low_share(self) -> Low | None:
        return next((share for share in self.shares if isinstance(share, Low)), None)

    @cached_property
    def low_scale(self) -> Scale:
        return self.low_share.scale_in(self) if self.low_share else Scale(self.house.home_low)

    @cached_property
    def double_ace(self) -> bool:
        return self.house.double_ace_flush == "on"

    def open_pair_shows(self, table: Table) -> bool:
        if not (self.open_pair and self.house.open_pair == "on" and table.street == "fourth"):
            return False
        return any(len({card.rank for card in seat.up}) < len(seat.up) for seat in table.seats)

    def wild_ranks(self, table: Table) -> set[Rank]:
        """The ranks that everyone knows are wild."""
        return {rank for wild in self.wilds for rank in wild.public_ranks(table)}.union(
            c.rank for c in table.stated_wild
        )

    @property
    def fixed_wild_ranks(self) -> set[Rank]:
        """The ranks that are wild before any card is dealt."""
        return self.wild_ranks(Table([]))

    def cards_of(self, table: Table, seat: Seat) -> SeatCards:
        """Where players are knocked out before any showdown, only the cards that they have turned count."""
        cards = (seat.up if self.knocks_out and not table.shown_down else seat.cards) + table.shared
        if not self.has_wilds and not table.stated_wild:
            return SeatCards(cards, [], seat)
        ranks = self.wild_ranks(table)
        private = [card for wild in self.wilds for card in wild.private_cards(table, seat)]
        wilds = [card for card in cards if card is JOKER or card.rank in ranks or card in private]
        return SeatCards([card for card in cards if card not in wilds], wilds, seat)

    def unknown_street(self, name: str) -> str:
        if name in self._street_places:
            return ""
        return f"there is no street named {quoted(name)}. {did_you_mean(name, self._street_places)}"

    def unknown_marker(self, name: str, laid_face_up_too: bool = False) -> list[str]:
        known = list(self.markers)
        if laid_face_up_too:
            known += [trigger.marker for trigger in self.triggers if isinstance(trigger, MarkPair)]
        return (
            [] if name in known else [f"marker: no street turns one named {quoted(name)}. {did_you_mean(name, known)}"]
        )


@lru_cache(maxsize=512)
def _under(variant: Variant, house: House) -> Variant:
    amounts = dict(house.amounts)

    def priced(mechanics: tuple[_M, ...]) -> tuple[_M, ...]:
        result = []
        for mechanic in mechanics:
            for field in mechanic.settings():
                if (name := variant.amount_name(mechanic, field)) in amounts:
                    mechanic = mechanic.with_value(field, amounts[name])
            result.append(mechanic)
        return tuple(result)

    streets, supplies, triggers = priced(variant.streets), priced(variant.supplies), priced(variant.triggers)
    return replace(variant, house=house, streets=streets, supplies=supplies, triggers=triggers)

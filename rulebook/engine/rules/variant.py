"""A variant: its spec, a table's house rules, and what follows from the two."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from rulebook.engine.cards.card import DECK, Card
from rulebook.engine.money import Money, read_money
from rulebook.engine.ranking.low import Scale
from rulebook.engine.ranking.which_high_ranking import HighRules
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.engine.table.table import Table
from rulebook.engine.words import number

from .fees_and_caps import priced, rounded
from .hand_shape import Moves, Shape
from .mechanics.hooks_and_traits import Listener, Mechanic, NotableEvent, Step, Trait, Trigger, UpCardSource
from .mechanics.wilds.what_is_wild import GameWilds, Wild

if TYPE_CHECKING:  # each kind of mechanic imports this module
    from .mechanics.dealing_order import Order
    from .mechanics.shares.high_low import Low
    from .mechanics.shares.rules_of_every_share import Share
    from .mechanics.streets import Street
    from .variant_spec import BringIn, Opener, Spec

OPEN_PAIR_STREET = "fourth"
MOST_DERIVED = 64
MOST_UNDER_RULES = 128  # of all variants together, since each gathers its own derived values
_T = TypeVar("_T")


class Planned(NamedTuple):
    street: Street
    step: Step


@dataclass(frozen=True, eq=False)
class Variant(GameWilds):
    slug: str
    name: str
    summary: str
    aliases: tuple[str, ...]
    family: str
    prose: str
    own: bool  # from a table's own folder
    parent: Variant | None
    spec: Spec
    house: House = STANDARD
    _standard: Variant | None = field(default=None, repr=False)
    moved_from: str = ""  # the slug of a book game whose address a table's own game has

    def __post_init__(self) -> None:
        """A game that is priced in money is shown in that, to anyone who has not set stakes."""
        if self.chip and not self.house.sets_stakes:
            object.__setattr__(self, "house", replace(self.house, money=self.chip))

    def __repr__(self) -> str:
        return f"<Variant {self.slug}>"

    def under(self, house: House) -> Variant:
        """This variant as a table with these house rules plays it."""
        if house is self.house or house == self.house:
            return self
        standard = self._standard or self
        return standard if house == STANDARD else _under(standard, house)

    def with_spec(self, spec: Spec) -> Variant:
        return replace(self, spec=spec, house=STANDARD, _standard=None).under(self.house)

    @property
    def as_generated(self) -> Variant:
        """With no rule replaced by words, which is how the engine plays it."""
        return self.with_spec(replace(self.spec, instead=())) if self.spec.instead else self

    def derived(self, function: Callable[..., _T], *arguments: Hashable) -> _T:
        """`function(self, *arguments)`, remembered for as long as the variant lasts."""
        remembered, key = self._remembered, (function, arguments)
        try:
            result: _T = remembered[key]
        except KeyError:
            if len(remembered) >= MOST_DERIVED:
                remembered.clear()
            result = remembered[key] = function(self, *arguments)
        return result

    @cached_property
    def _remembered(self) -> dict[Hashable, Any]:
        """An `lru_cache` would refer back to the variant, and so keep it until the next full collection."""
        return {}

    @cached_property
    def digest(self) -> str:
        """Changes when anything in its file, or in an ancestor's, does."""
        about = (self.slug, self.name, self.summary, self.aliases, self.family, self.prose, self.own)
        content = json.dumps([about, self.spec.written(), self.parent and self.parent.digest])
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    # The spec, at this table's amounts

    @property
    def players(self) -> int:
        return self.spec.settings.players

    @property
    def bring_in(self) -> BringIn | None:
        return self.spec.settings.bring_in or None

    @property
    def bring_in_extreme(self) -> str:
        """Which door card brings it in, as a word."""
        return "lowest" if self.bring_in == "low card" else "highest"

    @property
    def opener(self) -> Opener:
        return self.spec.settings.opener

    @property
    def order(self) -> Order:
        return self.spec.settings.order

    @property
    def burns(self) -> bool:
        return self.spec.settings.burns

    @property
    def open_pair(self) -> bool:
        return self.spec.settings.open_pair

    @cached_property
    def chip(self) -> Money | None:
        """The smallest chip that its file counts in, if that is not each table's own."""
        return read_money(self.spec.settings.chip) if self.spec.settings.chip else None

    @cached_property
    def conversions(self) -> dict[str, str]:
        """A sentence for each of its amounts that this table's chips cannot make, by the amount's name."""
        return dict(rounded(self.spec.entries, self.slug, self.chip, self.house))

    @property
    def rounded(self) -> tuple[str, ...]:
        return tuple(self.conversions.values())

    @cached_property
    def streets(self) -> tuple[Street, ...]:
        return priced(self.spec.streets, self.slug, self.chip, self.house)

    @cached_property
    def supplies(self) -> tuple[UpCardSource, ...]:
        return priced(self.spec.supplies, self.slug, self.chip, self.house)

    @cached_property
    def wilds(self) -> tuple[Wild, ...]:  # type: ignore[override]
        return priced(self.spec.wilds, self.slug, self.chip, self.house)

    @cached_property
    def triggers(self) -> tuple[Trigger, ...]:
        return priced(self.spec.triggers, self.slug, self.chip, self.house)

    @cached_property
    def shares(self) -> tuple[Share, ...]:
        return priced(self.spec.shares, self.slug, self.chip, self.house)

    @property
    def priced_spec(self) -> Spec:
        """Its spec with this table's amounts, counted in this table's smallest chip."""
        groups = {group: getattr(self, group) for group in ("streets", "supplies", "wilds", "triggers", "shares")}
        return replace(self.spec, settings=self.spec.settings.model_copy(update={"chip": None}), **groups)

    @cached_property
    def mechanics(self) -> tuple[Mechanic, ...]:
        return (*self.streets, *self.supplies, *self.wilds, *self.triggers, *self.shares)

    @cached_property
    def listeners(self) -> tuple[Listener, ...]:
        return (*self.wilds, *self.triggers)

    @cached_property
    def notable_events(self) -> tuple[NotableEvent, ...]:
        by_key = {notable.key: notable for mechanic in self.mechanics for notable in mechanic.notable_events(self)}
        return tuple(by_key.values())

    def promises(self, trait: Trait) -> bool:
        """Whether every one of its mechanics does."""
        return all(trait in mechanic.promises() for mechanic in self.mechanics)

    # The deal

    @cached_property
    def plan(self) -> tuple[Planned, ...]:
        """Every step of a hand, in order."""
        return tuple(Planned(street, step) for street in self.streets for step in street.plan)

    @cached_property
    def shape(self) -> Shape:
        def moves(street: Street, step: Step) -> Moves:
            supply = self.supply_on(street.name) if step.moves.up else None
            return step.moves._replace(either_way=True) if supply and supply.may_stay_down else step.moves

        return Shape([(street.name, moves(street, step)) for street, step in self.plan])

    @cached_property
    def deck_jokers(self) -> tuple[Card, ...]:
        return tuple(joker for wild in self.wilds for joker in wild.jokers)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        return DECK + self.deck_jokers

    def street(self, name: str) -> Street:
        return self.streets[self._street_places[name]]

    @cached_property
    def _street_places(self) -> dict[str, int]:
        return {street.name: place for place, street in enumerate(self.streets)}

    def supply_on(self, street: str) -> UpCardSource | None:
        for supply in self.supplies:
            if self._street_places[street] >= self._street_places.get(supply.start or "", 0):
                return supply
        return None

    @cached_property
    def markers(self) -> tuple[str, ...]:
        """Those laid face down at the start."""
        return tuple(dict.fromkeys(moves.marker for moves in self.shape.moves if moves.marker))

    @cached_property
    def every_marker(self) -> tuple[str, ...]:
        """With those that play lays face up. The judge's `marker` field gives their cards in this order."""
        return (*self.markers, *(listener.lays_marker for listener in self.listeners if listener.lays_marker))

    @property
    def faces(self) -> tuple[bool, ...]:
        """Whether each card of a plain finished hand is up."""
        return self.shape.end.faces

    @cached_property
    def no_peek(self) -> bool:
        return any(moves.rolls for moves in self.shape.moves)

    @cached_property
    def knocks_out(self) -> bool:  # type: ignore[override]
        """Whether players turn cards until all but one are out, so that there is seldom a showdown."""
        return any(moves.knocks_out for moves in self.shape.moves)

    @property
    def up_or_down(self) -> str:
        """Which way up a card must be to count in a hand, in words."""
        return "once turned" if self.knocks_out else "up or down"

    @cached_property
    def declares(self) -> bool:
        return any(moves.declares for moves in self.shape.moves)

    @cached_property
    def small_pile(self) -> int:
        return max((moves.pile for moves in self.shape.moves), default=0)

    @cached_property
    def joker(self) -> bool:  # type: ignore[override]
        return any(moves.joker for moves in self.shape.moves)

    @cached_property
    def shape_known(self) -> bool:
        """If not, a hand or a board may be of any size, with any of its cards up."""
        return all(Trait.KNOWN_SHAPE in each.promises() for each in (*self.streets, *self.supplies, *self.listeners))

    @cached_property
    def hand_sizes(self) -> tuple[int, int]:
        """The fewest and the most cards that a player can hold at the end, counting any stand-in shared card."""
        return self.hand_sizes_showing(None)

    def hand_sizes_showing(self, up: list[Card] | None) -> tuple[int, int]:
        """The same for a player with these up cards, which may explain fewer."""
        if not self.shape_known:
            return 1, 2 * len(self.faces)
        known = up if self.promises(Trait.UP_CARDS_STAY) else None
        changes = [listener.size_change(known) for listener in self.listeners]
        least, most = (len(self.faces) + sum(change[end] for change in changes) for end in (0, 1))
        return max(least, 0), most

    @cached_property
    def board_sizes(self) -> tuple[int, ...]:
        """How many up cards a player can have when a betting round begins."""
        least, most = self.hand_sizes
        if self.no_peek or not self.shape_known:
            return tuple(range(most + 1))
        lost, gained = len(self.faces) - least, sum(listener.extra_up_cards for listener in self.listeners)
        spans = (range(max(s.up - s.may_be_down - lost, 0), s.up + s.may_be_up + gained + 1) for s in self.shape.bets)
        return tuple(sorted({size for span in spans for size in span}))

    @cached_property
    def even_boards(self) -> bool:
        """Whether everyone still in always shows the same number of cards."""
        uneven = self.no_peek or self.shape.flips or self.hand_sizes[0] < len(self.faces)
        return not uneven and not any(listener.extra_up_cards for listener in self.listeners)

    # Betting and the showdown

    @property
    def money(self) -> Money:
        return self.house.money

    @property
    def lifts_cap_heads_up(self) -> bool:
        """Home games, which are those with no bring-in, always keep the cap."""
        return bool(self.bring_in) and self.house.heads_up_cap == "lifted"

    def open_pair_on(self, street: str) -> bool:
        return street == OPEN_PAIR_STREET and self.open_pair and self.house.open_pair == "on" and not self.house.spread

    def open_pair_shows(self, table: Table) -> bool:
        return self.open_pair_on(table.street) and any(seat.shows_a_pair for seat in table.seats)

    @cached_property
    def boards_decide(self) -> bool:
        """Whether the cards showing can settle who opens."""
        return self.opener != "dealer's left" and self.shape.last_showing >= 0

    @cached_property
    def faces_matter(self) -> bool:
        """Whether it can change the winner which cards are up and which down."""
        return not all(Trait.IGNORES_FACES in each.promises() for each in (*self.wilds, *self.shares))

    @cached_property
    def suits_matter(self) -> bool:
        """Whether suits can change the winner other than by making a flush."""
        return not all(Trait.IGNORES_SUITS in each.promises() for each in (*self.wilds, *self.shares))

    @cached_property
    def matches_pot(self) -> bool:
        return any(listener.matches_pot for listener in self.listeners)

    @cached_property
    def takes_fees(self) -> bool:
        """Whether a player may have to pay anything but antes and bets."""
        bids = any(supply.takes_bids for supply in self.supplies)
        return bids or self.matches_pot or any(mechanic.most_in_fees(self) for mechanic in self.mechanics)

    @cached_property
    def has_events(self) -> bool:
        """Whether a card can set off something other than a change of wild."""
        return any(trigger.effects(self.money) for trigger in self.triggers)

    @cached_property
    def has_card_choice(self) -> bool:
        """Whether players choose which of their cards to keep or show."""
        return any(moves.discard or moves.expose or moves.swaps or moves.passes for moves in self.shape.moves)

    @cached_property
    def shares_needed(self) -> int:
        """How many shares one player must win to take the pot, which otherwise rides. 0 where it is simply split."""
        return max((trigger.shares_needed for trigger in self.triggers), default=0)

    @property
    def contests_needed(self) -> str:
        """The same in words: "both contests", "two of the three contests"."""
        needed, count = self.shares_needed, len(self.shares)
        if needed < count:
            return f"{number(needed)} of the {number(count)} contests"
        return "both contests" if count == 2 else f"all {number(count)} contests"

    @cached_property
    def high_share(self) -> Share | None:
        return next((share for share in self.shares if share.ranks_high), None)

    @cached_property
    def low_share(self) -> Low | None:
        return next((low for share in self.shares if (low := share.as_low())), None)

    @cached_property
    def home_scale(self) -> Scale:
        return Scale(self.house.home_low)

    @cached_property
    def low_scale(self) -> Scale:
        return self.low_share.scale_in(self) if self.low_share else self.home_scale

    @cached_property
    def high(self) -> HighRules:
        bugs, four_card = [wild.bug for wild in self.wilds], any(share.counts_four_cards for share in self.shares)
        only_bugs = any(bugs) and all(bugs)  # the bug is always a card that its flush lacks
        return HighRules(self.house.double_ace_flush == "on" and not only_bugs, any(bugs), four_card)

    @cached_property
    def difficulty(self) -> float:
        """Roughly, the sentences that it takes to explain to someone who knows plain stud."""
        return sum(mechanic.difficulty for mechanic in self.mechanics)


@lru_cache(MOST_UNDER_RULES)
def _under(variant: Variant, house: House) -> Variant:
    return replace(variant, house=house, _standard=variant)

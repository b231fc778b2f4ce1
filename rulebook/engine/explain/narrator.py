"""Puts any stretch of a hand into words, for an onlooker or for the player who is named YOU."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby

from rulebook.engine.cards.card import Card, shown
from rulebook.engine.money import Money
from rulebook.engine.rules.mechanics.hooks_and_traits import group_of
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.who_acts_first import named_by_the_cards
from rulebook.engine.running.hand_record import HandRecord, PlayedHand
from rulebook.engine.running.player_observation import may_look
from rulebook.engine.table.events import (
    Acted,
    Action,
    Anted,
    Arranged,
    Burned,
    Dealt,
    Deed,
    Discarded,
    Event,
    Exposed,
    Folded,
    LaidOut,
    MarkerTurned,
    Opened,
    PaidFee,
    PaidOut,
    Passed,
    Rolled,
    RoundEnded,
    ShownDown,
    Source,
    Swapped,
    Triggered,
)
from rulebook.engine.table.table import Table
from rulebook.engine.table.you_or_name import YOU, agreed, clause, does
from rulebook.engine.words import SEAT_NAMES, Names, counted, listed, seats_named, sentences, upper_first

from .why_acts_first import why_first
from .why_wins_and_payout import Explainer


class _Run(Enum):
    """How a run of like events is told."""

    DOWN_CARDS = auto()
    YOUR_CARDS = auto()  # a player is told only their own, since the rest are on the table before them
    AS_A_LIST = auto()
    TURN = auto()
    ONE_BY_ONE = auto()


@dataclass
class Narrator:
    """Events alone tell most of a hand. `Narrator.of` adds what only its table shows, by each event's place."""

    events: Sequence[Event]
    money: Money
    names: Names = SEAT_NAMES
    texts: dict[int, str] = field(default_factory=dict)  # in place of the event's own sentence
    deeds: dict[int, str] = field(default_factory=dict)  # in place of its deed
    asides: dict[int, str] = field(default_factory=dict)  # after it
    received: dict[int, list[Card]] = field(default_factory=dict)  # your new cards, if you may see them

    @property
    def you(self) -> int | None:
        return next((seat for seat, name in enumerate(self.names) if name is YOU), None)

    @classmethod
    def of(cls, hand: HandRecord, names: Names = SEAT_NAMES, names_folded: bool = True) -> "Narrator":
        """With `names_folded`, a fold is told with the up cards that it kills."""
        narrator, held, all_in = cls(hand.events, hand.variant.money, names), list[Card](), set[int]()
        you, folded = narrator.you, hand.folded_up_cards()
        for place, (event, table) in enumerate(hand.replay()):
            narrator._read(hand, place, table, folded[place + 1] if names_folded else {})
            asides: list[str] = []
            if you is not None:
                looks, own = may_look(hand.variant, table), table.seats[you]
                narrator.received[place] = [
                    card for card in own.cards if card not in held and (looks or card in own.up)
                ]
                held = own.cards.copy()
                asides += narrator._secrets(place, own.up) if looks else []
            if isinstance(event, Anted | Acted | PaidFee):
                now = {seat for seat in table.live if table.seats[seat].all_in}
                asides += [f"{does(names[seat], 'is all-in')}." for seat in sorted(now - all_in)]
                all_in = now
            narrator.asides[place] = sentences(*asides)
        return narrator

    def _read(self, hand: HandRecord, place: int, table: Table, folded: dict[int, tuple[Card, ...]]) -> None:
        """The table is as it stands just after the event."""
        match event := self.events[place]:
            case Anted() if hand.setup.pot and not place:
                carried = f"The pot starts with {self.money.told(hand.setup.pot)} from the last hand."
                self.texts[place] = sentences(carried, event.tell(self.names, self.money))
            case Opened():
                self.texts[place] = self._opening(hand, table, event)
            case Acted(action=Action.FOLD) if folded.get(event.seat):
                self.deeds[place] = f"folds {shown(folded[event.seat])}"
            case Acted(action=Action.BET) if isinstance(last := self.events[place - 1], Opened) and last.bring_in:
                self.deeds[place] = f"brings it in for a full bet of {self.money.spoken(event.total)}"
            case ShownDown():
                self.texts[place] = self._showdown(hand, table)
            case PaidOut() if not table.shown_down:
                self.texts[place] = sentences("Nobody else is left.", event.tell(self.names, self.money))
            case PaidOut() if isinstance(hand, PlayedHand) and len(hand.showdown.awards) > 1:
                self.texts[place] = sentences(*(each.text for each in Explainer(hand.showdown, self.names).payout()))

    def _opening(self, hand: HandRecord, table: Table, opened: Opened) -> str:
        """Who the cards point to and, if that player is all-in, who acts instead. A player hears only of themselves."""
        named = named_by_the_cards(hand.variant, table, opened.bring_in)
        if self.you is not None and not self.you == named == opened.seat:
            return ""
        reasons = why_first(hand.variant, table, opened.bring_in, self.names)
        return sentences(*(reason.text for reason in reasons[: 1 if named == opened.seat else 2]))

    def _showdown(self, hand: HandRecord, table: Table) -> str:
        """A player gets the result alone, and the rest in the review."""
        variant, showdown = hand.variant, settle(hand.variant, table)
        explainer = Explainer(showdown, self.names)
        if self.you is not None:
            reasons = [*explainer.failures(), *map(explainer.result, variant.shares), *explainer.overall()]
            return sentences(*(reason.text for reason in reasons))
        winners = sorted({seat for seats in showdown.winners.values() for seat in seats})
        wilds = (wild.remark(table, table.seats[seat], self.names[seat]) for seat in winners for wild in variant.wilds)
        return sentences(*dict.fromkeys(wilds), *(reason.text for reason in explainer.reasons()))

    def _secrets(self, place: int, up: Sequence[Card]) -> Iterator[str]:
        """An event tells what an onlooker sees, and you see your own down cards too."""
        if isinstance(event := self.events[place], Passed):
            for giver, taker, cards in event.parcels:
                if giver == self.you and cards:
                    yield f"You pass {listed(cards)} to {self.names[taker]}."
        down = [card for card in self.received[place] if card not in up]
        if down and not self.in_the_deal(place):
            yield f"Your new {'card is' if len(down) == 1 else 'cards are'} {listed(down)}."

    def tell(self, start: int = 0, end: int | None = None) -> str:
        """A sentence an event, except that a run of like events, or a move made of two, is told as one."""
        runs = groupby(range(len(self.events))[start:end], self._kind)
        return sentences(*(text for (kind, _), run in runs for text in self._run(kind, list(run), start)))

    def in_the_deal(self, place: int) -> bool:
        """Whether it is an ordinary card of a street. To a player, one that sets something off is not."""
        event = self.events[place]
        if not (isinstance(event, Dealt) and event.source is Source.DEALT and on_street(event)):
            return False
        return self.you is None or not any(isinstance(each, Triggered) for each in self.events[place + 1 : place + 2])

    def carries_on(self, place: int) -> bool:
        """Whether an event is told in one sentence with the event before."""
        kind = self._kind(place)
        return place > 0 and (kind == self._kind(place - 1) if kind[0] is _Run.TURN else bool(self._joined(place)))

    def _kind(self, place: int) -> tuple[_Run, object]:
        """With whatever parts one run from the next of its kind."""
        event, last = self.events[place], self.events[place - 1] if place else None
        if isinstance(event, Dealt) and self.in_the_deal(place):
            return _Run.YOUR_CARDS if self.you is not None else _Run.AS_A_LIST if event.up else _Run.DOWN_CARDS, None
        out_of_cards = isinstance(event, Folded) and isinstance(last, Rolled) and last.seat == event.seat
        if isinstance(event, Exposed | Rolled | Folded) and (out_of_cards or not isinstance(event, Folded)):
            return _Run.TURN, (event.seat, event.rule)
        listable = isinstance(event, Acted | Discarded | Arranged) and not isinstance(event, Swapped)
        return _Run.AS_A_LIST if listable else _Run.ONE_BY_ONE, None

    def _run(self, kind: _Run, places: list[int], start: int) -> Iterator[str]:
        if kind is _Run.ONE_BY_ONE:
            yield from self._one_by_one(places, start)
            return
        run = {place: event for place in places if isinstance(event := self.events[place], Deed)}
        if kind is _Run.YOUR_CARDS:
            cards = [card for place in places for card in self.received[place]]
            yield f"You get {listed(cards)}." if cards else ""
        elif kind is _Run.TURN:
            yield self._turn(list(run.values()))
        else:
            yield self._all_alike(kind, list(run.values())) or self._list(run)
        yield from (self.asides.get(place, "") for place in places)

    def _one_by_one(self, places: list[int], start: int) -> list[str]:
        told: list[str] = []
        for place in places:
            if told and (both := self._joined(place)):
                told[-2] = both
            else:
                told.append(self._alone(place, follows=place > start or self.you is not None))
            told.append(self.asides.get(place, ""))
        return told

    def _list(self, run: dict[int, Deed]) -> str:
        first, *others = (
            (self.names[event.seat], self.deeds.get(place) or event.deed(self.names, self.money))
            for place, event in run.items()
        )
        return f"{listed([does(*first), *(clause(*other) for other in others)])}."

    def _all_alike(self, kind: _Run, run: list[Deed]) -> str:
        seats = [event.seat for event in run]
        if len(set(seats)) < 2:
            return ""
        if kind is _Run.DOWN_CARDS and len({seats.count(seat) for seat in seats}) == 1:
            return f"{self._all_of(seats)} each get {counted(seats.count(seats[0]), 'card')} face down."
        sizes = [len(event.cards) for event in run if isinstance(event, Discarded) and on_street(event)]
        if len(sizes) == len(run) and len(set(sizes)) == 1:
            return f"{self._all_of(seats)} each discard {counted(sizes[0], 'card')}."
        checks = all(isinstance(event, Acted) and event.action is Action.CHECK for event in run)
        return "Everyone checks." if checks else ""

    def _all_of(self, seats: Sequence[int]) -> str:
        if self.names is SEAT_NAMES and len(set(seats)) == max(seats) - min(seats) + 1 > 2:
            return f"Seats {min(seats) + 1} to {max(seats) + 1}"
        named = seats_named(dict.fromkeys(seats), self.names)
        return upper_first(named) if seats[0] == self.you else named

    def _turn(self, run: list[Deed]) -> str:
        """A player's unbroken run of turned cards, and how it ends."""
        last, name = run[-1], self.names[run[0].seat]
        if len(run) == 1:
            return last.tell(self.names, self.money)
        cards = [event.card for event in run if isinstance(event, Exposed)]
        turning = does(name, f"turns up {listed(cards, 'and then')}" if cards else "has no more cards to turn")
        if isinstance(last, Folded):
            return f"{turning}, {'but cannot take the lead, ' if cards else ''}and {agreed(name, 'is out')}."
        if isinstance(last, Rolled):
            return f"{turning}, {'and ' + agreed(name, 'takes') if last.leads else 'but cannot take'} the lead."
        return f"{turning}."

    def _alone(self, place: int, follows: bool) -> str:
        """With `follows`, the reader has just been told of the event before."""
        event, last = self.events[place], self.events[place - 1] if place else None
        if place in self.texts:
            return self.texts[place]
        if isinstance(event, Opened | RoundEnded) or (isinstance(event, Burned) and self.you is not None):
            return ""
        if isinstance(event, Triggered):
            just_named = follows and isinstance(last, Dealt | Exposed | MarkerTurned) and last.card == event.card
            return event.effect_told(self.names, with_card=not just_named)
        return event.tell(self.names, self.money)

    def _joined(self, place: int) -> str:
        """One sentence for an event and the one before: a swap, a kept offer, a purchase, a bonus or a knock-out."""
        last, event = self.events[place - 1], self.events[place]
        if not isinstance(event, Dealt | Folded):
            return ""
        name = self.names[event.seat]
        same = isinstance(last, Triggered | Deed) and (last.seat, last.rule) == (event.seat, event.rule)
        match last, event:
            case Triggered(), Folded(chosen=False) if same:
                return event.tell(self.names, self.money)
            case Triggered(card=cause), Dealt(card=card, up=up) if same:
                return f"The {cause.rank.word} earns {name} an extra card, {card if up else 'face down'}."
            case LaidOut(offered_to=event.seat, cards=cards), Dealt(source=Source.KEPT):
                return f"{does(name, 'is offered')} {shown(cards)} and {agreed(name, 'keeps it')}."
            case Swapped(), Dealt(card=card, up=up):
                rest = f" and {agreed(name, 'gets')} {card if up else 'another'}"
            case PaidFee(), Dealt(source=Source.BOUGHT) if same:
                rest = ""
            case PaidFee(), Dealt(source=Source.BOUGHT_UNSEEN, card=card, up=up) if same:
                rest = f", which is {card}" if up else ", which stays down"
            case _:
                return ""
        assert isinstance(last, Deed)
        return f"{does(name, last.deed(self.names, self.money))}{rest}."


def on_street(event: Event) -> bool:
    return group_of(event.rule) == "street"

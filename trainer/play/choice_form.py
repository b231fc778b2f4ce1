"""The form for a choice of any kind: its buttons, and the answer that a tap on one means."""

from typing import Any, NamedTuple

from django.http import QueryDict

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.explain.coach.option_labels import order
from rulebook.engine.money import read_amount
from rulebook.engine.rules.choices import (
    BidChoice,
    IllegalAnswer,
    Lot,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    Target,
    TargetChoice,
    Wager,
    WagerChoice,
)
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import Seat
from rulebook.engine.words import Names, counted, listed, quoted, sentences

AUTO = "auto"  # the coach decides
FIELDS = "fields"  # the answer is in the form's other fields
LONGEST_MENU = 25  # of sizes of a bet

_KEYS = {Action.FOLD: "f", Action.CHECK: "c", Action.CALL: "c", Action.BRING_IN: "c"}


class Button(NamedTuple):
    value: str
    key: str
    answer: Any
    label: str = ""  # its words; under a card, whose card it is
    card: Seen | None = None


class Sizing(NamedTuple):
    action: Action
    label: str  # of its button, which the amount follows
    sizes: list[tuple[str, str]]  # each as typed and as spoken; none where there are too many, and one is typed
    least: str
    most: str


class Controls:
    def __init__(self, paused: PausedHand, names: Names) -> None:
        self.choice, self.seen, self.names = paused.choice, paused.seen, names
        self.money, self.seat = paused.variant.money, paused.seen.table.seats[paused.choice.seat]

    def label(self, answer: Any) -> str:
        """An answer as an order, with its price."""
        words = order(self.choice, self.seen, self.names, answer)
        match answer:
            case Wager(action=action, total=total):
                cost = total - self.seat.bet
                words += f" {self.money.spoken(cost)}" if action is Action.CALL else ""
            case Lot(price=cost) if cost:
                words += f" for {self.money.told(cost)}"
            case _:
                cost = self.choice.price if isinstance(self.choice, OfferChoice) and answer else 0
        return self._all_in(words, cost)

    def _all_in(self, words: str, cost: int) -> str:
        return f"{words}, all-in" if cost >= self.seat.stack > 0 else words

    @property
    def warning(self) -> str:
        """Where a card on offer would, face up, keep the player out of a share that is still open to them."""
        shares = [share for share in self.seen.variant.shares if not share.bars(self.seat)]
        barring = ((share, share.bars(Seat(up=self._may_show()))) for share in shares)
        return sentences(
            *(f"With {listed(cards, 'or')} showing, you cannot win {share.aim}." for share, cards in barring if cards)
        )

    def _may_show(self) -> list[Card]:
        match self.choice:
            case LotChoice(options=offers) | TargetChoice(options=offers):
                return [offer.card for offer in offers if offer.card]
            case PlacesChoice(purpose=Purpose.EXPOSE | Purpose.STACK, places=places):
                return [card for place in places if (card := self.seen.cards[place]) is not HIDDEN]
        return []

    @property
    def most(self) -> int | None:
        """The highest bid, where a number is to be typed."""
        return self.choice.most if isinstance(self.choice, BidChoice) else None

    @property
    def sizing(self) -> Sizing | None:
        """In spread limit, the control for a bet or a raise of more than one size."""
        if not isinstance(self.choice, WagerChoice) or len(span := self.choice.span) < 2:
            return None
        action, spoken = self.choice.bets[0].action, self.money.spoken
        menu = span if len(span) <= LONGEST_MENU else ()
        sizes = [(self.money.text(total), self._all_in(spoken(total), total - self.seat.bet)) for total in menu]
        label = "Raise to" if action is Action.RAISE else "Bet"
        return Sizing(action, label, sizes, spoken(span[0]), self._all_in(spoken(span[-1]), span[-1] - self.seat.bet))

    @property
    def picks_one_card(self) -> bool:
        return isinstance(self.choice, PlacesChoice) and self.choice.count == 1 and not self.choice.allows(0)

    @property
    def taps_a_card(self) -> bool:
        return self.picks_one_card or isinstance(self.choice, TargetChoice)

    @property
    def boxes(self) -> list[tuple[int, Seen]]:
        """The cards to tick, each by its place in the hand, where several are to be chosen."""
        if not isinstance(self.choice, PlacesChoice) or self.picks_one_card:
            return []
        return [(place, self._card(place)) for place in self.choice.places]

    @property
    def buttons(self) -> list[Button]:
        """One for each option, where a tap is the whole answer. Fold is always the first."""
        if self.most is not None or self.boxes:
            return []
        options = list(self.choice.options)
        if isinstance(options[0], Wager):
            return self._wagers(options)
        options = sorted(options) if self.picks_one_card else options
        buttons = [Button(f"option-{n}", str(n), option, *self._face(option)) for n, option in enumerate(options, 1)]
        if isinstance(self.choice, OfferChoice) and self.choice.offer is Offer.STAY_IN:
            pay, fold = buttons
            return [fold._replace(key=_KEYS[Action.FOLD]), pay._replace(key=_KEYS[Action.CALL])]
        return buttons

    def value(self, answer: Any) -> str:
        """That of the button which gives an answer. A spread-limit bet of any size has the one."""
        return next((button.value for button in self.buttons if button.answer == answer), None) or answer.action

    def _face(self, option: Any) -> tuple[str, Seen | None]:
        if self.picks_one_card:
            return "", self._card(option[0])
        if isinstance(option, Target) and option.seat is not None:
            return self.names[option.seat], Seen(option.card, up=option.card is not None)
        return self.label(option), None

    def _wagers(self, wagers: list[Wager]) -> list[Button]:
        """From folding to the largest raise. A value is the action, and its size too where there are two."""
        if self.sizing:
            wagers = [wager for wager in wagers if not wager.action.aggressive]
        actions = [wager.action for wager in wagers]
        return [
            Button(
                wager.action if actions.count(wager.action) == 1 else f"{wager.action}-{wager.total}",
                _KEYS.get(wager.action, "r"),
                wager,
                self.label(wager),
            )
            for wager in sorted(wagers, key=lambda wager: wager.action is not Action.FOLD)
        ]

    def _card(self, place: int) -> Seen:
        card, own = self.seen.cards[place], self.seen.own
        wild = card in self.seen.variant.wild_cards(self.seen.table, own)
        return Seen(None, up=False) if card is HIDDEN else Seen(card, card in own.up, wild)

    def answer(self, data: QueryDict) -> Any:
        """Raises InputError, with a message for the visitor, unless the form holds one legal answer."""
        value = data.get("choice", "")
        if value == FIELDS and self.most is not None:
            return self._amount(data.get("bid", ""), "A bid", range(self.most + 1))
        if isinstance(self.choice, WagerChoice) and self.sizing and value == self.sizing.action:
            return Wager(self.sizing.action, self._amount(data.get("total", ""), f"The {value}", self.choice.span))
        if value == FIELDS and self.boxes:
            return self._ticked(data.getlist("place"))
        for button in self.buttons:
            if value == button.value:
                return button.answer
        raise refusal(str(value), self.choice.prompt)

    def _amount(self, text: str, what: str, allowed: range) -> int:
        """Left blank, it is the least."""
        if not text.strip():
            return allowed[0]
        if (count := self.money.typed(read_amount(text, what), what, allowed[-1])) not in allowed:
            least, most = self.money.spoken(allowed[0]), self.money.told(allowed[-1])
            raise IllegalAnswer(f"{what} must be from {least} to {most}, not {quoted(text)}.")
        return count

    def _ticked(self, ticked: list[str]) -> Any:
        places = {str(place): place for place, _ in self.boxes}
        assert isinstance(self.choice, PlacesChoice)
        if not self.choice.allows(len(ticked)):
            raise IllegalAnswer(f"You ticked {counted(len(ticked), 'card')}. {self.choice.prompt}")
        return self.choice.checked([places.get(place) for place in ticked])


def refusal(value: str, prompt: str) -> IllegalAnswer:
    return IllegalAnswer(f"{quoted(value)} is not one of your choices now. {prompt}" if value else prompt)

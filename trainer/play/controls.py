"""The form for a choice of any kind: its buttons, and the answer that a tap on one means."""

from typing import Any, NamedTuple

from django.http import QueryDict
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.explain.coach import Coach
from rulebook.engine.explain.coach.wording import Wording
from rulebook.engine.money import read_amount
from rulebook.engine.rules.choices import (
    BidChoice,
    IllegalAnswer,
    Lot,
    PlacesChoice,
    Target,
    TargetChoice,
    Wager,
    WagerChoice,
)
from rulebook.engine.running.hand import PausedHand
from rulebook.engine.running.view import Seen
from rulebook.engine.table.events import Action
from rulebook.engine.words import Names, counted, quoted
from rulebook.web.cards import card_html, with_cards

AUTO = "auto"  # the coach decides
FIELDS = "fields"  # the answer is in the form's other fields
LONGEST_MENU = 25  # of sizes of a bet

_KEYS = {Action.FOLD: "f", Action.CHECK: "c", Action.CALL: "c", Action.BRING_IN: "c"}


class Button(NamedTuple):
    value: str
    html: SafeString
    key: str
    answer: Any


class Sizing(NamedTuple):
    action: Action
    label: str  # of its button, which the amount follows
    sizes: list[tuple[str, str]]  # each as typed and as spoken; none where there are too many, and one is typed
    least: str
    most: str


class Controls:
    def __init__(self, paused: PausedHand, names: Names) -> None:
        self.choice, self.seen, self.names = paused.choice, paused.seen, names
        self.money = paused.variant.money

    def label(self, answer: Any) -> str:
        """An answer as an order, with its price."""
        words = Wording(self.choice, self.seen, self.names).action(answer).removesuffix(".")
        match answer:
            case Wager(action=Action.CALL, total=total):
                return f"{words} {self.money.spoken(total - self.seen.table.seats[self.choice.seat].bet)}"
            case Lot(price=price) if price:
                return f"{words} for {self.money.told(price)}"
        return words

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
        sizes = [(self.money.text(total), spoken(total)) for total in span] if len(span) <= LONGEST_MENU else []
        label = "Raise to" if action is Action.RAISE else "Bet"
        return Sizing(action, label, sizes, spoken(span[0]), spoken(span[-1]))

    @property
    def picks_one_card(self) -> bool:
        return isinstance(self.choice, PlacesChoice) and self.choice.count == 1

    @property
    def taps_a_card(self) -> bool:
        return self.picks_one_card or isinstance(self.choice, TargetChoice)

    @property
    def boxes(self) -> list[tuple[int, SafeString]]:
        """The cards to tick, each by its place in the hand, where several are to be chosen."""
        if not isinstance(self.choice, PlacesChoice) or self.picks_one_card:
            return []
        return [(place, self._card(place)) for place in self.choice.places]

    @property
    def buttons(self) -> list[Button]:
        """One for each option, where a tap is the whole answer."""
        if self.most is not None or self.boxes:
            return []
        options = list(self.choice.options)
        if isinstance(options[0], Wager):
            return self._wagers(options)
        if self.picks_one_card:
            faces = [(option, self._card(option[0])) for option in sorted(options)]
        elif isinstance(self.choice, TargetChoice):
            faces = [(option, self._target(option)) for option in options]
        else:
            faces = [(option, with_cards(self.label(option))) for option in options]
        return [Button(f"option-{n}", html, str(n), option) for n, (option, html) in enumerate(faces, 1)]

    def _wagers(self, wagers: list[Wager]) -> list[Button]:
        """From folding to the largest raise. A value is the action, and its size too where there are two."""
        if self.sizing:
            wagers = [wager for wager in wagers if not wager.action.aggressive]
        actions = [wager.action for wager in wagers]
        return [
            Button(
                wager.action if actions.count(wager.action) == 1 else f"{wager.action}-{wager.total}",
                with_cards(self.label(wager)),
                _KEYS.get(wager.action, "r"),
                wager,
            )
            for wager in sorted(wagers, key=lambda wager: wager.action is not Action.FOLD)
        ]

    def _card(self, place: int) -> SafeString:
        card, own = self.seen.cards[place], self.seen.own
        wild = card in self.seen.variant.wild_cards(self.seen.table, own)
        return SafeString(card_html(Seen(None, up=False) if card is HIDDEN else Seen(card, card in own.up, wild)))

    def _target(self, target: Target) -> SafeString:
        if target.seat is None:
            return with_cards(self.label(target))
        card = SafeString(card_html(Seen(target.card, up=target.card is not None)))
        return format_html("{}<small>{}</small>", card, self.names[target.seat])

    def answer(self, data: QueryDict) -> Any:
        """Raises InputError, with a message for the visitor, unless the form holds one legal answer."""
        value = data.get("choice", "")
        if value == AUTO:
            return Coach(self.names).advise(self.choice, self.seen).answer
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
        if len(ticked) != len(self.choice.least):
            raise IllegalAnswer(f"You ticked {counted(len(ticked), 'card')}. {self.choice.prompt}")
        return self.choice.checked([places.get(place) for place in ticked])


def refusal(value: str, prompt: str) -> IllegalAnswer:
    return IllegalAnswer(f"{quoted(value)} is not one of your choices now. {prompt}" if value else prompt)

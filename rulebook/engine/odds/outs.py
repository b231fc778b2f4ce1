"""With one card to come, the cards that would put a seat in front if nobody else improved."""

from random import Random
from typing import NamedTuple

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.rules.hand_in_progress import HandWon, Misdeal
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Dealt, Shared, Triggered
from rulebook.engine.table.table import SeatCards

from .playing_out_by_steps import play_out, resumed
from .position import Position
from .which_hands_have_odds import why_not


class Out(NamedTuple):
    card: Card
    kind: str  # of the hand that it makes, as `kind_of_hand` gives it
    ties: bool  # it only draws level


class Outs(NamedTuple):
    """One seat's, for one share. Where another hand has unseen cards, they are the cards that improve this one."""

    seat: int
    share: Share
    leads: bool  # it would win the share alone as the cards lie, so it has no outs
    cards: tuple[Out, ...]  # the best first
    unsettled: tuple[Card, ...]  # cards that would set something off, and so may or may not be outs


def outs(position: Position) -> list[Outs]:
    """For each share, and each seat whose cards are known and who has one to come. Empty if anyone has more."""
    last_cards = {} if why_not(position) else _last_cards(position)
    seats = position.table.seats
    known = (seat for seat in last_cards if HIDDEN not in seats[seat].cards + position.table.shared)
    return [each for seat in known for each in _outs_of(position, seat, last_cards[seat])]


def _last_cards(position: Position) -> dict[int, bool | None]:
    """Whether each seat's last card comes up, or None where a shared one stands in for it."""
    moves = [planned.step.moves for planned in position.steps_left]
    to_all = sum(each.dealt + each.shared for each in moves)
    to_come = {seat: sum(position.owed[seat]) + to_all for seat in position.live}
    if max(to_come.values()) != 1 or any(each.marker or each.joker for each in moves):
        return {}
    if any(isinstance(event, Shared) for event in play_out(position, Random(0))[0].events):
        return dict.fromkeys(position.live)
    up = any(each.up for each in moves)
    return {seat: up or bool(position.owed[seat].up) for seat, count in to_come.items() if count}


def _outs_of(position: Position, seat: int, up: bool | None) -> list[Outs]:
    variant = position.variant
    now = settle(variant, resumed(position, Random(0)).table)
    after = {card: _after(position, seat, card, up) for card in reversed(position.unseen)}
    unsettled = tuple(card for card, showdown in after.items() if showdown is None)
    result = []
    for share in variant.shares:
        leads = position.all_known and now.winners[share.name] == (seat,)
        found = [
            (showdown.scores[share.name][seat], Out(card, kind_of_hand(variant, share, showdown.holdings[seat]), ties))
            for card, showdown in after.items()
            if showdown and not leads and (ties := _helps(position, share, seat, now, showdown)) is not None
        ]
        cards = tuple(out for _, out in sorted(found, key=lambda each: -each[0]))
        result.append(Outs(seat, share, leads, cards, () if leads else unsettled))
    return result


def _after(position: Position, seat: int, card: Card, up: bool | None) -> Showdown | None:
    """The showdown if just this card came, or None if it would set something off."""
    game = resumed(position, Random(0))
    game.place = len(position.variant.plan) - 1
    try:
        if up is None:
            game.emit(Shared(game.rule, card, planned=False))
        else:
            # The unseen cards were drawn at random, and this one must not be in two hands.
            for other in game.table.seats:
                other.cards = [held for held in other.cards if held is not card]
            game.give(game.rule, seat, up, card)
    except (HandWon, Misdeal):
        return None
    if any(isinstance(event, Triggered | Dealt) for event in game.events[1:]):
        return None
    return settle(position.variant, game.table)


def _helps(position: Position, share: Share, seat: int, now: Showdown, after: Showdown) -> bool | None:
    """None if the card is no out, and otherwise whether it only ties."""
    if position.all_known:
        winners = after.winners[share.name]
        gains = seat in winners and (seat not in now.winners[share.name] or len(winners) < len(now.winners[share.name]))
        return len(winners) > 1 if gains else None
    before, score = now.scores[share.name].get(seat), after.scores[share.name].get(seat)
    if score is None or (before is not None and score <= before):
        return None
    kinds = [kind_of_hand(position.variant, share, showdown.holdings[seat]) for showdown in (now, after)]
    return False if before is None or not kinds[1] or kinds[0] != kinds[1] else None


def kind_of_hand(variant: Variant, share: Share, held: SeatCards) -> str:
    """Such as "a flush" or "a seven low". It is empty where a share's hands have no kinds."""
    if share.trumped_by and share.trumps(held):
        return share.trumped_by.words
    grade = share.grade(share.read(variant, held))
    return "" if grade is None else share.grade_name(grade)

"""What everyone buys in for, and a sitting's next hand, with its stacks and rebuys."""

from django.utils import timezone

from rulebook.engine.table.stakes import Stakes
from trainer.models.hands import Hand
from trainer.progress.current_learner import locked_learner

from .position_in_a_hand import SeatPosition
from .resume_and_run_bots import play_on

BIG_BETS_BOUGHT = 50


def buy_in(stakes: Stakes) -> int:
    return BIG_BETS_BOUGHT * stakes.big


def next_hand(last: Hand, position: SeatPosition, cookie: str) -> Hand:
    """The deal moves one seat left. If the sitting has already gone on, this is its latest hand."""
    if (latest := last.latest()) is not last:
        return latest
    hand = _following(last, position)
    play_on(hand)
    with locked_learner(cookie) as hand.learner:
        if not last.learner_id:  # it ended before the visitor had a choice
            last.learner = hand.learner
            last.store_once()
        return hand if hand.store_once() else last.latest()


def _following(last: Hand, position: SeatPosition) -> Hand:
    """Whoever has less than a big bet buys in again first."""
    stakes = position.variant.house.stakes
    first, *others = (seat.stack for seat in position.table.seats)
    stacks, seat = [*others, first], (last.seat - 1) % len(last.stacks)
    rebuys = [index for index, stack in enumerate(stacks) if stack < stakes.big]
    return Hand(
        key=Hand.new_key(),
        sitting=last.sitting,
        number=last.number + 1,
        started_at=timezone.now(),
        variant=last.variant,
        game_file=last.game_file,
        rules=last.rules,
        opponents=last.opponents,
        coached=last.coached,
        seat=seat,
        stacks=[stack + buy_in(stakes) if index in rebuys else stack for index, stack in enumerate(stacks)],
        pot=last.pot + sum(last.stacks) - sum(stacks),  # whatever nobody took home: it rides, or was owed
        rebuys=rebuys,
        bought=last.bought + (buy_in(stakes) if seat in rebuys else 0),
    )

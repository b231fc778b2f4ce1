"""Deals a sitting's hands, and stores each tap exactly once."""

import secrets
from copy import copy
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from rulebook.engine.table.stakes import Stakes
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from trainer.models.hands import GameFile, Hand
from trainer.progress import find_and_lock_learner

from .hand_from_your_seat import SeatPosition
from .resume_and_run_bots import decision_in, play_on
from .stored_rules_and_shuffles import answer_as_json

BIG_BETS_BOUGHT = 50

_CHANGED_BY_A_TAP = ("answers", "choices", "taps", "since", "turned", "shuffles", "net", "played_at")


class Stale(Exception):
    """Another tap got there first."""


def buy_in(stakes: Stakes) -> int:
    return BIG_BETS_BOUGHT * stakes.big


def new_key() -> str:
    return secrets.token_hex(10)


def latest_hands(request: HttpRequest) -> QuerySet[Hand]:
    """The last hand of each of the visitor's sittings, from the one played most lately."""
    if not (key := visitors.device_key(request)):
        return Hand.objects.none()
    later = Hand.objects.filter(sitting=OuterRef("sitting"), number__gt=OuterRef("number"))
    own = Hand.objects.filter(learner__visitor__devices__key=key, original=None, game_file__isnull=False)
    return own.exclude(Exists(later)).order_by("-played_at")


def _store_once(hand: Hand) -> bool:
    try:
        with transaction.atomic():
            if file := hand.game_file:  # locked, so that it is not dropped as unused meanwhile
                GameFile.objects.select_for_update().get_or_create(pk=file.pk, defaults={"text": file.text})
            hand.save(force_insert=True)
    except IntegrityError:  # another tap stored it first
        return False
    return True


def tap(before: Hand, position: SeatPosition, answer: Any, cookie: str) -> tuple[Hand, SeatPosition]:
    """Answers the choice, or turns a card. The bots think before anything is locked. Raises Stale."""
    hand = copy(before)
    hand.taps, hand.since, hand.turned = before.taps + 1, position.cut, position.cut + position.turning
    hand.answers, hand.choices = before.answers.copy(), before.choices.copy()
    hand.played_at = timezone.now()
    if position.paused:
        hand.choices.append(len(hand.answers))
        hand.answers.append(answer_as_json(answer))
    after = play_on(hand)
    changes = {field: getattr(hand, field) for field in _CHANGED_BY_A_TAP}
    with queued_write():
        hand.learner = find_and_lock_learner.lock(cookie)
        as_it_was = Hand.objects.filter(pk=hand.pk, taps=before.taps)
        if not (as_it_was.update(**changes) if before.learner_id else _store_once(hand)):
            raise Stale
    return hand, after


def later_hands(hand: Hand) -> QuerySet[Hand]:
    """Those that have followed it at its sitting, the latest first."""
    return Hand.objects.filter(sitting=hand.sitting, number__gt=hand.number).order_by("-number")


def next_hand(last: Hand, position: SeatPosition, cookie: str) -> Hand:
    """The deal moves one seat left. If the sitting has already gone on, this is its latest hand."""
    later = later_hands(last)
    if latest := later.first():
        return latest
    hand = _following(last, position)
    play_on(hand)
    with queued_write():
        hand.learner = find_and_lock_learner.lock(cookie)
        if not last.learner_id:  # it ended before the visitor had a choice
            last.learner = hand.learner
            _store_once(last)
        return hand if _store_once(hand) else later[0]


def _following(last: Hand, position: SeatPosition) -> Hand:
    """Whoever has less than a big bet buys in again first."""
    key, stakes = new_key(), position.variant.house.stakes
    first, *others = (seat.stack for seat in position.table.seats)
    stacks, seat = [*others, first], (last.seat - 1) % len(last.stacks)
    rebuys = [index for index, stack in enumerate(stacks) if stack < stakes.big]
    return Hand(
        key=key,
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


def another_line(source: Hand, number: int, cookie: str) -> Hand:
    """A copy of a finished hand, stopped at one of the visitor's choices. It counts for nothing."""
    line = copy(source)
    line.key = line.sitting = new_key()
    line.original_id, line.started_at, line.signed = source.original_id or source.key, timezone.now(), ""
    line.answers, line.choices = source.answers[: source.choices[number]], source.choices[:number]
    line.since = line.turned = len(decision_in(source, number).then.events)
    line.taps, line.net, line.review, line.old_review = 0, None, None, None
    play_on(line)
    with queued_write():
        line.learner = find_and_lock_learner.lock(cookie)
        _store_once(line)
    return line

"""Works out what an export would add, and then stores it in short transactions, so that nobody waits behind it."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.http import HttpRequest

from rulebook.engine.errors import InputError
from rulebook.library import merge_two_tables, table_and_cookie, visitors
from rulebook.library.merge_two_tables import TableContents
from rulebook.library.models import SavedGame, Visitor
from rulebook.web.heavy_work_gate import Busy
from trainer.models.attempts import Attempt, Sprint
from trainer.models.hands import Hand, Mistake
from trainer.models.learners import Learner
from trainer.models.replays import KeptHand
from trainer.progress.current_learner import locked_learner
from trainer.progress.running_totals import tally_of
from trainer.replay.uploads_and_kept_hands import MOST_KEPT

from .. import skip_duplicates
from ..export_format_and_limits import Export, ExportedAttempt, ExportedHand
from .answers_and_misses import attempts_in
from .damaged_files import checking
from .hands_and_their_links import Played, hands_in, kept_hands_in
from .saved_games_and_their_links import games_in

BATCH = 250
PAUSE = 0.03  # seconds between batches, for a writer that waits to get its turn

_T = TypeVar("_T")


class Additions:
    """What an export would add, checked and not yet saved. Raises InputError."""

    def __init__(self, export: Export, request: HttpRequest) -> None:
        cookie = visitors.ensure_cookie(request)
        own = Visitor.objects.filter(devices__key=visitors.hashed(cookie))
        self.games = games = games_in(export.saved_games, SavedGame.objects.filter(visitor__in=own))
        kept = KeptHand.objects.filter(visitor__in=own)
        self.kept_hands, self.left_out = kept_hands_in(export.kept_hands, kept, games)
        self.table = TableContents.model_validate(games.renamed(export.table.model_dump(mode="json")))
        named: list[ExportedAttempt | ExportedHand] = [*export.attempts, *export.hands]
        for row in named:
            row.variant, row.rules = games.renamed(row.variant), games.renamed(row.rules)
        self.attempts = attempts_in(export.attempts, Attempt.objects.filter(learner__visitor__in=own))
        self.sprints = export.sprints
        self.hands = hands_in(export, Hand.objects.filter(learner__visitor__in=own), cookie)


def store(new: Additions, request: HttpRequest) -> None:
    """Whatever can be refused comes first, in one transaction. If the rest is cut off, importing again ends it."""
    with table_and_cookie.changing(request) as table:
        _store_games(new.games.rows, table.visitor)
        _store_kept_hands(new.kept_hands, table.visitor)
        with checking("The table"):
            merge_two_tables.merge(table, new.table)
    if not (new.attempts or new.sprints or new.hands):
        return
    cookie = visitors.cookie_of(request)
    with locked_learner(cookie) as learner:
        sprints, _ = skip_duplicates.split(new.sprints, learner.sprints.all(), skip_duplicates.SPRINT)
        Sprint.objects.bulk_create(Sprint(**dict(sprint), learner=learner, stopped=True) for sprint in sprints)
    for hands in _batches(new.hands):
        with locked_learner(cookie) as learner:
            _store_hands(hands, learner)
    for attempts in _batches(new.attempts):
        with locked_learner(cookie) as learner:
            for attempt in attempts:
                attempt.learner = learner
            Attempt.objects.bulk_create(attempts, ignore_conflicts=True)
            learner.tally = None
            learner.save(update_fields=["tally"])
    tally_of(learner)


def _batches(rows: Sequence[_T]) -> Iterator[Sequence[_T]]:
    for start in range(0, len(rows), BATCH):
        if start:
            time.sleep(PAUSE)
        yield rows[start : start + BATCH]


def _store_games(rows: Sequence[SavedGame], visitor: Visitor) -> None:
    if SavedGame.objects.filter(slug__in=[row.slug for row in rows]).exists():
        raise Busy  # another import has just stored one of them
    for row in rows:
        row.visitor = visitor
    SavedGame.objects.bulk_create(rows)


def _store_kept_hands(rows: Sequence[KeptHand], visitor: Visitor) -> None:
    held = set(visitor.kept_hands.values_list("phh", flat=True))
    new = [row for row in rows if row.phh not in held]
    if new and len(held) + len(new) > MOST_KEPT:
        raise InputError(f"With those here, that is more than the limit of {MOST_KEPT:,} kept hands.")
    for row in new:
        row.visitor = visitor
    KeptHand.objects.bulk_create(new)


def _store_hands(played: Sequence[Played], learner: Learner) -> None:
    """All at once, since other people's answers wait meanwhile."""
    held = set(Hand.objects.filter(pk__in=[hand.pk for hand, _ in played]).values_list("pk", flat=True))
    new = [(hand, mistakes) for hand, mistakes in played if hand.pk not in held]
    for file in {hand.game_file for hand, _ in new if hand.game_file}:
        file.store()
    for hand, _ in new:
        hand.learner = learner
    Hand.objects.bulk_create(hand for hand, _ in new)
    Mistake.objects.bulk_create(mistake for _, mistakes in new for mistake in mistakes)

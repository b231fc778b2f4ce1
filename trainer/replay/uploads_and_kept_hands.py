"""Holds an upload for an hour, and keeps the hands that a visitor chooses."""

from datetime import timedelta
from typing import Any

from django.db.models import Sum
from django.utils import timezone

from rulebook.engine.cards.card import shown
from rulebook.engine.errors import InputError
from rulebook.engine.histories.parsed_history import OtherGame
from rulebook.engine.histories.replay_and_infer_rules import Replay
from rulebook.engine.histories.split_file_into_hands import replay_hand, split_hands
from rulebook.engine.histories.write_phh import rewrite_phh
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.table.events import Dealt
from rulebook.library import visitors
from rulebook.library.database_busy_or_down import queued_write
from rulebook.library.game_by_slug import variants
from trainer.models.replays import HeldHand, KeptHand, Upload, delete_expired_uploads
from trainer.play.hand_from_url import result_told

HOLD = timedelta(hours=1)
MOST_UPLOADS = 10  # of one visitor's at once: another ends the hold on their oldest
MOST_HELD_IN_ALL = 300_000_000  # characters
MOST_KEPT = 1000  # by one visitor


def summary_of(replay: Replay, seat: int) -> dict[str, Any]:
    """A hand's row in a list. It names nobody. `net` is in smallest chips, if the hand was paid out."""
    record = replay.record
    money, net = record.variant.money, None
    if isinstance(record, PlayedHand):
        net = record.table.seats[seat].stack - record.setup.stacks[seat]
    dealt = [event for event in record.events if isinstance(event, Dealt) and event.seat == seat]
    return {
        "game": record.variant.name,
        "limits": record.variant.house.limits,
        "cards": "" if record.variant.no_peek else shown(event.card for event in dealt[:3]),
        "pot": money.told(replay.pot),
        "result": "The history stops before the end." if net is None else result_told(net, money),
        "net": net,
    }


def listed_hands(text: str, you: str) -> tuple[list[HeldHand], int]:
    """Unsaved rows, and how many hands were skipped. Raises InputError if no hand can be opened."""
    games, rows, skipped = variants(), [], []
    for number, passage in enumerate(split_hands(text), 1):
        row = HeldHand(number=number, line=passage.line)
        try:
            replay = replay_hand(passage, games)
            row.summary = summary_of(replay, replay.seat_of(you))
            row.text, row.pot = passage.text, float(replay.pot * replay.record.variant.money.unit)
        except OtherGame as other:
            skipped.append(str(other))
            continue
        except InputError as error:
            row.fault = str(error)
        rows.append(row)
    if not any(row.summary for row in rows):
        count, first = len(rows) + len(skipped), rows[0].fault if rows else skipped[0]
        raise InputError(first if count == 1 else f"None of these {count:,} hands can be replayed. {first}")
    return rows, len(skipped)


def hold(cookie: str, rows: list[HeldHand], skipped: int, you: str) -> Upload:
    delete_expired_uploads()
    size = sum(len(row.text) + len(row.fault) for row in rows)
    if size + Upload.objects.aggregate(held=Sum("size", default=0))["held"] > MOST_HELD_IN_ALL:
        raise InputError("This server is holding as many histories as it can. Try again within the hour.")
    with queued_write():
        visitor = visitors.lock(cookie)
        upload = visitor.uploads.create(expires_at=timezone.now() + HOLD, size=size, you=you, skipped=skipped)
        for row in rows:
            row.upload = upload
        HeldHand.objects.bulk_create(rows)
        for oldest in visitor.uploads.order_by("-expires_at")[MOST_UPLOADS:]:
            erase(oldest)
    return upload


@queued_write()
def keep_hand(cookie: str, replay: Replay, seat: int) -> KeptHand:
    """The same hand is kept once, so a double tap is harmless."""
    kept, phh = visitors.lock(cookie).kept_hands, rewrite_phh(replay, seat)
    if same := kept.filter(phh=phh).first():
        return same
    if kept.count() >= MOST_KEPT:
        raise InputError(f"You have kept {MOST_KEPT:,} hands, which is the limit. Delete one to make room.")
    return kept.create(phh=phh, summary=summary_of(replay, seat))


def erase(row: Upload | KeptHand) -> None:
    row.delete()
    visitors.erased.send(type(row))

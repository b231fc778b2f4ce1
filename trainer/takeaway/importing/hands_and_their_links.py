"""An export's hands, against bots and from elsewhere. Each is dealt again before it is believed."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from pydantic import BaseModel, TypeAdapter

from rulebook.engine.errors import InputError
from rulebook.engine.explain.coach.mistake_kinds import Leak
from rulebook.engine.histories.parsed_history import SLUGS
from rulebook.engine.histories.split_file_into_hands import replay_first
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.library import visitors
from rulebook.library.game_by_slug import variants
from rulebook.library.saved_games import game_in
from trainer.models.hands import GameFile, Hand, Mistake
from trainer.models.replays import KeptHand
from trainer.play.grading_and_saving_reviews import adopt_review
from trainer.play.resume_and_run_bots import BOTS, Lost, decisions_in, position_of
from trainer.replay.uploads_and_kept_hands import summary_of

from .. import skip_duplicates
from ..export_format_and_limits import Export, ExportedFile, ExportedHand, ExportedKeptHand
from .damaged_files import checking
from .saved_games_and_their_links import ImportedGames, sound_game

MOST_WORK = 1_500_000  # answers replayed: a hand is dealt again for each of the visitor's choices

_GAME_OF_PHH = re.compile(r'^variant = "(.*)"$', re.M)


class _OldRemark(BaseModel, strict=True):
    """One choice, in a review from before they were graded."""

    street: str
    chose: str
    agrees: bool
    mistake: str | None
    verdict: str
    action: str
    reason: str
    assumes: str = ""
    cards: list[str] = []
    cut: int = 0
    timid: bool = False


_OLD_REVIEW = TypeAdapter(list[_OldRemark])

Played = tuple[Hand, list[Mistake]]


def hands_in(export: Export, own: QuerySet[Hand], cookie: str) -> list[Played]:
    """The new ones, unsaved. A hand gets a new address, and the same one if a double tap imports it twice at once."""
    numbers = {id(hand): number for number, hand in enumerate(export.hands, 1)}
    new, known = skip_duplicates.split(export.hands, own, skip_duplicates.HAND)
    if sum(len(hand.answers) * (len(hand.choices) + 1) for hand in new) > MOST_WORK:
        raise InputError("That file’s hands are too many, or too long, to be checked.")
    files, played = _files(export.game_files, {hand.game_file for hand in new}), []
    alike = Counter(skip_duplicates.identity(hand, skip_duplicates.HAND) for hand in known)
    for hand in new:
        alike[identity := skip_duplicates.identity(hand, skip_duplicates.HAND)] += 1
        key = visitors.keyed_hash("imported hand", f"{cookie} {identity} {alike[identity]}")
        with checking(f"Hand {numbers[id(hand)]:,}"):
            played.append(_checked(hand, key[:20], files[hand.game_file] if hand.game_file else None))
    return played


def _files(given: Sequence[ExportedFile], wanted: set[str | None]) -> dict[str, GameFile]:
    """By the export's name for each. One that this server holds already needs no checks."""
    files = {}
    for number, file in enumerate(given, 1):
        if file.digest in wanted:
            files[file.digest] = row = GameFile.of(file.text)
            if not GameFile.objects.filter(pk=row.pk).exists():
                with checking(f"Game file {number}"):
                    sound_game(file.text)
    return files


def _checked(given: ExportedHand, key: str, file: GameFile | None) -> Played:
    fields = given.model_dump(exclude={"review", "game_file"})
    hand = Hand(**fields, key=key, sitting=key, played_at=given.started_at, game_file=file)
    hand.bought = hand.bought or hand.stacks[hand.seat]
    read_kept_house(hand.rules, {})
    if hand.opponents not in BOTS:
        raise ValueError
    try:
        if file and not _ends_as_told(hand):
            raise ValueError
    except Lost:  # as it was where it came from, if the rules have changed since it was played
        hand.game_file = None
    if given.review and "verdict" in given.review[0]:
        return hand, _adopt_old_review(hand, given.review)
    if given.review is not None and hand.game_file:
        return hand, adopt_review(hand, given.review)
    hand.old_review = None if given.review is None else []
    return hand, []


def _ends_as_told(hand: Hand) -> bool:
    position = position_of(hand)
    return (
        bool(position.played)
        and position.table.seats[hand.seat].stack - hand.stacks[hand.seat] == hand.net
        and all(decision.then.choice.seat == hand.seat for decision in decisions_in(hand))
    )


def _adopt_old_review(hand: Hand, review: list[dict[str, Any]]) -> list[Mistake]:
    remarks = _OLD_REVIEW.validate_python(review)
    hand.old_review = _OLD_REVIEW.dump_python(remarks, exclude_unset=True)
    leaks = [(place, remark.mistake) for place, remark in enumerate(remarks) if remark.mistake in tuple(Leak)]
    return [Mistake(hand=hand, choice=place, key=str(leak)) for place, leak in leaks]


def kept_hands_in(
    given: Sequence[ExportedKeptHand], own: QuerySet[KeptHand], games: ImportedGames
) -> tuple[list[KeptHand], int]:
    """The new ones, unsaved, and how many are of games that this server lacks."""
    held, rows, lacking = set(own.values_list("phh", flat=True)), [], 0
    arriving = {row.slug: game_in(row) for row in games.rows}
    for number, kept in enumerate(given, 1):
        if (phh := games.renamed(kept.phh)) in held:
            continue
        held.add(phh)
        with checking(f"Kept hand {number:,}"):
            slug = SLUGS.get(code := _GAME_OF_PHH.findall(phh)[0], code)
            if game := arriving.get(slug) or variants().get(slug):
                replay = replay_first(phh, {slug: game})
                rows.append(KeptHand(kept_at=kept.kept_at, phh=phh, summary=summary_of(replay, replay.seat_of())))
            else:
                lacking += 1
    return rows, lacking

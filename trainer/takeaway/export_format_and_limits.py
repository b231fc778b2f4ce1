"""What an export holds, with the limits on each value. A field that earlier exports lack has a default."""

from datetime import UTC, date, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import AwareDatetime, BaseModel, Field, StrictBool, model_validator

from rulebook.builder.game_size_limits import MAX_BYTES
from rulebook.engine.histories.split_file_into_hands import MAX_HAND
from rulebook.library.merge_two_tables import TableContents
from rulebook.library.saved_games import ADDRESS
from rulebook.library.table_and_lineup_limits import MAX_RULES
from trainer.replay.uploads_and_kept_hands import MOST_KEPT

FORMAT = 1
LARGEST_EXPORT = 80_000_000  # bytes
MOST_ATTEMPTS = 100_000
MOST_SPRINTS = 10_000
MOST_HANDS = 5_000
MOST_GAMES = 300
MOST_CHIPS = 10**13

_SLUG = r"^[-a-zA-Z0-9_]+$"

_Moment = Annotated[AwareDatetime, Field(ge=datetime(2000, 1, 1, tzinfo=UTC), le=datetime(2200, 1, 1, tzinfo=UTC))]
_Day = Annotated[date, Field(ge=date(2000, 1, 1), le=date(2200, 1, 1))]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Chips = Annotated[int, Field(ge=0, le=MOST_CHIPS)]
_Level = Annotated[int, Field(ge=1, le=3)]
_Seat = Annotated[int, Field(ge=0, le=7)]
_Words = Annotated[str, Field(max_length=200)]
_Text = Annotated[str, Field(max_length=5_000)]
_Slug = Annotated[str, Field(pattern=_SLUG, max_length=60)]
_Rules = Annotated[dict[_Words, _Words], Field(max_length=MAX_RULES)]
_File = Annotated[str, Field(max_length=2 * MAX_BYTES)]


class ExportedAttempt(BaseModel):
    answered_at: _Moment
    utc_offset: Annotated[int, Field(ge=-24 * 60, le=24 * 60)] = 0
    variant: _Slug
    drill: Annotated[str, Field(pattern=_SLUG, max_length=16)]
    skill: Annotated[str, Field(pattern=r"^[-a-zA-Z0-9_]*$", max_length=32)] = ""
    level: _Level = 2
    rules: _Rules = {}
    question: dict[str, Any]
    answer: Annotated[dict[_Words, Annotated[list[_Words], Field(max_length=60)]], Field(max_length=20)]
    answer_text: _Text = ""
    right: StrictBool
    milliseconds: _Count | None = None
    put_right_on: _Day | None = None
    token: Annotated[str, Field(pattern=_SLUG, max_length=32)] | None = None
    target: Annotated[int, Field(ge=0, le=3600)] | None = None
    run: Annotated[str, Field(max_length=80)] = ""


class ExportedSprint(BaseModel):
    started_at: _Moment
    level: _Level
    answered: Annotated[int, Field(ge=0, le=100_000)]
    score: Annotated[int, Field(ge=0, le=100_000)]
    kind: _Text = ""


class ExportedHand(BaseModel):
    """A finished one. Without its game's file, it is only a result and a review."""

    started_at: _Moment
    variant: Annotated[str, Field(pattern=_SLUG, max_length=80)]
    rules: _Rules = {}
    opponents: Annotated[str, Field(max_length=8)]
    number: _Count
    seat: _Seat
    stacks: Annotated[list[_Chips], Field(min_length=2, max_length=8)]
    net: Annotated[int, Field(ge=-MOST_CHIPS, le=MOST_CHIPS)]
    review: Annotated[list[dict[str, Any]], Field(max_length=500)] | None = None
    game_file: _Words | None = None
    coached: bool = False
    pot: Annotated[int, Field(ge=-MOST_CHIPS, le=MOST_CHIPS)] = 0
    rebuys: Annotated[list[_Seat], Field(max_length=8)] = []
    bought: _Chips = 0
    shuffles: Annotated[list[_Words], Field(max_length=100)] = []
    answers: Annotated[list[Any], Field(max_length=2_000)] = []
    choices: Annotated[list[_Count], Field(max_length=500)] = []

    @model_validator(mode="after")
    def _is_seated(self) -> Self:
        if max([self.seat, *self.rebuys]) >= len(self.stacks):
            raise ValueError("it names a seat that its table lacks")
        return self


class ExportedFile(BaseModel):
    digest: _Words
    text: _File


class ExportedGame(BaseModel):
    slug: Annotated[str, Field(pattern=f"^{ADDRESS.pattern}$")]
    saved_at: _Moment
    source: _File
    whole: _File
    written_rules: Annotated[list[_Text], Field(max_length=100)] = []


class ExportedKeptHand(BaseModel):
    kept_at: _Moment
    phh: Annotated[str, Field(max_length=MAX_HAND)]


class Export(BaseModel, extra="forbid"):
    """A list that it does not know is refused, since importing the rest would drop it in silence."""

    format: Literal[1]
    table: TableContents = TableContents()
    saved_games: Annotated[list[ExportedGame], Field(max_length=MOST_GAMES, fail_fast=True)] = []
    attempts: Annotated[list[ExportedAttempt], Field(max_length=MOST_ATTEMPTS, fail_fast=True)]
    sprints: Annotated[list[ExportedSprint], Field(max_length=MOST_SPRINTS, fail_fast=True)]
    hands: Annotated[list[ExportedHand], Field(max_length=MOST_HANDS, fail_fast=True)] = []
    game_files: Annotated[list[ExportedFile], Field(max_length=MOST_GAMES, fail_fast=True)] = []
    kept_hands: Annotated[list[ExportedKeptHand], Field(max_length=MOST_KEPT, fail_fast=True)] = []

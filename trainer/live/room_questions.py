"""Deals a room's questions, and reads them back with no dealing."""

from random import Random
from typing import Any

from django.urls import reverse

from rulebook.engine.table.house_rule_switches import House
from rulebook.library.game_by_slug import games_named
from rulebook.library.house_rules_storage import read_stored
from rulebook.web.rules_from_link_or_table import spelt_out
from trainer.drills.question import Question
from trainer.models.attempts import Attempt
from trainer.models.rooms import Room
from trainer.practice.chosen_options import Scope
from trainer.practice.question_and_verdict_screen import Onward, Screen
from trainer.practice.quiz_by_link import quiz_questions
from trainer.progress import display_names
from trainer.progress.save_answer import question_fields
from trainer.progress.stored_miss import kept_miss, read_miss


def deal(scope: Scope, house: House, rng: Random) -> list[dict[str, Any]]:
    """Each RoomQuestion's `attempt`."""
    return [
        question_fields(ref)
        | {"question": kept_miss(ref.question, ref.question.right_answer, ref.variant.name, ref.small_print)}
        for ref in quiz_questions(scope, house, rng)
    ]


def shared_fields(room: Room, number: int) -> dict[str, Any]:
    fields: dict[str, Any] = room.questions.get(number=number).attempt
    return fields


def question_in(fields: dict[str, Any]) -> Question:
    return read_miss(Attempt(**fields, answer={})).question


def screen_of(room: Room, number: int) -> Screen:
    """It names neither the question's token nor its skill."""
    blank = Attempt(**shared_fields(room, number), answer={})
    stored, house = read_miss(blank), read_stored(blank.rules, [blank.variant])
    return Screen(
        question=stored.question,
        game=stored.game,
        title=display_names.of_drill(blank.drill),
        action=reverse("live-answer", args=[room.token, room.step]),
        onward=Onward(""),
        variant=next((game.under(house) for game in games_named([blank.variant])), None),
        small_print=stored.small_print,
        rules_query=spelt_out(house),
        where=f"Question {number} of {room.length}",
        scores=False,
        own_page=False,
    )

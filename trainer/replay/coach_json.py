"""The coach's word on a hand history, for a program."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from rulebook.engine.explain.coach import Advice, assess
from rulebook.engine.histories.parsed_history import MAX_NAME, HistoryError
from rulebook.engine.histories.replay_and_infer_rules import Decision
from rulebook.engine.histories.split_file_into_hands import replay_first
from rulebook.engine.words import Names
from rulebook.library.game_by_slug import variants
from rulebook.web.heavy_work_gate import heavy
from rulebook.web.url_parameter_fields import cleaned

from ..play.choice_form import Controls
from ..play.coach_effort_and_cache import effort_for

MOST_TURNS = 60


class _HistoryForm(forms.Form):
    history = forms.CharField(
        strip=False,  # a blank first line still counts, when a message names a line
        error_messages={"required": "Send a hand history in the form field “history”."},
    )
    you = forms.CharField(required=False, max_length=MAX_NAME)


@csrf_exempt  # it stores nothing
@require_POST
@heavy
def coach_json(request: HttpRequest) -> HttpResponse:
    asked = cleaned(_HistoryForm(request.POST))
    replay = replay_first(asked["history"], variants())
    seat, names = replay.seat_of(asked["you"]), replay.history.names
    if replay.asked.count(seat) > MOST_TURNS:
        raise HistoryError(replay.history.line, f"{names[seat]} has more than the limit of {MOST_TURNS} turns.")
    turns = list(replay.turns(seat))
    effort = effort_for(len(turns))
    reply = {
        "variant": replay.record.variant.slug,
        "you": names[seat],
        "paid": [names[winner] for winner in sorted(replay.won)],
        "choices": [_choice(turn, names, effort) for turn in turns],
        "unread_lines": replay.history.unread,
    }
    return JsonResponse(reply, json_dumps_params={"ensure_ascii": False})


def _choice(turn: Decision, names: Names, effort: float) -> dict[str, Any]:
    then, made = turn
    assessment = assess(then.choice, then.seen, made, effort=effort)
    advice, controls = Advice(then.choice, then.seen, names, assessment), Controls(then, names)
    options: dict[str, Any] = {}
    for option in assessment.options:
        options.setdefault(controls.value(option.answer), {"cost": option.cost, "grade": option.grade})
    return {
        "street": then.table.street,
        "made": None if made is None else controls.value(made),
        "best": controls.value(advice.answer),
        "reason": advice.reason,
        "cards": [card.code for card in sorted(advice.cards)],
        "close": assessment.runner_up is not None,
        "leak": assessment.leak,
        "options": options,
    }

"""A ten-question quiz: its page, its printed sheet and its answer key."""

from collections import defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.library.game_by_slug import variants
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import house_in_url, spelt_out
from trainer.drills.drills_for_each_game import DRILLS, drills_of

from .. import printed_quiz
from ..chosen_options import USUAL_DRILLS, first_games
from ..current_learner import Visit
from ..quiz_by_link import QuizMode, quiz_scope
from .go_to_next_question import deals


class _QuizRow(NamedTuple):
    game: str
    drill: str
    url: str
    marks: list[bool]  # two, if it was answered on each of two devices that were then joined


@require_safe
@deals
def new_quiz(request: HttpRequest) -> HttpResponse:
    scope, visit = quiz_scope(request.GET), Visit(request)
    offered = {drill.name for slug in first_games() for drill in drills_of(variants()[slug])}
    if not (scope.games or "games" in request.GET) and offered.issuperset(scope.drills):
        scope = replace(scope, games=first_games(), every_game=False)
    rng = Random(seed) if (seed := request.GET.get("seed")) else visit.rng  # a line-up's quiz is the same for all
    if seed and scope.level and not scope.drills:  # guests hold such links, whose hands are drawn from every drill
        scope = replace(scope, drills=USUAL_DRILLS)
    own_traps = (
        not seed or request.GET.get("traps") == "own"
    )  # a seeded link that does not ask for them keeps its hands
    return HttpResponseRedirect(QuizMode.new(scope, visit.rules.house, rng, own_traps).page_url(visit.rules.house))


@require_safe
@deals
def quiz(request: HttpRequest, code: str) -> HttpResponse:
    scope, house = quiz_scope(request.GET), house_in_url(request)
    this = QuizMode(scope, code)
    refs = this.refs(house)
    marks = defaultdict(list)
    if learner := Visit(request).learner:
        for attempt in learner.attempts.filter(token__in=[ref.token for ref in refs]).order_by("copy"):
            marks[attempt.token].append(attempt.right)
    rows = [
        _QuizRow(ref.variant.name, DRILLS[ref.drill].title, this.at(n).url_of(ref), marks.get(ref.token, []))
        for n, ref in enumerate(refs, 1)
    ]
    second_marks = [row.marks[1] for row in rows if len(row.marks) > 1]
    share, reachable = shareable(request, this.page_url(house))
    context = {
        "number": this.number,
        "scope": scope.described,
        "rows": rows,
        "answered": len(marks),
        "score": sum(first for first, *_ in marks.values()),
        "answered_twice": len(second_marks),
        "second_score": sum(second_marks),
        "resume": next((row.url for row in rows if not row.marks), ""),
        "another": link(reverse("new-quiz"), scope.fields, spelt_out(house)),
        "live": link(reverse("live"), scope.fields, spelt_out(house)),
        "sheet": this.page_url(house, "quiz-sheet"),
        "key": this.page_url(house, "quiz-key"),
        "share": share,
        "reachable": reachable,
    }
    return page(request, "practice/quiz.html", context)


@require_safe
@deals
def sheet(request: HttpRequest, code: str, key: bool = False) -> HttpResponse:
    this, house = QuizMode(quiz_scope(request.GET), code), house_in_url(request)
    items = [printed_quiz.PrintedQuestion(ref) for ref in this.refs(house)]
    context = {
        "items": items,
        "key": key,
        "cribs": [] if key else printed_quiz.cribs(items),
        "number": this.number,
        "back": this.page_url(house),
    }
    return page(request, "practice/sheet.html", context)

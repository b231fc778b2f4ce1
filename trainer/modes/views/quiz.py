"""A ten-question quiz: its page, its printed sheet and its answer key."""

from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import variants
from rulebook.engine.table.house import House
from rulebook.web.preferences import house_in_url, link, rules_for, spelt_out
from rulebook.web.responses import page, shareable
from rulebook.web.tables import drawn
from trainer.drills.tokens import Ticket
from trainer.models import Attempt
from trainer.progress import learners

from .. import quizzes
from ..practice import Practice
from .dealing import deals, quiz_url


@require_safe
@deals
def new_quiz(request: HttpRequest) -> HttpResponse:
    practice, house = Practice.read(request.GET).scope, rules_for(request).house
    return redirect(quiz_url(practice.at(of=quizzes.new_code(practice, house, Random())), house))


def _read(request: HttpRequest, code: str) -> tuple[Practice, House, tuple[Ticket, ...]]:
    practice, house = Practice.read(request.GET).scope.at(mode="quiz", of=code), house_in_url(request)
    return practice, house, quizzes.questions(practice, house)


@require_safe
@deals
def quiz(request: HttpRequest, code: str) -> HttpResponse:
    practice, house, tickets = _read(request, code)
    learner, tokens = learners.find(request), [ticket.token for ticket in tickets]
    marks = (
        dict(Attempt.objects.filter(learner=learner, token__in=tokens, copy=0).values_list("token", "right"))
        if learner
        else {}
    )
    rows = [(ticket, practice.at(n=n).url_of(ticket), marks.get(ticket.token)) for n, ticket in enumerate(tickets, 1)]
    share, reachable = shareable(request, quiz_url(practice, house))
    context = {
        "games": [variants()[slug] for slug in practice.game],
        "rows": rows,
        "answered": len(marks),
        "score": sum(marks.values()),
        "resume": next((url for _, url, mark in rows if mark is None), ""),
        "another": link("/quiz/", practice.scope.fields, spelt_out(house)),
        "sheet": quiz_url(practice, house, "sheet/"),
        "key": quiz_url(practice, house, "key/"),
        "share": share,
        "reachable": reachable,
    }
    return page(request, "modes/quiz.html", context)


@require_safe
@deals
def sheet(request: HttpRequest, code: str, key: bool = False) -> HttpResponse:
    practice, house, tickets = _read(request, code)
    items = [
        {
            "variant": ticket.variant,
            "question": (question := ticket.question),
            "table": drawn(question.view, question.lifted, money=question.money, key=ticket.token),
            "reminder": ""
            if ticket.drill in ("wild", "ruling")
            else ticket.variant.summary,  # or it could be the answer
            "switches": ticket.small_print,
            "answer": question.told(question.right_answer),
            "reasons": question.explain(question.right_answer).reasons,
        }
        for ticket in tickets
    ]
    return page(
        request, "modes/sheet.html", {"items": items, "key": key, "code": code, "back": quiz_url(practice, house)}
    )

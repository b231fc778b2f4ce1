"""The course."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.engine.table.house import STANDARD
from rulebook.web import markup
from rulebook.web.preferences import Rules, keep
from rulebook.web.responses import page
from trainer.modes.views.dealing import exercise
from trainer.modes.views.panel import Panel
from trainer.progress import learners

from . import course

PLACE_COOKIE = "lesson"


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    answered = learners.tally_of_visitor(request).lessons
    done, last_opened = course.finished(answered), request.COOKIES.get(PLACE_COOKIE, "")
    context = {
        "lessons": [(each, each in done) for each in course.lessons().values()],
        "place": course.place(answered, last_opened),
        "started": bool(answered or last_opened),
    }
    return page(request, "lessons/learn.html", context)


@require_safe
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in course.lessons():
        raise Http404("There is no such lesson.")
    this, tally = course.lessons()[slug], learners.tally_of_visitor(request)
    practice, ticket = exercise(this, tally.lessons.get(slug, 0) % len(this.exercises) + 1)
    context = Panel(ticket, practice, Rules(STANDARD, borrowed=False), streak=tally.streak).asking()
    response = page(
        request,
        "lessons/lesson.html",
        context | {"lesson": this, "text": markup.render(this.text), "count": len(course.lessons())},
    )
    keep(response, PLACE_COOKIE, slug)
    return learners.remember(request, response)

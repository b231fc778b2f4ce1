"""The course."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.library import visitors
from rulebook.library.cookies import keep
from rulebook.web import markup
from rulebook.web.responses import page
from trainer.lessons import course

from ..lesson import Lesson
from ..visit import Visit
from .first_look import opening

PLACE_COOKIE = "lesson"


def _answered(visit: Visit) -> set[str]:
    """The course can be read without the database."""
    return visit.without_database(lambda: course.answered_by(visit.learner))


def _was_coached(visit: Visit) -> bool:
    return visit.without_database(
        lambda: bool(visit.learner and visit.learner.hands.finished().filter(coached=True).exists())
    )


@require_safe
@never_cache
def contents(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    answered, last_opened = _answered(visit), request.COOKIES.get(PLACE_COOKIE, "")
    context = {
        "parts": course.parts(answered),
        "was_coached": bool(answered) and _was_coached(visit),
        "place": course.place(answered, last_opened),
        "started": bool(answered or last_opened),
    }
    return page(request, "lessons/learn.html", context)


@require_safe
@never_cache
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in course.lessons():
        raise Http404("There is no such lesson.")
    this, visit = course.lessons()[slug], Visit(request)
    mode = Lesson(slug=slug, question_number=min(this.unanswered(_answered(visit)), default=1))
    context = opening(mode.frame(mode.ref(visit), visit))
    context |= {"lesson": this, "text": markup.render(this.text), "part_title": course.PARTS[this.part]}
    response = page(request, "lessons/lesson.html", context)
    keep(response, PLACE_COOKIE, slug)
    return visitors.remember(request, response)

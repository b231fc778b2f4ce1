"""The course."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.library import visitors
from rulebook.library.cookies import keep
from rulebook.web import markdown_to_html
from rulebook.web.responses import page
from trainer.lessons import course

from ..current_learner import Visit
from ..end_of_lesson_mode import LessonMode
from ..question_and_verdict_screen import opening
from .go_to_next_question import deals

PLACE_COOKIE = "lesson"


def last_opened(visit: Visit) -> str:
    """The cookie names the learner too, if there is one, so that it counts for nothing once they are deleted."""
    slug, _, owner = visit.request.COOKIES.get(PLACE_COOKIE, "").partition(".")
    theirs = not owner or (visit.learner and owner == str(visit.learner.pk))
    return slug if theirs and slug in course.lessons() else ""


def keep_place(response: HttpResponse, slug: str, visit: Visit) -> None:
    keep(response, PLACE_COOKIE, f"{slug}.{visit.learner.pk}" if visit.learner else slug)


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
    answered, opened = _answered(visit), last_opened(visit)
    context = {
        "parts": course.parts(answered),
        "was_coached": bool(answered) and _was_coached(visit),
        "place": course.place(answered, opened),
        "started": bool(answered or opened),
    }
    return page(request, "lessons/learn.html", context)


@require_safe
@deals
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in course.lessons():
        raise Http404("There is no such lesson.")
    this, visit = course.lessons()[slug], Visit(request)
    mode = LessonMode(slug=slug, question_number=min(this.unanswered(_answered(visit)), default=1))
    context = opening(mode.screen(mode.ref(visit), visit))
    text = this.text_at(course.taught_under(visit.rules.house))
    context |= {"lesson": this, "text": markdown_to_html.render(text), "part_title": course.PARTS[this.part]}
    response = page(request, "lessons/lesson.html", context)
    keep_place(response, slug, visit)
    return visitors.remember(request, response)

"""Teach this game. Its questions are not scored, since a host may put them to one guest after another."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.engine.explain.outline.declining import PLAY, declined
from rulebook.library.game_by_slug import variant_or_404
from rulebook.web.error_pages_and_size_limits import problem
from rulebook.web.heavy_work_gate import heavy
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from rulebook.web.rules_from_link_or_table import rules_for
from trainer.drills.question import Answer, Question
from trainer.lessons.teaching import TeachingScreen, teaching_screens
from trainer.lessons.teaching.new_words import new_words
from trainer.lessons.teaching.pieces import table_texts

from ..screen import Onward, Screen
from .question_screen import asking, verdict


@require_http_methods(["GET", "HEAD", "POST"])
@heavy
def teach(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    """The address after the last screen says what to do next."""
    rules = rules_for(request)
    variant = variant_or_404(slug).under(rules.house)
    screens = teaching_screens(variant)
    if not 1 <= number <= len(screens) + 1:
        raise Http404(f"{variant.name} is taught in {len(screens)} screens.")

    def url(number: int) -> str:
        return link(reverse("teach", args=[slug, number] if number > 1 else [slug]), rules.query)

    this = screens[number - 1] if number <= len(screens) else None
    after_charts = next(each.number for each in screens if each.kind != "chart")
    context: dict[str, Any] = {
        "variant": variant,
        "teaching": this,
        "steps": [(each, url(each.number)) for each in screens],
        "back": url(number - 1) if number > 1 else link(reverse("game", args=[slug]), rules.query),
        "forward": url(number + 1),
        "skip": url(after_charts) if number < after_charts else "",
        "ends_the_rules": all(each.question for each in screens[number:]),
        "playable": not declined(variant, PLAY, "a hand to play"),
    }
    if not (this and this.question):
        return page(request, "teaching/teach.html", context)
    screen = Screen(
        this.question,
        variant.name,
        this.title,
        action=url(number),
        onward=Onward(url(number + 1), "Next", swaps=False),
        variant=variant,
        small_print=" ".join(this.question.rules),
        rules_query=rules.query,
        scores=False,
        own_page=False,
    )
    status = 200
    if request.method != "POST":
        context |= asking(screen) | {"new_words": this.new_words}
    else:
        try:
            answer = this.question.read_answer(dict(request.POST.lists()))
        except InputError as error:
            if from_htmx(request):
                return problem(request, 400, "", str(error))
            context |= asking(screen, dict(request.POST.lists()), str(error)) | {"new_words": this.new_words}
            status = 400
        else:
            context |= verdict(screen, answer)
            context["new_words"] = _words_of_verdict(this, this.question, answer, context)
    return page(request, "teaching/teach.html", context, "drill", status=status)


def _words_of_verdict(
    this: TeachingScreen, question: Question, answer: Answer, shown: dict[str, Any]
) -> dict[str, str]:
    texts = [question.explain(answer).lead.text, *table_texts(shown["table"])]
    return {**this.new_words, **new_words(texts, this.known)}

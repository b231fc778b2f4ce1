"""Teach this game. Its questions are not scored, since a host may put them to one guest after another."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from rulebook.engine.explain.outline.refusals_for_reworded_rules import PLAY, declined
from rulebook.library.game_by_slug import variant_or_404
from rulebook.web.heavy_work_gate import heavy
from rulebook.web.links_and_qr_codes import link
from rulebook.web.night_links_and_rulings import night_in_url
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import rules_for
from trainer.lessons.teaching.choosing_screens import screen_titles, teaching_screen
from trainer.lessons.teaching.new_words import new_words
from trainer.lessons.teaching.screen_parts import table_texts

from .question_and_verdict_screen import Onward, Screen, asking, posted_answer, verdict

LAST_ADDRESS = 20  # links made when games took more screens lead to the ending


@require_http_methods(["GET", "HEAD", "POST"])
@heavy
def teach(request: HttpRequest, slug: str, number: int = 1) -> HttpResponse:
    """The last screen asks its questions one at a time, and then says what to do next. So does any address after it."""
    rules = rules_for(request)
    variant = variant_or_404(slug).under(rules.house)
    titles = screen_titles(variant)
    if not 1 <= number <= LAST_ADDRESS:
        raise Http404(f"{variant.name} is taught in {len(titles)} screens.")

    night = night_in_url(request)
    carried = {**rules.query, "night": night} if night else rules.query  # a guest keeps the host's rulings

    def url(number: int, **query: int) -> str:
        return link(reverse("teach", args=[slug, number] if number > 1 else [slug]), query, carried)

    last = len(titles)
    this = teaching_screen(variant, number) if number <= last else None
    context: dict[str, Any] = {
        "variant": variant,
        "teaching": this if this and this.passages else None,
        "steps": [(title, url(place)) for place, title in enumerate(titles, 1)],
        "back": url(min(number - 1, last)) if number > 1 else link(reverse("game", args=[slug]), carried),
        "forward": url(number + 1),
        "ends_the_rules": number == last - 1,
        "playable": not declined(variant, PLAY, "a hand to play"),
    }
    if number != last or not (this and this.passages):
        return page(request, "teaching/teach.html", context)
    second = request.GET.get("question") == "2" and len(this.passages) > 1
    passage = this.passages[second]
    question, ends = passage.question, passage is this.passages[-1]
    assert question
    context |= {"ends": ends, "back": url(last if second else last - 1)}
    context["forward"] = url(last + 1) if ends else url(last, question=2)
    screen = Screen(
        question,
        variant.name,
        this.title,
        action=url(last, question=2) if second else url(last),
        onward=Onward("" if ends else context["forward"], swaps=False),
        variant=variant,
        small_print=" ".join(question.rules),
        rules_query=rules.query,
        where=f"question {1 + second} of {len(this.passages)}",
        scores=False,
        own_page=False,
    )
    answer, refusal = posted_answer(request, question) if request.method == "POST" else (None, "")
    context |= verdict(screen, answer) if answer else asking(screen, dict(request.POST.lists()), refusal)
    texts = list(passage.texts())
    if answer:
        told = question.explain(answer)
        texts += [*table_texts(context["table"]), *(reason.text for reason in (told.lead, *told.reasons))]
    context["new_words"] = new_words(texts, this.known)
    return page(request, "teaching/teach.html", context, "drill", status=400 if refusal else 200)

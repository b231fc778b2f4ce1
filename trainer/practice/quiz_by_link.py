"""Ten questions in one link, the same for everyone who opens it.

The code names each of the ten outright, so no game, drill or skill that arrives later can change them. For each it
holds a short mark of the game and drill, and then the question's own token.
"""

import zlib
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from random import Random
from typing import NamedTuple, Self

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.engine.table.house_rule_switches import House
from rulebook.library.game_by_slug import variants
from rulebook.web.links_and_qr_codes import link, shareable
from rulebook.web.responses import page
from rulebook.web.rules_from_link_or_table import house_in_url, spelt_out
from trainer.drills.drills_for_each_game import DRILLS, drills_of
from trainer.drills.link_tokens import NotAToken, Outdated, QuestionRef, read_ref
from trainer.progress.current_learner import Visit

from .choose_quiz_questions import quiz_questions
from .chosen_options import SET_LENGTH, Scope, single_questions
from .drills_and_games_by_rung import USUAL_DRILLS, first_games
from .mode_base_class import NUMBER, Mode
from .question_and_verdict_screen import Onward, Resumption
from .view_decorators import deals

_SHORT_MARK = 5  # its last digits
_TOKEN_LENGTH = 20
_CODE = forms.SlugField(error_messages=dict.fromkeys(("required", "invalid"), "That is not the code of a quiz."))


def _mark(slug: str, drill: str) -> str:
    return f"{zlib.crc32(f'{slug}/{drill}'.encode()):010}"


def _entry(ref: QuestionRef, scope: Scope) -> str:
    """A short mark that two of the quiz's games share would not do, since both may deal the same question."""
    mark, others = _mark(ref.variant.slug, ref.drill), set(scope.games or variants()) - {ref.variant.slug}
    short = mark[-_SHORT_MARK:]
    return (mark if any(_mark(other, ref.drill).endswith(short) for other in others) else short) + ref.token


def quiz_scope(query: QueryDict) -> Scope:
    """A quiz is the same for everyone, so its level follows nobody, and one that names no game draws on all."""
    scope = single_questions(query)
    return Scope(scope.games, scope.drills, scope.level, every_game=not scope.games)


@dataclass(frozen=True)
class QuizMode(Mode):
    name = "quiz"
    scope_in = quiz_scope
    position = (("of", "code", _CODE), ("n", "question_number", NUMBER))

    code: str = ""
    question_number: int = 0

    @property
    def number(self) -> str:
        """Short enough to print, so that a sheet can be matched with its key."""
        return f"{zlib.crc32(self.code.encode()) % 10**6:06}"

    def at(self, question_number: int) -> Self:
        return replace(self, question_number=question_number)

    def page_url(self, house: House, page: str = "quiz") -> str:
        return link(reverse(page, args=[self.code]), self.scope.fields, spelt_out(house))

    def refs(self, house: House, some: slice = slice(None)) -> list[QuestionRef]:
        """Raises Outdated unless the code still gives the same questions, so that a sheet always matches its key."""
        if len(entries := self.code.split("-")) != SET_LENGTH:
            raise Outdated
        book, marked, refs = variants(), defaultdict(list), []
        for slug, drill in product(self.scope.games or book, DRILLS):
            marked[_mark(slug, drill)[-_SHORT_MARK:]].append((slug, drill))
        for entry in entries[some]:
            mark, token, found = entry[:-_TOKEN_LENGTH], entry[-_TOKEN_LENGTH:], []
            for slug, drill in marked[mark[-_SHORT_MARK:]]:
                if len(mark) == _SHORT_MARK or mark == _mark(slug, drill):
                    with suppress(NotAToken, Outdated):
                        found.append(read_ref(book[slug].under(house), drill, token))
            found = [ref for ref in found if self.scope.holds(ref)]
            if len(found) != 1:  # an early token cannot tell apart two games that share a mark
                raise Outdated
            refs += found
        return refs

    def deal(self, visit: Visit) -> str:
        asked = self.refs(visit.rules.house, slice(self.question_number - 1, self.question_number))
        return self.url_of(asked[0]) if asked else self.page_url(visit.rules.house)

    def where(self, ref: QuestionRef) -> str:
        return f"Question {self.question_number} of {SET_LENGTH}"

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        house = ref.variant.house
        if self.question_number >= SET_LENGTH:
            return Onward(self.page_url(house), "See your score", swaps=False)
        return Onward(self.at(self.question_number + 1).next_url(spelt_out(house)))

    def run(self, ref: QuestionRef | None) -> str:
        return f"quiz:{self.number}"

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Resumption | None:
        answered = visit.attempts.count_in(self.run(None))
        if answered >= SET_LENGTH:
            return None
        detail = f"You have answered {answered} of {SET_LENGTH}."
        return Resumption(f"Quiz no. {self.number}", detail, self.at(0).next_url(rules_query))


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
    own_traps = not seed or request.GET.get("traps") == "own"  # a seeded link that does not ask keeps its hands
    code = "-".join(_entry(ref, scope) for ref in quiz_questions(scope, visit.rules.house, rng, own_traps))
    return HttpResponseRedirect(QuizMode(scope, code).page_url(visit.rules.house))


@require_safe
@deals
def quiz(request: HttpRequest, code: str) -> HttpResponse:
    scope, house = quiz_scope(request.GET), house_in_url(request)
    this = QuizMode(scope, code)
    refs = this.refs(house)
    marks = defaultdict(list)
    attempts = Visit(request).attempts.filter(token__in=[ref.token for ref in refs])
    for attempt in attempts.order_by("copy"):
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
        "has_misses": bool(marks) and attempts.waiting().exists(),
        "another": link(reverse("new-quiz"), scope.fields, spelt_out(house)),
        "live": link(reverse("live"), scope.fields, spelt_out(house)),
        "sheet": this.page_url(house, "quiz-sheet"),
        "key": this.page_url(house, "quiz-key"),
        "share": share,
        "reachable": reachable,
    }
    return page(request, "practice/quiz.html", context)

"""Draws a question’s screen, before its answer and with its verdict. It knows no mode, and stores nothing."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from math import ceil
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import InputError
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import TableView
from rulebook.engine.words import SEAT_NAMES, listed, sentences
from rulebook.library import visitors
from rulebook.web.card_table import FEW_SEATS, Drawn, drawn
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from rulebook.web.rule_citations import cited
from trainer.drills.question import Answer, Explanation, Part, Question
from trainer.drills.toolkit.question_builder import Skill
from trainer.models.attempts import Attempt, Sprint
from trainer.progress.timing_and_flash import stamp_now

ROOM_TO_INTRODUCE = 6  # seats; above any more, a game's summary would push the verdict off a phone
SHORT_CHOICE = 34  # characters; choices up to this long stand two abreast
LOOKED = "folded"  # in a question's query, once its first look is over

Typed = Mapping[str, Sequence[str]]


class Onward(NamedTuple):
    """The link that follows a verdict or a summary."""

    url: str
    label: str = "Next question"
    swaps: bool = True  # it leads to another question, which can take this one's place in the page
    why: str = ""


class Resumption(NamedTuple):
    """Where a learner was, and the way back in."""

    title: str
    detail: str
    url: str
    label: str = "Carry on"


class SpeedMode(NamedTuple):
    """What stays in view while one question follows another with no verdict between."""

    last: Attempt | None
    ending: str  # the URL of the summary, for someone who stops or runs out of time
    sprint: Sprint | None = None
    left: float = 0  # of its seconds

    @property
    def clock(self) -> str:
        return "{}:{:02}".format(*divmod(ceil(self.left), 60))


@dataclass(frozen=True, slots=True)
class Screen:
    question: Question
    game: str  # its name
    title: str  # the drill's
    action: str  # the question's own URL, which takes its answer
    onward: Onward
    variant: Variant | None = None  # None for a miss whose game has gone since
    skill: Skill | None = None
    small_print: str = ""  # the house rules that could bear on the question
    introduces: bool = False  # it says what the game is
    rules_query: Mapping[str, str] = field(default_factory=dict)  # the house rules for a link to the game to carry
    where: str = ""  # such as "Question 2 of 10"
    speed_mode: SpeedMode | None = None  # where an answer leads straight to the next question
    flash: int = 0  # the seconds after which the cards are hidden
    day: date | None = None  # of a daily hand
    is_today: bool = False
    result: str = ""  # to copy for other people, once it is answered
    streak: int = 0
    hand_score: Mapping[str, int] | None = None  # the `calls` and how many were `correct`, at the end of a whole hand
    first_look: bool = False  # the explanation's table is shown before the question, and then taken away
    scores: bool = True
    own_page: bool = True  # False inside a lesson, whose address and title stay as questions come and go

    @property
    def givens(self) -> tuple[str, ...]:
        """What to read before the table."""
        return (*filter(None, [self._introduction(above=True)]), *self.question.facts)

    @property
    def under_the_answer(self) -> str:
        return sentences(self._introduction(above=False), self.small_print)

    def _introduction(self, above: bool) -> str:
        has_room = len(self.question.view.seats) <= ROOM_TO_INTRODUCE
        return self.variant.summary if self.introduces and self.variant and has_room == above else ""


def opening(screen: Screen, looked: bool = False) -> dict[str, Any]:
    """A question that has no answer yet. A table to be remembered comes first, on a page of its own."""
    question = screen.question
    if looked or not screen.first_look:
        return asking(screen)
    shown = replace(question, view=question.explain(question.right_answer).view or question.view)
    return asking(replace(screen, question=shown)) | {"after_look": _after_look(screen)}


def asking(screen: Screen, typed: Typed | None = None, error: str = "") -> dict[str, Any]:
    """`typed` is an answer that could not be taken, to put back in the form."""
    question, typed = screen.question, typed or {}
    table = _table(screen, question.view, question.lifted, focus=[question.focus])
    for place, row in enumerate(row for row in table.rows if row.seat.live):
        row.extra["marks"] = [(part, row.index in typed.get(part.field, ())) for part in question.parts]
        row.extra["chips"] = "".join(typed.get("chips", [])[place : place + 1])
    return _common(screen) | {
        "table": table,
        "pickable": _pickable(question, question.view, typed),
        "nobodies": [(part, part.field in typed.get("nobody", ())) for part in question.parts if part.nobody],
        "tied": any(len(typed.get(part.field, ())) > 1 for part in question.parts),
        "taps": _taps(question),
        "shown": stamp_now(),
        "check_url": _after_look(screen) if screen.first_look else screen.action,
        "error": error,
    }


def verdict(screen: Screen, answer: Answer, repeated: bool = False) -> dict[str, Any]:
    question = screen.question
    told, right = question.explain(answer), question.is_right(answer)
    rest = [reason for reason in told.reasons if reason.text != told.lead.text]
    *reasons, lead = cited(screen.variant, [*rest, told.lead], screen.rules_query)
    return _common(screen) | {
        "table": _marked_table(screen, answer, told),
        "pickable": _pickable(question, told.view or question.view, {} if right else answer, told.lifted),
        "verdict": "right" if right else "wrong",
        "given": question.told(answer),
        "answer": question.told(question.right_answer),
        "unmarked": _unmarked(question, answer),
        "lead": lead,
        "reasons": reasons,
        "fives": _fives(question, answer, told.hands),
        "repeated": repeated,
    }


def _common(screen: Screen) -> dict[str, Any]:
    question, part = screen.question, screen.question.parts[0]
    return {
        "screen": screen,
        "question": question,
        "variant": screen.variant,
        "game_query": link("", screen.rules_query),
        "table_heading": "Showdown" if question.view.shown_down else question.view.street or "The deal",
        "kind": part.kind,
        "part": part,
        "split": len(question.parts) > 1,
        "long_choices": part.kind == "choice" and max(map(len, part.options.values())) > SHORT_CHOICE,
    }


def _after_look(screen: Screen) -> str:
    path, _, query = screen.action.partition("?")
    return link(path, {LOOKED: 1}) + (f"&{query}" if query else "")


def _taps(question: Question) -> str:
    """Whether one tap for each part sends the answer: always ("one"), unless hands tie ("ties"), or never."""
    parts = question.parts
    if parts[0].kind != "seats":
        return ""
    return "one" if not parts[0].many else "ties" if all(part.ties for part in parts) else ""


def _table(screen: Screen, view: TableView, lifted: Collection[Card], **details: Any) -> Drawn:
    question = screen.question
    if question.parts[0].kind == "cards":
        view = replace(view, centre=())  # shared cards join the choices
    return drawn(view, lifted, money=question.money, few=_few(screen), **details)


def _few(screen: Screen) -> int:
    """How many seats a phone has the height to draw large, after all else that the question shows."""
    question, kind = screen.question, screen.question.parts[0].kind
    if kind == "choice":
        return 1 if screen.givens or question.view.centre else 2
    crowds = (kind == "chips" or len(question.parts) > 1, bool(screen.givens), bool(question.view.centre))
    return max(FEW_SEATS - sum(crowds), 2)


def _marked_table(screen: Screen, answer: Answer, told: Explanation) -> Drawn:
    """The table with the right answer on it, and this person's slips."""
    question = screen.question
    by_seat = [part for part in question.parts if part.kind == "seats"]
    focus = [int(seat) for part in by_seat for seat in part.right] if by_seat else [question.focus]
    view = told.view or question.view
    table = _table(screen, view, told.lifted, focus=focus, hands=told.hands, deciding=told.lead.cards)
    winners = {hand.seat for hand in told.hands if hand.wins}
    first = question.parts[0]
    for place, row in enumerate(row for row in table.rows if row.seat.live):
        if first.kind == "chips":
            takes, typed = first.right[place], answer[first.field][place]
            row.extra |= {"takes": first.spoken(takes), "typed": first.spoken(typed), "paid": takes != "0"}
        elif slips := [part for part in by_seat if row.index in _wrongly_picked(part, answer)]:
            row.extra |= {"slip": True, "slip_for": "" if slips == by_seat else listed(part.label for part in slips)}
        elif any(row.index in _left_out(part, answer) for part in by_seat):
            row.extra["left_out"] = True
        elif row.seat.index not in winners:
            row.extra["unticked"] = any(row.index in part.right for part in by_seat)
    return table


def _unmarked(question: Question, answer: Answer) -> bool:
    """Whether they missed something that the table has no mark for: a choice, or that nobody wins."""
    missed = (part for part in question.parts if not part.accepts(answer[part.field]))
    return any(part.kind == "choice" or not part.right for part in missed)


def _wrongly_picked(part: Part, answer: Answer) -> set[str]:
    return set() if part.accepts(answer[part.field]) else set(answer[part.field]) - set(part.right)


def _left_out(part: Part, answer: Answer) -> set[str]:
    """Where only some of the right seats were picked, the others."""
    given, right = set(answer[part.field]), set(part.right)
    return right - given if given & right else set()


def _fives(question: Question, answer: Answer, hands: Sequence[SeatResult]) -> list[tuple[str, SeatResult]]:
    """The hands to set side by side: each share's winners, and then those that this person preferred."""

    def picked(hand: SeatResult) -> bool:
        parts = (part for part in question.parts if part.kind == "seats" and hand.label in ("", part.label))
        return any(str(hand.seat) in answer[part.field] for part in parts)

    shown = [hand for hand in hands if hand.made and (hand.wins or picked(hand))]
    return [(SEAT_NAMES[hand.seat], hand) for hand in sorted(shown, key=lambda hand: (hand.label, not hand.wins))[:6]]


def _pickable(question: Question, view: TableView, typed: Typed, lifted: Collection[Card] = ()) -> list[dict[str, Any]]:
    """For a question about cards, the seat's and then the shared ones, each as a control if it can be chosen."""
    if question.parts[0].kind != "cards":
        return []
    own, chosen, keys = view.seats[0].cards, typed.get(question.parts[0].field, ()), iter("1234567890")
    cards = []
    for place, seen in enumerate([*own, *(spot.seen for spot in view.centre)]):
        card: dict[str, Any] = {"seen": seen, "shared": place >= len(own)}
        if seen.card:
            checked = seen.card.code in chosen
            card |= {"key": next(keys, ""), "checked": checked, "slip": checked and seen.card not in lifted}
        cards.append(card)
    return cards


def posted_answer(request: HttpRequest, question: Question) -> tuple[Answer | None, str]:
    """The form's answer, or else why it cannot be taken. htmx gets that as an error, and so keeps its form."""
    try:
        return question.read_answer(dict(request.POST.lists())), ""
    except InputError as error:
        if from_htmx(request):
            raise
        return None, str(error)


def shown(request: HttpRequest, context: dict[str, Any], status: int = 200) -> HttpResponse:
    return visitors.remember(request, page(request, "drills/question.html", context, "drill", status=status))


def refused(request: HttpRequest, screen: Screen, status: int, message: str) -> HttpResponse:
    """The answer stays in the form, ready to be sent again."""
    if from_htmx(request):
        return problem(request, status, "", message)
    return shown(request, asking(screen, dict(request.POST.lists()), message), status)

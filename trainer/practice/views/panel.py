"""Prepares a question, before or after its answer, for the template."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from html import escape
from typing import Any

from django.core import signing
from django.utils.safestring import mark_safe

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.seat_results import SeatResult
from rulebook.engine.running.view import TableView
from rulebook.engine.words import SEAT_NAMES, listed
from rulebook.web.cards import card_html, mark_of
from rulebook.web.links import link, path_to
from rulebook.web.tables import FEW_SEATS, Drawn, cited, drawn
from trainer.drills.question import Answer, Explanation, Part, Question

from ..frame import Frame, Option
from . import controls
from .controls import Typed

LONGEST_THOUGHT = 300_000  # milliseconds; after that, the learner had put the phone down

# A template takes far longer to find that a name is missing than to read it.
_UNSET: dict[str, Any] = dict.fromkeys(("verdict", "error", "today", "queued", "repeated"))
_UNMARKED: dict[str, Any] = dict.fromkeys(("slip", "left_out", "unticked"))

_SIGNER = signing.Signer(salt="question shown")


def milliseconds_since(stamp: str) -> int | None:
    try:
        taken = time.time_ns() // 10**6 - int(_SIGNER.unsign(stamp))
    except signing.BadSignature:
        return None
    return taken if 0 <= taken <= LONGEST_THOUGHT else None


@dataclass(frozen=True, slots=True)
class Panel:
    frame: Frame

    def asking(self, typed: Typed | None = None, error: str = "") -> dict[str, Any]:
        """`typed` is an answer that could not be taken, to put back in the form."""
        question, typed = self.frame.question, typed or {}
        kind = question.parts[0].kind
        table = _table(question, question.view, question.lifted, focus=[question.focus])
        for place, row in enumerate(row for row in table.rows if row.live):
            if kind == "seats":
                row.extra["marks"] = controls.marks(question, row, typed)
            elif kind == "chips":
                row.extra["chips"] = "".join(typed.get("chips", [])[place : place + 1])
        return self._common() | {
            "table": table,
            "aside": controls.aside(question, self.frame.small_print, typed, error),
            "pickable": _pickable(question, question.view, typed) if kind == "cards" else None,
            "taps": controls.taps(question),
            "shown": _SIGNER.sign(str(time.time_ns() // 10**6)),
            "error": error,
        }

    def verdict(self, answer: Answer, repeated: bool = False) -> dict[str, Any]:
        frame, question = self.frame, self.frame.question
        told, right, kind = question.explain(answer), question.is_right(answer), question.parts[0].kind
        view = told.view or question.view
        *reasons, lead = cited(
            frame.variant,
            [*(reason for reason in told.reasons if reason.text != told.lead.text), told.lead],
            frame.rules_query,
        )
        context = self._common() | {
            "table": _marked_table(question, answer, told, view),
            "verdict": "right" if right else "wrong",
            "given": question.told(answer),
            "answer": question.told(question.right_answer),
            "unmarked": _unmarked(question, answer),
            "lead": lead,
            "reasons": reasons,
            "fives": _fives(question, answer, told.hands),
            "repeated": repeated,
        }
        if kind == "cards":
            context["pickable"] = _pickable(question, view, {} if right else answer, told.lifted, told.lead.cards)
        if frame.skill:
            context["skill_url"] = link(path_to("next-question"), {"skill": frame.skill.name}, frame.rules_query)
        return context

    def _common(self) -> dict[str, Any]:
        frame, question, part = self.frame, self.frame.question, self.frame.question.parts[0]
        game = path_to("game", frame.variant.slug) if frame.variant else ""
        return _UNSET | {
            "frame": frame,
            "question": question,
            "variant": frame.variant,
            "variant_url": game and link(game, frame.rules_query),
            "table_heading": "Showdown" if question.is_showdown else question.view.street or "The deal",
            "kind": part.kind,
            "part": part,
            "levels": mark_safe("".join(map(_level, frame.levels))),
            "switches": mark_safe("".join(_switch(each, each is frame.switches[-1]) for each in frame.switches)),
            "split": len(question.parts) > 1,
            "long_choices": controls.has_long_choices(question),
        }


def _option(option: Option, attributes: str, more: str = "") -> str:
    """Like a table's seats, these links are prepared strings, because they are on every question."""
    address = f'href="{escape(option.url)}" rel="nofollow" title="{escape(option.about)}"'
    return f"<a {address} {attributes}>{escape(option.label)}{more}</a>"


def _level(level: Option) -> str:
    current = ' aria-current="true"' if level.current else ""
    return _option(level, f'aria-label="{escape(f"{level.label}. {level.about}")}"{current}')


def _switch(switch: Option, needs_script: bool) -> str:
    classes = f"switch-link{' on' if switch.current else ''}{' needs-script' if needs_script else ''}"
    state = "on: turn it off" if switch.current else "off: turn it on"
    return _option(switch, f'class="{classes}"', f'<span class="unseen"> is {state}</span>')


def _table(question: Question, view: TableView, lifted: Collection[Card], **details: Any) -> Drawn:
    if question.parts[0].kind == "cards":
        view = replace(view, centre=())  # shared cards join the choices
    return drawn(view, lifted, money=question.money, few=_few(question), **details)


def _few(question: Question) -> int:
    """How many seats a phone has the height to draw large, after all else that the question shows."""
    kind = question.parts[0].kind
    if kind == "choice":
        return 1 if question.facts or question.view.centre else 2
    crowds = (kind == "chips" or len(question.parts) > 1, bool(question.facts), bool(question.view.centre))
    return max(FEW_SEATS - sum(crowds), 2)


def _marked_table(question: Question, answer: Answer, told: Explanation, view: TableView) -> Drawn:
    """The table with the right answer on it, and this person's slips."""
    by_seat = [part for part in question.parts if part.kind == "seats"]
    focus = [int(seat) for part in by_seat for seat in part.right] if by_seat else [question.focus]
    table = _table(question, view, told.lifted, focus=focus, hands=told.hands, deciding=told.lead.cards)
    winners = {hand.seat for hand in told.hands if hand.wins}
    first = question.parts[0]
    for place, row in enumerate(row for row in table.rows if row.live):
        row.extra |= _UNMARKED
        if first.kind == "chips":
            takes, typed = first.right[place], answer[first.field][place]
            row.extra |= {"takes": first.spoken(takes), "typed": first.spoken(typed), "paid": takes != "0"}
        elif slips := [part for part in by_seat if row.index in _wrongly_picked(part, answer)]:
            row.extra["slip"] = listed(part.label.lower() for part in slips) if len(by_seat) > 1 else "pick"
        elif any(row.index in _left_out(part, answer) for part in by_seat):
            row.extra["left_out"] = True
        elif row.seat.index not in winners:
            row.extra["unticked"] = any(row.index in part.right for part in by_seat)
    return table


def _unmarked(question: Question, answer: Answer) -> str:
    """The whole answer, if they missed something that the table has no mark for: a choice, or that nobody wins."""
    missed = (part for part in question.parts if not part.accepts(answer[part.field]))
    unmarked = any(part.kind == "choice" or not part.right for part in missed)
    return question.told(question.right_answer) if unmarked else ""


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


def _pickable(
    question: Question, view: TableView, typed: Typed, lifted: Collection[Card] = (), deciding: Collection[Card] = ()
) -> list[dict[str, Any]]:
    """The seat's cards and then the shared ones, each as a control if it can be chosen."""
    own, chosen, keys = view.seats[0].cards, typed.get(question.parts[0].field, ()), iter("1234567890")
    cards = []
    for place, seen in enumerate([*own, *(spot.seen for spot in view.centre)]):
        card = {"html": mark_safe(card_html(seen, mark_of(seen.card, lifted, deciding))), "shared": place >= len(own)}
        if seen.card:
            checked = seen.card.code in chosen
            card |= {"code": seen.card.code, "key": next(keys, ""), "checked": checked}
            card["slip"] = checked and seen.card not in lifted
        cards.append(card)
    return cards

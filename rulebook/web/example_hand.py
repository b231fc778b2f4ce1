"""Steps through an example hand, for a game’s page and the builder’s preview."""

from functools import lru_cache
from typing import Any

from django.conf import settings

from rulebook.engine.analysis.example_hand_search import example_deal, example_seed
from rulebook.engine.cards.card import Card
from rulebook.engine.explain.example_hand_frames import Frame, frames
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.figures.stored_figures import record_for

from .card_table import drawn

LAST_EXAMPLE = 999_999


@lru_cache(128)  # enough for every game's first
def _example(variant: Variant, number: int) -> list[Frame]:
    record = record_for(variant, settings.DATA_DIR) if number == 0 and variant.house == STANDARD else None
    seed = record["example"] if record and "example" in record else example_seed(variant, number)
    return frames(example_deal(variant, seed), viewer=0)


def _in_sight(frame: Frame) -> set[Card]:
    return {seen.card for seat in frame.view.seats for seen in seat.cards if seen.card is not None}


def example_step(variant: Variant, hand: int, step: int) -> dict[str, Any]:
    """One step of an example hand, for a template."""
    steps = _example(variant, hand)
    step = min(step, len(steps))
    frame = steps[step - 1]
    fresh = _in_sight(frame) - _in_sight(steps[max(step - 2, 0)])
    money = "bets" if frame.view.pot or frame.view.next_pot else ""
    return {
        "frame": frame,
        "table": drawn(
            frame.view, frame.lifted, money=money, hands=frame.results, fresh=fresh, you=0, tags={0: "You"}, few=2
        ),
        "step": step,
        "steps": len(steps),
    }

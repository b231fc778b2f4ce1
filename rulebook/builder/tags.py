"""The builder's template tags and filters."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .form.control_types import RANKS, Control, Labelled
from .form.fault_placement import PlacedFault
from .form.rule_row import Shown

register = template.Library()

_LONGEST_REMEMBERED = 200  # characters typed in one control


@register.simple_tag(takes_context=True)
def control(context: template.Context, shown: Shown) -> SafeString:
    """A page has about a hundred, and nearly all are as they were on the last page, so their drawing is remembered."""
    draw = _drawn if len("".join(shown.typed)) + len(shown.typed) <= _LONGEST_REMEMBERED else _drawn.__wrapped__
    streets = tuple(context["streets"]) if shown.control.look == "street" else ()
    return draw(shown.control, shown.name, tuple(shown.typed), at(context["faults"], shown.name), streets)


@lru_cache(2048)
def _drawn(
    control: Control, name: str, typed: tuple[str, ...], fault: str, streets: tuple[tuple[str, str], ...]
) -> SafeString:
    given = {"control": control, "look": control.look, "name": name, "typed": typed, "fault": fault, "streets": streets}
    return render_to_string("builder/control.html", given)


@register.filter
def at(faults: Iterable[PlacedFault], place: str) -> str:
    return " ".join(fault.text for fault in faults if fault.place == place)


@register.filter
def besides_ranks(typed: Iterable[str]) -> list[str]:
    return [each for each in typed if each not in RANKS]


@register.filter
def beside(options: Iterable[Labelled], typed: Iterable[str]) -> list[tuple[Labelled, str]]:
    return list(zip(options, chain(typed, repeat("")), strict=False))

"""The builder's template tags and filters."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain, repeat

from django import template
from django.forms import BoundField, Field
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .form.control_types import RANKS, Labelled, StreetName
from .form.fault_placement import PlacedFault

Streets = tuple[tuple[str, str], ...]  # the name and title of each

register = template.Library()

_LONGEST_REMEMBERED = 200  # characters typed in one control


@register.simple_tag(takes_context=True)
def control(context: template.Context, field: BoundField) -> SafeString:
    """A page has about a hundred, and nearly all are as they were on the last page, so their drawing is remembered."""
    name, typed = field.html_name, tuple(field.data)
    draw = _drawn if len("".join(typed)) + len(typed) <= _LONGEST_REMEMBERED else _drawn.__wrapped__
    streets = tuple(context["streets"]) if isinstance(field.field, StreetName) else ()
    return draw(field.field, name, typed, at(context["faults"], name), streets)


@lru_cache(2048)
def _drawn(control: Field, name: str, typed: tuple[str, ...], fault: str, streets: Streets) -> SafeString:
    given = {"control": control, "name": name, "typed": typed, "fault": fault, "streets": streets}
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

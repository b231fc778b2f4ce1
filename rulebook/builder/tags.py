"""The builder's template tags and filters."""

from collections.abc import Iterable
from itertools import chain, repeat

from django import template

from .form.controls import RANKS, Labelled
from .form.faults import PlacedFault

register = template.Library()


@register.filter
def at(faults: Iterable[PlacedFault], place: str) -> str:
    return " ".join(fault.text for fault in faults if fault.place == place)


@register.filter
def besides_ranks(typed: Iterable[str]) -> list[str]:
    return [each for each in typed if each not in RANKS]


@register.filter
def beside(options: Iterable[Labelled], typed: Iterable[str]) -> list[tuple[Labelled, str]]:
    return list(zip(options, chain(typed, repeat("")), strict=False))

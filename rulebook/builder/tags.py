"""The builder's template tags and filters."""

from collections.abc import Collection, Iterable
from html import escape
from itertools import chain, repeat

from django import template
from django.utils.safestring import SafeString, mark_safe

from .form.controls import RANKS, Option
from .form.faults import Fault

register = template.Library()


@register.filter
def at(faults: Iterable[Fault], place: str) -> str:
    return " ".join(fault.text for fault in faults if fault.place == place)


@register.filter
def besides_ranks(typed: Iterable[str]) -> list[str]:
    return [each for each in typed if each not in RANKS]


@register.filter
def beside(options: Iterable[Option], typed: Iterable[str]) -> list[tuple[Option, str]]:
    return list(zip(options, chain(typed, repeat("")), strict=False))


@register.simple_tag
def card_keys(kind: str, name: str, options: Iterable[Option], typed: Collection[str]) -> SafeString:
    """A key for each rank or card. A form has hundreds, which is too many for a template's loop."""
    start = f'<label><input type="{escape(kind)}" name="{escape(name)}"'
    return mark_safe(
        "".join(
            f'{start} value="{escape(value)}" aria-label="{escape(spoken)}"{" checked" if value in typed else ""}>'
            f"{escape(label)}</label>"
            for value, label, spoken in options
        )
    )

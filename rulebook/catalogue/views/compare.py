"""Two variants side by side."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from rulebook.engine.explain import compare_two_games
from rulebook.engine.explain.compare_two_games import Compared, ComparedRule
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.words import number, upper_first
from rulebook.host.time_and_cost_estimates import penalty_cap
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.figures.by_the_numbers_section import figures_for
from rulebook.library.game_by_slug import games_named
from rulebook.library.saved_games import with_yours
from rulebook.web.responses import page
from rulebook.web.rule_list import saying
from rulebook.web.rules_from_link_or_table import rules_for
from rulebook.web.url_parameter_fields import GameSlug

from ..filters import EFFORTS, effort


class CompareForm(forms.Form):
    game = GameSlug(label="This game", required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.fields["with"] = GameSlug(label="With this one", required=False)


def _row(heading: str, first: str, second: str) -> Compared:
    if first == second:
        return Compared(heading, [ComparedRule(first)], [], [])
    return Compared(heading, [], [ComparedRule(first)], [ComparedRule(second)])


def _matching(variant: Variant) -> str:
    if cap := penalty_cap(variant):
        return f"It can happen, up to {variant.money.told(cap)} a time."
    return "It can happen." if variant.matches_pot else "Never."


def _at_the_table(pair: list[Variant], house: House) -> list[Compared]:
    """What a host would weigh, beyond the rules."""
    rows = [_row("To explain", *(f"{EFFORTS[effort(variant)]}." for variant in pair))]
    if any(variant.matches_pot for variant in pair):
        rows.append(_row("Matching the pot", *(_matching(variant.under(house)) for variant in pair)))
    players = min(6, *(variant.players for variant in pair))
    figures = [figures_for(variant, players) for variant in pair]
    needed = [f"{upper_first(each.typical)}." for each in figures if each and each.typical]
    if len(needed) == len(pair):
        rows.append(_row(f"Usual winner with {number(players)} players, by the standard rules", *needed))
    return rows


@require_safe
def compare(request: HttpRequest) -> HttpResponse:
    form = CompareForm(request.GET)
    pair = games_named(form.cleaned_data.values()) if form.is_valid() else []
    house = rules_for(request, about=[game.slug for game in pair]).house
    context: dict[str, Any] = {"families": with_yours(catalogue().families, request, *pair), "form": form}
    if len(pair) == 2:
        first, second = (variant.under(house) for variant in pair)
        rows = compare_two_games.compare(first, second) + _at_the_table(pair, house)
        context |= {
            "pair": pair,
            "sayings": [saying(first), saying(second)],
            "differing": [row for row in rows if row.differs],
            "shared": [row for row in rows if row.both],
        }
    return page(request, "catalogue/compare.html", context, status=404 if form.errors else 200)

"""The builder's page. Its form and its file are two views of one draft, and either can be saved."""

from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from rulebook.engine.errors import KeyFault
from rulebook.engine.explain.deal_picture import picture
from rulebook.engine.explain.outline.refusals_for_reworded_rules import EXAMPLE, declined
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import upper_first
from rulebook.library import saved_games, visitors
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.database_busy_or_down import DATABASE_ERRORS
from rulebook.library.error_log import log
from rulebook.library.saved_games import SavedVariant, with_yours
from rulebook.web.example_hand import LAST_EXAMPLE, example_step
from rulebook.web.heavy_work_gate import heavy
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import from_htmx, page
from rulebook.web.rule_list import said_by, saying
from rulebook.web.rules_from_link_or_table import Rules, rules_for
from rulebook.web.url_parameter_fields import WholeNumber, cleaned

from ..checks_before_saving import CheckedFile, read
from ..form.button_actions import edit
from ..form.fault_placement import PlacedFault, placed
from ..form.game_form import GameForm
from ..form.page_sections import editor, rules_to_replace, said
from ..form.rule_row import Row
from ..form.section_titles_and_recipes import TO_REPLACE
from ..game_size_limits import MAX_BYTES
from ..new_version_or_copy import form_starting_from, starting_point
from .download_file import as_download

SAVE = "save"
_NOT_SAVED = "It was not saved, but nothing that you entered is lost."


class ExampleForm(forms.Form):
    hand = WholeNumber("Hand", 0, 0, LAST_EXAMPLE)
    step = WholeNumber("Step", 2, 1, 9999)


@require_http_methods(["GET", "HEAD", "POST"])
@heavy
def build(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        start = starting_point(request)
        form = form_starting_from(start, rules_for(request).house)
        context = {"start": start, "editing": isinstance(start, SavedVariant)}
        return _show(request, form, read(form.source, served=True), context)
    button = request.POST.get("do", SAVE)
    if "source" in request.POST:
        return _from_the_file(request, button)
    form = GameForm.sent(request.POST)
    focus = edit(form, button)
    checked = read(form.source, saving=button == SAVE)
    if button != SAVE:
        return _show(request, form, checked, {}, focus)
    if form.unfinished() or checked.faults:
        return _show(request, form, checked, {"refused": True}, status=400)
    return _save(request, form, checked, {})


def _from_the_file(request: HttpRequest, button: str) -> HttpResponse:
    checked = read(request.POST.get("source", ""), saving=button == SAVE)
    if button == "download":
        return as_download(checked.source, checked.game.name if checked.game else "")
    house = replace(rules_for(request).house, amounts=())
    form = GameForm.of_game(checked.game, house) if checked.game else form_starting_from(starting_point(request), house)
    faults = [fault if isinstance(fault, KeyFault) else upper_first(fault) for fault in checked.faults]
    context = {"from_file": True, "file_faults": faults}
    if button == SAVE and not checked.faults:
        return _save(request, form, checked, context)
    return _show(request, form, checked, context, status=400 if button == SAVE else 200)


def _save(request: HttpRequest, form: GameForm, checked: CheckedFile, context: dict[str, Any]) -> HttpResponse:
    assert checked.game
    try:
        slug = saved_games.save(request, checked.game, checked.source)
    except saved_games.TooMany as error:
        refusal, status = f"{error} {_NOT_SAVED} Download the file, or try again later.", 429
    except DATABASE_ERRORS as error:
        log.error("A game was not saved, because the database failed: %s", error)
        refusal, status = f"The database is not answering. {_NOT_SAVED} Try again in a moment.", 503
    else:
        url = link(reverse("game", args=[slug]), rules_for(request).query)
        onward = HttpResponseClientRedirect(url) if from_htmx(request) else redirect(url)
        return visitors.remember(request, onward)
    return _show(request, form, checked, context | {"refusal": refusal}, status=status)


def _show(
    request: HttpRequest,
    form: GameForm,
    checked: CheckedFile,
    context: dict[str, Any],
    focus: Row | None = None,
    status: int = 200,
) -> HttpResponse:
    """The page, or for its script the parts that have changed: `live` leaves every control alone."""
    rules = rules_for(request)
    game = checked.sound.under(rules.house) if checked.sound else None
    faults: list[PlacedFault] = placed(form, checked.faults) if checked.game or "from_file" not in context else []
    target = request.headers.get("HX-Target")
    context = {"start": form.parent, **context, "form": form, "checked": checked, "faults": faults, "variant": game}
    context |= {"said_rows": said(form, game, set())} if target == "live" else editor(form, game, faults, focus)
    context |= {"to_replace": rules_to_replace(game), "chosen_rule": request.POST.get(TO_REPLACE)}
    context |= {"longest": MAX_BYTES // 1024} | (_preview(request, game, rules) if game else {})
    if not target:
        context["families"] = with_yours(catalogue().families, request, context["start"])
    response = page(request, "builder/build.html", context, "live", "whole", status=status)
    response["Draft-Shown"] = "true"  # even with a refusal's status, the script has parts to swap in
    patch_cache_control(response, private=True)
    return response


def _preview(request: HttpRequest, game: Variant, rules: Rules) -> dict[str, Any]:
    asked = cleaned(ExampleForm(request.POST))
    hand, step = asked["hand"], asked["step"]
    match request.POST.get("do"):
        case "back":
            step = max(step - 1, 1)
        case "next":
            step += 1
        case "another":
            hand, step = (hand + 1) % LAST_EXAMPLE, 2
    no_example = declined(game, EXAMPLE, "an example hand")
    # Finding a hand that shows the game's twists takes longer than the rest of the page, so it waits for a tap.
    deals = request.method == "POST" and not no_example
    return {
        "spoken_summary": saying(game),
        "picture": picture(game),
        "said": said_by(game, rules),
        "hand": hand,
        "stepped": request.POST.get("do"),
        "no_example": no_example,
        **(example_step(game, hand, step) if deals else {}),
    }

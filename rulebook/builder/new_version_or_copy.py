"""The game from which a form starts. A saved game gets a new version, and any other a copy of its own."""

from django.http import HttpRequest

from rulebook.engine.loading.writing_variant_files import ABOUT
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.library.book_and_folder_games import catalogue
from rulebook.library.game_by_slug import variant_or_404
from rulebook.library.saved_games import SavedVariant

from .form.game_form import GameForm, priced_keys


def form_starting_from(game: Variant, house: House = STANDARD) -> GameForm:
    """Any but a saved game becomes the parent, and its name and advice stay behind."""
    keys, money = priced_keys(game, house)
    if isinstance(game, SavedVariant):
        return GameForm.of(keys | {"name": _next_version(game.name)}, money, game.prose, game.parent)
    rules = {key: value for key, value in keys.items() if key not in ABOUT}
    return GameForm.of(rules | {"name": f"{game.name[:70]}, our way"}, money, "", game)


def _next_version(name: str) -> str:
    """An edit makes a second game, which menus must be able to tell from the first."""
    stem, _, number = name.rpartition(", version ")
    return f"{stem}, version {int(number) + 1}" if stem and number.isdecimal() else f"{name[:66]}, version 2"


def starting_point(request: HttpRequest) -> Variant:
    """Unless one is named, the game on which most others are built."""
    if slug := request.GET.get("from", "").strip().lower():
        return variant_or_404(slug)
    served = catalogue()
    return max(served.variants.values(), key=lambda game: len(served.children[game.slug]))

"""A line-up's dealer's cards."""

from collections.abc import Sequence
from typing import Any

from rulebook.engine.rules.variant import Variant

from .dealers_card import card_context


def said_once(games: Sequence[Variant]) -> list[str]:
    return []


def sheets(games: Sequence[Variant]) -> list[dict[str, Any]]:
    return [card_context(game) for game in games]

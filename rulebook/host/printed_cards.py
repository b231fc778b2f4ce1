"""Lays a line-up's dealer's cards out on sheets of paper, in the largest type that fits."""

from collections.abc import Sequence
from itertools import pairwise, product
from math import ceil
from typing import Any, NamedTuple

from rulebook.engine.explain.reasons import BETTING_SWITCHES, switches_in
from rulebook.engine.explain.rule_text import spread_rule
from rulebook.engine.rules.variant import Variant
from rulebook.library.written_rules import written_rules

from .dealers_card import card_context
from .evening import terms

Card = dict[str, Any]

# In millimetres, inside the margins of Letter, which holds less than A4. lineup.css has the same gap and padding.
_SHEET_HEIGHT, _SHEET_WIDTH, _GAP, _PADDING = 252, 188, 4, 4
_POINT = 25.4 / 72
_TYPE_SIZES = (20, 18, 16, 15, 14, 13, 12, 11, 10, 9, 8)
_SMALLEST_SHARED = 9  # a sheet takes a third card only if the type can stay this large
# In ems.
_LETTER, _LINE, _BETWEEN, _INDENT, _FURNITURE = 0.42, 1.2, 0.3, 1.7, 6.5
_PICTURE = 21  # mm


class Sheet(NamedTuple):
    cards: Sequence[Card]
    points: int
    across: int  # cards to a row; an odd one goes across the foot


def said_once(games: Sequence[Variant]) -> list[str]:
    """What heads the first sheet, so that no card need say it."""
    if not games:
        return []
    house = games[0].house
    used = {name for game in games for name in switches_in(game, ("equal-boards", *BETTING_SWITCHES))}
    everywhere = [house.rule(name) for name in ("equal-boards", "raises", "heads-up-cap") if name in used]
    stakes, *changed = terms(list(games), house)
    return list(dict.fromkeys(filter(None, [stakes, spread_rule(games[0]), *changed, *everywhere])))


def _card(game: Variant, said: Sequence[str]) -> Card:
    card, orders = card_context(game), []
    for order in card["orders"]:
        text = order.text
        for sentence in (game.house.stakes_told(bool(game.bring_in)), *said):
            text = text.replace(sentence, "")
        if text.strip():
            orders.append(order._replace(text=" ".join(text.split())))
    return card | {"orders": orders, "changed": []}


def _height(card: Card, width: float, points: int) -> float:
    em = points * _POINT
    letters = (width - 2 * _PADDING - _INDENT * em) / (_LETTER * em)
    texts = [card["spoken_summary"], *(f"{each.heading}. {each.text}" for each in (*card["steps"], *card["orders"]))]
    texts += written_rules(card["variant"])
    ems = _FURNITURE + sum(_LINE * ceil(len(text) / letters) + _BETWEEN for text in texts)
    return 2 * _PADDING + _PICTURE + em * ems


def _fitted(cards: Sequence[Card], heading: float) -> Sheet:
    def height(across: int, points: int) -> float:
        rows = [cards[start : start + across] for start in range(0, len(cards), across)]
        widths = [(_SHEET_WIDTH - _GAP * (len(row) - 1)) / len(row) for row in rows]
        return sum(max(_height(c, width, points) for c in row) + _GAP for row, width in zip(rows, widths, strict=True))

    for points, across in product(_TYPE_SIZES, (1, 2)):
        if heading + height(across, points) <= _SHEET_HEIGHT:
            break
    return Sheet(cards, points, across)


def sheets(games: Sequence[Variant]) -> list[Sheet]:
    """As few as will do, with the cards shared evenly among them. Any two cards can share one."""
    said = said_once(games)
    cards, heading = [_card(game, said) for game in games], 10 + 4.5 * ceil(len(" ".join(said)) / 110)
    laid: list[Sheet] = []
    for count in range(ceil(len(cards) / 4) or 1, len(cards) + 1):
        cuts = [ceil(len(cards) * place / count) for place in range(count + 1)]  # the easy, short games come first
        laid = [_fitted(cards[start:end], 0 if start else heading) for start, end in pairwise(cuts)]
        if all(sheet.points >= _SMALLEST_SHARED or len(sheet.cards) <= 2 for sheet in laid):
            break
    return laid

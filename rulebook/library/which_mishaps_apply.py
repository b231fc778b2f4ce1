"""What can go wrong in a game, and what to do about it. pages/mishaps.md has the words, and asks for facts by name."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from django.template import Context, Engine

from rulebook.engine import variants
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.house_rule_switches import STANDARD, House
from rulebook.engine.words import counted, number

from .markdown_pages import FOLDER, book, headed

_PAGES = Engine(dirs=[str(FOLDER)])


@dataclass(frozen=True, slots=True)
class Mishap:
    """Its ruling and its detail are Markdown. Any text but the ruling may be empty."""

    title: str
    anchor: str
    ruling: str
    detail: str
    authority: str  # with none, the ruling is this book's own, and is marked so
    differences: str  # where the authorities disagree
    aliases: tuple[str, ...]  # what players call it


@dataclass(frozen=True, slots=True)
class Chapter:
    title: str
    anchor: str
    text: str  # before its first mishap
    mishaps: tuple[Mishap, ...]


def _mishap(title: str, anchor: str, text: str) -> Mishap:
    prose, keyed = [], {}
    for paragraph in re.split(r"\n\s*\n", text.strip()):
        if found := re.match(r"@(\w+) (.*)", paragraph, re.S):
            keyed[found[1]] = " ".join(found[2].split())
        else:
            prose.append(paragraph.strip())
    ruling, *detail = prose
    authority, differences, aliases = keyed.get("authority", ""), keyed.get("differ", ""), keyed["asked"].split("; ")
    return Mishap(title, anchor, ruling, "\n\n".join(detail), authority, differences, tuple(aliases))


def mishaps_of(variant: Variant | None, house: House = STANDARD) -> list[Chapter]:
    """A game's mishaps under a table's rules, by the part of the hand in which they happen.

    With no game, they are those of plain stud, and of every twist that a home game may add.
    """
    facts = facts_of((variant or variants()[book().first_game]).under(house))
    page = _PAGES.get_template("mishaps.md").render(Context({**facts, "general": not variant}, autoescape=False))
    chapters = []
    for title, anchor, text in headed("##", page):
        found = tuple(_mishap(*each) for each in headed("###", text))
        opening = text.partition("###")[0].strip()
        if found or opening:
            chapters.append(Chapter(title, anchor, opening, found))
    return chapters


@cache
def mishaps() -> dict[str, Mishap]:
    """Every mishap that any game can have, by its anchor."""
    return {mishap.anchor: mishap for chapter in mishaps_of(None) for mishap in chapter.mishaps}


Facts = Mapping[str, object]

_STUD_DEALS = [Moves(down=2, up=1), Moves(up=1), Moves(up=1), Moves(up=1), Moves(down=1)]
# With a mechanic that does not say what it does to a hand, only the remedies that suit any deal are offered.
_ANY_DEAL = {"any_size": True, "stud_deal": False, "door_card": False, "river_stays": False}


def facts_of(variant: Variant) -> Facts:
    facts = {**_deal(variant), **_hand(variant), **_twists(variant), **_stakes(variant)}
    return facts if variant.shape_known else facts | _ANY_DEAL


def _deal(variant: Variant) -> Facts:
    stages = variant.shape.stages
    steps = [stage.moves for stage in stages]
    first_bet = next((place for place, moves in enumerate(steps) if moves.bet or moves.rolls), len(steps))
    first, later = steps[0], steps[first_bet:]
    later_down = [
        moves for moves in later if moves.down or moves.swaps or moves.either_way or moves.flip_fee is not None
    ]
    ends_down = later_down == [Moves(down=1)] and steps[variant.shape.last_deal] == Moves(down=1)
    # The rulebooks leave an exposed river up, which is fair only if that changes nothing but what the others know.
    harmless_up = not (variant.faces_matter or _cards_set_things_off(variant) or variant.no_peek)
    return {
        "stud_deal": [moves for moves in steps if not moves.bet] == _STUD_DEALS and not variant.supplies,
        "first_down": any(moves.down for moves in steps[:first_bet]),
        "door_card": bool(first.down and first.up) and not variant.supply_on(stages[0].street) and not variant.no_peek,
        "stud_start": first == _STUD_DEALS[0],
        "hole_cards": first.down,
        "backs": " ".join(["??"] * (first.down + first.up - 1)),
        "later_cards": any(moves.dealt or moves.shared or moves.swaps for moves in later),
        "later_markers": any(moves.marker for moves in later),
        "later_down": bool(later_down),
        "ends_down": ends_down,
        "river_stays": ends_down and harmless_up and steps[-2] == Moves(down=1) and bool(steps[-1].bet),
        "one_last_card": variant.shape.last_deal > first_bet and steps[variant.shape.last_deal].dealt == 1,
        "burns": variant.burns,
        "boards": variant.shape.last_showing >= 0,
        "boards_decide": variant.boards_decide,
        "deck": str(len(variant.deck)),
        "jokers": counted(len(variant.deck_jokers), "joker") if variant.deck_jokers else "",
        "centre_joker": variant.joker,
    }


def _cards_set_things_off(variant: Variant) -> bool:
    return variant.has_events or any(listener.trigger_cards for listener in variant.listeners)


def _hand(variant: Variant) -> Facts:
    changes = [(listener.describe(variant), *listener.size_change(None)) for listener in variant.listeners]
    return {
        "cards": counted(len(variant.faces), "card"),
        "size": number(len(variant.faces)),
        "shared": bool(variant.shape.shared or variant.joker),
        "gains": _as_markdown(rule for rule, _, most in changes if most > 0),
        "losses": _as_markdown(rule for rule, least, _ in changes if least < 0),
        "shows_down": not variant.knocks_out and variant.shape.end.down + variant.shape.end.may_be_down > 0,
        "low": bool(variant.low_share),
        "four_card_hands": any(share.counts_four_cards for share in variant.shares),
    }


def _as_markdown(rules: Iterable[str]) -> str:
    """A rule can hold a table's own words, such as a marker's name, and those stay text."""
    return re.sub(r"[\\`*_\[\]<&]", r"\\\g<0>", " ".join(" ".join(rules).split()))


def _twists(variant: Variant) -> Facts:
    steps = variant.shape.moves
    return {
        "no_peek": variant.no_peek,
        "exposes": any(moves.expose for moves in steps),
        "stacks": any(moves.stacks for moves in steps),
        "discards": any(moves.discard for moves in steps),
        "passes": any(moves.passes for moves in steps),
        "chooses_cards": bool(variant.supplies) or any(moves.swaps for moves in steps),
        "markers": bool(variant.markers),
        "declares": variant.declares,
        "piles": bool(variant.small_pile),
        "wilds": variant.has_wilds,
        "moving_wilds": any(wild.moves for wild in variant.wilds),
        "events": _as_markdown(each.describe(variant) for each in variant.triggers if each.effects(variant.money)),
        "sets_off": _cards_set_things_off(variant),
        "faces_matter": variant.faces_matter,
        "fees": variant.takes_fees,
    }


def _stakes(variant: Variant) -> Facts:
    house, told = variant.house, variant.money.told
    limits = {"small": house.stakes.small, "big": house.stakes.big}
    used = {stage.moves.bet for stage in variant.shape.bets}
    sizes = {size for limit, size in limits.items() if limit in used or variant.no_peek}
    return {
        "ante": told(house.stakes.ante) if house.stakes.ante else "",
        "bring_in": told(house.bring_in) if variant.bring_in else "",
        "low_brings_in": variant.bring_in == "low card",
        "completes": house.bring_in < house.stakes.small,
        "short_bring_in": told(house.bring_in - 1) if variant.bring_in and house.bring_in > 1 else "",
        "small": told(house.stakes.small),
        "big": told(house.stakes.big),
        "sizes": variant.money.told_each(sorted(sizes), "or"),
        "two_sizes": len(sizes) > 1,
        "spread": house.spread,
    }

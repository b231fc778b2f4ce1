"""The rules for the cards: setting up, what to watch for, each street, and running out."""

from collections.abc import Iterator
from dataclasses import replace

from rulebook.engine.rules.mechanics.dealing_order import ORDER_RULES
from rulebook.engine.rules.mechanics.hooks_and_traits import Listener, Step
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant import Planned, Variant
from rulebook.engine.words import counted, listed, number, sentences

from ..house_rules_that_decide import switches_in
from .betting import bring_in
from .rule_item_and_phases import Item, Phase, item_of, when


def set_up(variant: Variant) -> Iterator[Item]:
    ante = variant.house.stakes.ante
    words = sentences(
        f"Two to {number(variant.players)} can play." if variant.players > 2 else "Two play.",
        f"Everyone antes {variant.money.told(ante)}." if ante else "There is no ante.",
        "Deal clockwise from the dealer’s left,",
        "and burn a card before each deal after the first." if variant.burns else "and burn no cards.",
        "Whatever a player pays goes into the pot." if variant.takes_fees else "",
    )
    yield Item("table", Phase.SET_UP, "", words)
    if variant.markers:
        names = listed(f"the {marker}" for marker in variant.markers)
        words = f"Lay {counted(len(variant.markers), 'card')} face down in the centre, belonging to no hand: {names}."
        yield Item("markers", Phase.SET_UP, "", words)


def deal(variant: Variant) -> Iterator[Item]:
    """A rule that one step brings into play follows that step. The rest come before the first card."""
    needed: dict[int, list[Item]] = {}
    wild_markers = {wild.reads_marker for wild in variant.wilds if wild.reads_marker}
    if up_cards := _getting_up_cards(variant):
        place = next(at for at, each in enumerate(variant.plan) if _gives_up_cards(variant, each))
        needed.setdefault(place, []).extend(up_cards)
    for listener in sorted(variant.listeners, key=lambda each: not each.lays_marker):  # a marker, then its use
        if (first := _first_needed(variant, listener)) is not None:
            needed.setdefault(first, []).append(item_of(listener, variant, Phase.DEAL))
        elif listener in variant.wilds or listener.lays_marker in wild_markers:
            yield item_of(listener, variant, Phase.WILDS)
        elif not listener.shares_needed:
            yield item_of(listener, variant, Phase.EVENTS)
    if variant.bring_in:
        place = next(at for at, each in enumerate(variant.plan) if each.step.moves.bet)
        needed.setdefault(place - 1, []).append(bring_in(variant))
    for street in variant.streets:
        yield from _street(variant, street, needed)


def _street(variant: Variant, street: Street, needed: dict[int, list[Item]]) -> Iterator[Item]:
    def words(steps: tuple[Step, ...]) -> str:
        return sentences(*(step.describe(variant, street.name) for step in steps))

    places = [at for at, each in enumerate(variant.plan) if each.street is street]
    pause = max((count for count, at in enumerate(places, 1) if at in needed), default=len(places))
    before, after = street.plan[:pause], street.plan[pause:]
    yield replace(item_of(street, variant, Phase.DEAL), words=words(before), then=words(after))
    yield from (replace(item, during=street.key) for at in places for item in needed.get(at, ()))


def _first_needed(variant: Variant, listener: Listener) -> int | None:
    """The place in the plan of the step that turns its marker, or that comes just before the bet that it is about."""
    for place, (street, step) in enumerate(variant.plan):
        if step.moves.marker and step.moves.marker == listener.reads_marker:
            return place
        if street.name == listener.debt_street and (step.moves.bet or step.moves.rolls):
            return max(place - 1, 0)
    return None


def _gives_up_cards(variant: Variant, planned: Planned) -> bool:
    return bool(planned.step.moves.up and (variant.supply_on(planned.street.name) or not variant.supplies))


def has_turn_order(variant: Variant) -> bool:
    """Whether there is anything to say of who gets an up card first."""
    if not any(stage.moves.up for stage in variant.shape.stages):
        return False
    if variant.supplies:
        return all(each.follows_order for each in variant.supplies)
    return variant.order != "dealer's left"


def _getting_up_cards(variant: Variant) -> list[Item]:
    items = [item_of(supply, variant, Phase.DEAL) for supply in variant.supplies]
    if has_turn_order(variant):
        aside = "" if variant.order == "dealer's left" else "This does not change who opens the betting."
        words = sentences(ORDER_RULES[variant.order], aside)
        wilds_count = variant.house.board_wilds == "count" and switches_in(variant, ["board-wilds"])
        by_board = variant.order in ("high board", "low board")
        rulings = when(by_board and wilds_count, f"Wilds that everyone knows count as wild on that {variant.order}.")
        items.append(Item("order", Phase.DEAL, "Who goes first", words, rulings))
    return items


def running_out(variant: Variant) -> Iterator[Item]:
    if _may_run_out(variant):
        yield _short_deck(variant)
    words = (
        "A player who is all-in stays in, and can win from each opponent only as much as they put in. The rest is a "
        "side pot, settled on its own. If they would open the betting, the next player to their left does."
    )
    last_out = "If everyone in a side pot is put out, the last of them to go takes it."
    rulings = when(variant.spec.settings.last_out, last_out)
    yield Item("all-in", Phase.RUNNING_OUT, "Of chips", words, rulings, general=True)


def _short_deck(variant: Variant) -> Item:
    shared = "turn up one card in the centre instead. It is in every hand, but on no board."
    if variant.burns:
        words = (
            "The deck’s last card is never dealt, and folded cards never return. If too few are left for a burn and a "
            f"card each, shuffle the burned cards back in. If that is still too few, burn one and {shared}"
        )
        return Item("short-deck", Phase.RUNNING_OUT, "Of cards", words, general=True)
    words = (
        "When the deck is empty, shuffle the folded and discarded cards into a new one. If even those would not give "
        f"everyone a card, {shared}"
    )
    rulings = (
        *when(variant.listeners, "That shared card sets nothing off."),
        "With no card left even to share, skip that deal and keep its bet.",
    )
    return Item("short-deck", Phase.RUNNING_OUT, "Of cards", words, rulings, general=True)


def _may_run_out(variant: Variant) -> bool:
    """At a full table."""
    open_ended = any(each.push_fees for each in variant.supplies) or any(each.lays_marker for each in variant.listeners)
    if open_ended or not variant.shape_known:
        return True
    moves = [stage.moves for stage in variant.shape.stages]
    changes = [listener.size_change(None) for listener in variant.listeners]
    bonuses = sum(most for least, most in changes if not least)  # where hands can shrink too, cards only change hands
    each = sum(move.dealt + move.swaps for move in moves) + bonuses
    burns = sum(bool(move.dealt or move.shared) for move in moves) if variant.burns else 0
    centre = variant.shape.shared + len(variant.markers) + sum(len(supply.stalls) for supply in variant.supplies)
    return each * variant.players + burns + centre > len(variant.deck)

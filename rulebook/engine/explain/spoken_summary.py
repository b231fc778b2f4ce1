"""A game in brief: what its dealer says in twenty seconds, and a few words on its wilds and its winners."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rulebook.engine.rules.hand_shape import Stage
from rulebook.engine.rules.mechanics.hooks_and_traits import Mechanic
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, sentences, times, upper_first

from .outline.betting import board_that_opens
from .outline.deal import has_turn_order
from .outline.reworded_rules import is_reworded
from .outline.rule_item_and_phases import Phase
from .outline.rules_in_order import outline, rules_by_key

_DOWN, _TURN, _PASS_LEFT, _PASS_RIGHT = "{} down", "turn {} up", "pass left {}", "pass right {}"
_DECLARE = "We declare."


def spoken_summary(variant: Variant) -> str:
    """Where the table has its own words for a rule, the dealer says those."""
    instead = dict(variant.spec.instead)

    def said(mechanics: Iterable[Mechanic]) -> list[str]:
        return [instead[each.key] if each.key in instead else each.short_text(variant) for each in mechanics]

    listeners = sorted(variant.listeners, key=lambda listener: not listener.lays_marker)  # a marker, then its use
    riding = [listener for listener in listeners if listener.shares_needed]
    steps = said(street for street in variant.streets if street.key not in instead)
    rules = said([*variant.supplies, *(each for each in listeners if not each.shares_needed)])
    ending = _own_ending(variant) or [_winner(variant), *said(riding), *said(variant.shares), _qualifier(variant)]
    placed = {each.key for each in variant.mechanics} | {"split"}
    others = [item.words for item in outline(variant) if item.replaced and item.key not in placed] if instead else []
    return sentences(*_cards(variant), _markers(variant), *steps, *rules, _turns(variant), *ending, *others)


def _own_ending(variant: Variant) -> list[str]:
    """Once words replace a part of who wins, the other parts are said in full, since no brief sentence joins them."""
    keys = [each.key for each in (*variant.shares, *(each for each in variant.triggers if each.shares_needed))]
    if not is_reworded(variant, "split", *keys):
        return []
    rules = rules_by_key(variant)
    split = rules["split"].words if is_reworded(variant, "split") and "split" in rules else ""
    return [*(rules[key].words for key in keys), split or (_DECLARE if variant.declares else "")]


def _cards(variant: Variant) -> Iterator[str]:
    own = {street.name: street.key for street in variant.streets if is_reworded(variant, street.key)}
    if not own and (rolled := _rolls_your_own(variant)):
        yield rolled
        return
    for key, stages in groupby(variant.shape.stages, key=lambda stage: own.get(stage.street)):
        if not key:
            yield _dealt(stages)
        elif (rule := rules_by_key(variant)[key]).words:
            yield f"{rule.title}: {rule.words}"
    yield from _swaps(variant)


def _dealt(stages: Iterable[Stage]) -> str:
    moves: list[tuple[str, int]] = []
    for _, each, *_ in stages:
        moves += [(_DOWN, each.down), ("{} up or down" if each.either_way else "{} up", each.up)]
        moves += [("discard {}", each.discard), (_TURN, each.expose), ("{} shared", each.shared)]
        moves += [("a shared wild joker", each.joker), ("stack the rest", each.stacks)]
        moves += [(_PASS_LEFT if each.passes_left else _PASS_RIGHT, each.passes)]
    runs = groupby((move for move in moves if move[1]), key=lambda move: move[0])
    said = [_run_of(words, [count for _, count in run]) for words, run in runs]
    return upper_first(("; " if any("," in each for each in said) else ", ").join(said)) + "." if said else ""


def _run_of(words: str, counts: list[int]) -> str:
    if words in (_PASS_LEFT, _PASS_RIGHT):
        return words.format(", then ".join(map(number, counts)))
    singly = " one at a time" if words == _TURN and len(counts) > 1 and set(counts) == {1} else ""
    return words.format(number(sum(counts))) + singly


def _swaps(variant: Variant) -> Iterator[str]:
    every = [each.step for each in variant.plan if each.step.moves.swaps and not is_reworded(variant, each.street.key)]
    last = all(not stage.moves.swaps for stage in variant.shape.stages[: variant.shape.last_deal])
    for most, run in groupby(every, key=lambda step: step.moves.swaps):
        fees = [step.most_in_fees(variant) // most for step in run]
        price = f", for {variant.money.told_each([*dict.fromkeys(fees)], 'and then')}" if any(fees) else ""
        rounds = f"{'Then' if last else 'Along the way'}{f', {times(len(fees))},' if len(fees) > 1 else ''}"
        if most == 1:
            yield f"{rounds} you may swap one card{price}."
        else:
            yield f"{rounds} you may draw up to {number(most)} cards{price and price + ' each'}."


def _rolls_your_own(variant: Variant) -> str:
    shape = variant.shape
    showing = [stage.up for stage in shape.bets]
    only_down = not any(stage.moves.up or stage.moves.discard or stage.moves.passes for stage in shape.stages)
    singly = all(stage.moves.down <= 1 and not stage.moves.swaps for stage in shape.stages[1:])
    turns = sum(bool(stage.moves.expose) for stage in shape.stages)
    one_a_round = showing[:turns] == [*range(1, turns + 1)] and shape.end.up == turns
    if not (only_down and singly and one_a_round and turns > 2) or shape.shared or variant.joker or variant.no_peek:
        return ""
    left = len(showing) - turns
    bets = {0: "each bet", 1: "each bet but the last"}.get(left, f"each of the first {number(turns)} bets")
    return f"{upper_first(number(len(variant.faces)))} cards, all dealt down. Turn one up before {bets}."


def _markers(variant: Variant) -> str:
    def when(name: str) -> str:
        street = variant.street(name)
        return f"on {name}" if street.numbered else "first" if street is variant.streets[0] else "later"

    kept = (each for each in variant.plan if each.step.moves.marker and not is_reworded(variant, each.street.key))
    turns = [f"the {each.step.moves.marker} {when(each.street.name)}" for each in kept]
    return f"We turn {listed(turns)}." if turns else ""


def _turns(variant: Variant) -> str:
    orders = {"dealer's left": "", "rotating": "First turn moves left each round."}
    order = orders.get(variant.order, f"Later up cards go first to the best {variant.order}.")
    low_opens = variant.opener == "low board" and variant.boards_decide
    worst, later = variant.bring_in_extreme, "after that, " if variant.bring_in else ""
    scale = f", by {variant.low_scale}" if board_that_opens(variant) != variant.opener else ""
    said = {
        "order": order if has_turn_order(variant) else "",
        "bring-in": f"The {worst} face-up card must start the betting." if variant.bring_in else "",
        "opener": upper_first(f"{later}the lowest cards showing bet first{scale}.") if low_opens else "",
    }
    return sentences(*(words for key, words in said.items() if not is_reworded(variant, key)))


def _winner(variant: Variant) -> str:
    first, *others = (share.brief(variant, overruled=False) for share in variant.shares)
    if variant.shares_needed:
        return f"To take the pot, win {variant.contests_needed}: {listed([first, *others])}."
    if not others:
        return f"{upper_first(first)} wins."
    return sentences(f"{upper_first(first)} splits with {listed(others)}.", _DECLARE if variant.declares else "")


def _qualifier(variant: Variant) -> str:
    top = variant.low_share.qualifier if variant.low_share else None
    return f"A low needs five different ranks, none above {number(top)}." if top else ""


def wilds_in_brief(variant: Variant) -> str:
    if is_reworded(variant, *(wild.key for wild in variant.wilds)):
        return sentences(*(item.words for item in outline(variant) if item.phase is Phase.WILDS))
    joker = ["a shared joker"] if variant.joker else []
    return upper_first(listed([wild.brief() for wild in variant.wilds] + joker)) or "None"


def winners_in_brief(variant: Variant) -> str:
    if ending := _own_ending(variant):
        return sentences(*ending)
    first, *others = (share.brief(variant) for share in variant.shares)
    if variant.shares_needed:
        return upper_first(f"{variant.contests_needed}, or the pot rides: {listed([first, *others])}")
    split = f" splits with {listed(others)}" if others else ""
    return upper_first(f"{first}{split}{', by declaration' if variant.declares else ''}")

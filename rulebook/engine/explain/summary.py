"""A game in brief: what its dealer says in twenty seconds, and a few words on its wilds and its winners."""

from itertools import groupby

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, sentences, times, upper_first

from .outline.betting import board_that_opens
from .outline.deal import has_turn_order

_DOWN, _TURN, _PASS_LEFT, _PASS_RIGHT = "{} down", "turn {} up", "pass left {}", "pass right {}"


def spoken_summary(variant: Variant) -> str:
    listeners = sorted(variant.listeners, key=lambda listener: not listener.lays_marker)  # a marker, then its use
    steps = (street.short_text(variant) for street in variant.streets)
    rules = (
        mechanic.short_text(variant) for mechanic in (*variant.supplies, *(w for w in listeners if not w.shares_needed))
    )
    riding = (listener.short_text(variant) for listener in listeners if listener.shares_needed)
    conditions = (share.short_text(variant) for share in variant.shares)
    return sentences(
        _cards(variant), _markers(variant), *steps, *rules, _turns(variant), _winner(variant), *riding, *conditions
    )


def _cards(variant: Variant) -> str:
    if own := _rolls_your_own(variant):
        return own
    moves: list[tuple[str, int]] = []
    for _, each, *_ in variant.shape.stages:
        moves += [(_DOWN, each.down), ("{} up or down" if each.either_way else "{} up", each.up)]
        moves += [("discard {}", each.discard), (_TURN, each.expose), ("{} shared", each.shared)]
        moves += [("a shared wild joker", each.joker), ("stack the rest", each.stacks)]
        moves += [(_PASS_LEFT if each.passes_left else _PASS_RIGHT, each.passes)]
    runs = groupby((move for move in moves if move[1]), key=lambda move: move[0])
    said = [_run_of(words, [count for _, count in run]) for words, run in runs]
    return sentences(
        upper_first(("; " if any("," in each for each in said) else ", ").join(said)) + ".", _swaps(variant)
    )


def _run_of(words: str, counts: list[int]) -> str:
    if words in (_PASS_LEFT, _PASS_RIGHT):
        return words.format(", then ".join(map(number, counts)))
    singly = " one at a time" if words == _TURN and len(counts) > 1 and set(counts) == {1} else ""
    return words.format(number(sum(counts))) + singly


def _swaps(variant: Variant) -> str:
    swaps = [planned.step for planned in variant.plan if planned.step.moves.swaps]
    if not swaps:
        return ""
    fees = [step.most_in_fees(variant) for step in swaps]
    price = f", for {variant.money.told_each([*dict.fromkeys(fees)], 'and then')}" if any(fees) else ""
    last = all(not stage.moves.swaps for stage in variant.shape.stages[: variant.shape.last_deal])
    rounds = f"{'Then' if last else 'Along the way'}{f', {times(len(swaps))},' if len(swaps) > 1 else ''}"
    return f"{rounds} you may swap one card{price}."


def _rolls_your_own(variant: Variant) -> str:
    shape = variant.shape
    showing = [stage.up for stage in shape.bets]
    only_down = not any(stage.moves.up or stage.moves.discard or stage.moves.passes for stage in shape.stages)
    singly = all(stage.moves.down <= 1 and not stage.moves.swaps for stage in shape.stages[1:])
    turns = sum(bool(stage.moves.expose) for stage in shape.stages)
    one_a_round = showing[:turns] == [*range(1, turns + 1)] and shape.end.up == turns
    if not (only_down and singly and one_a_round and turns > 2) or shape.shared or shape.joker or shape.no_peek:
        return ""
    bets = {0: "each bet", 1: "each bet but the last"}.get(
        len(showing) - turns, f"each of the first {number(turns)} bets"
    )
    return f"{upper_first(number(len(variant.faces)))} cards, all dealt down. Turn one up before {bets}."


def _markers(variant: Variant) -> str:
    def when(name: str) -> str:
        street = variant.street(name)
        return f"on {name}" if street.numbered else "first" if street is variant.streets[0] else "later"

    turns = [f"the {stage.moves.marker} {when(stage.street)}" for stage in variant.shape.stages if stage.moves.marker]
    return f"We turn {listed(turns)}." if turns else ""


def _turns(variant: Variant) -> str:
    orders = {"dealer's left": "", "rotating": "First turn moves left each round."}
    order = orders.get(variant.order, f"Later up cards go first to the best {variant.order}.")
    return sentences(
        order if has_turn_order(variant) else "",
        f"{upper_first(variant.bring_in)} brings it in." if variant.bring_in else "",
        f"Best {board_that_opens(variant)} opens." if variant.opener == "low board" and variant.boards_decide else "",
    )


def _winner(variant: Variant) -> str:
    first, *others = (share.brief(variant, overruled=False) for share in variant.shares)
    if variant.shares_needed:
        return f"To take the pot, win {variant.contests_needed}: {listed([first, *others])}."
    if not others:
        return f"{upper_first(first)} wins."
    return f"{upper_first(first)} splits with {listed(others)}; {'we declare' if variant.declares else 'cards speak'}."


def wilds_in_brief(variant: Variant) -> str:
    joker = ["a shared joker"] if variant.joker else []
    return upper_first(listed([wild.brief() for wild in variant.wilds] + joker)) or "None"


def winners_in_brief(variant: Variant) -> str:
    first, *others = (share.brief(variant) for share in variant.shares)
    if variant.shares_needed:
        return upper_first(f"{variant.contests_needed}, or the pot rides: {listed([first, *others])}")
    split = f" splits with {listed(others)}" if others else ""
    return upper_first(f"{first}{split}{', by declaration' if variant.declares else ''}")

"""What a dealer says before a variant, in twenty seconds, and then does."""

from itertools import groupby
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, sentences, times, upper_first

from .deal_text import legs, markers_laid
from .reasons import BETTING_SWITCHES, switches_in
from .rule_text import Rule, every_rule, rules_by_key

_DOWN, _TURN, _PASS_LEFT, _PASS_RIGHT = "{} down", "turn {} up", "pass left {}", "pass right {}"


class Instruction(NamedTuple):
    heading: str
    text: str
    rules: tuple[str, ...]  # the keys of those that it carries out


def patter(variant: Variant) -> str:
    watchers = sorted(variant.watchers, key=lambda watcher: not watcher.lays_marker)  # a marker, then its use
    steps = (street.aloud(variant) for street in variant.streets)
    rules = (mechanic.aloud(variant) for mechanic in (*variant.supplies, *(w for w in watchers if not w.shares_needed)))
    riding = (watcher.aloud(variant) for watcher in watchers if watcher.shares_needed)
    conditions = (share.aloud(variant) for share in variant.shares)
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
    return sentences(upper_first(", ".join(said)) + ".", _swaps(variant))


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
    price = f", for {listed(dict.fromkeys(fees), 'and then')}" if any(fees) else ""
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
    order = orders.get(variant.order, f"Later rounds start at the best {variant.order}.")
    return sentences(
        order if "order" in rules_by_key(variant) else "",
        f"{upper_first(variant.bring_in)} brings it in." if variant.bring_in else "",
        "Best low board opens." if variant.opener == "low board" and variant.boards_decide else "",
    )


def _winner(variant: Variant) -> str:
    first, *others = (share.brief(variant, overruled=False) for share in variant.shares)
    if variant.shares_needed:
        return f"To take the pot, win {variant.contests_needed}: {listed([first, *others])}."
    if not others:
        return f"{upper_first(first)} wins."
    return f"{upper_first(first)} splits with {listed(others)}; {'we declare' if variant.declares else 'cards speak'}."


def _from_rules(heading: str, rules: tuple[Rule, ...], *more: str) -> list[Instruction]:
    said = [rule for rule in rules if not rule.taken_for_granted]
    text = sentences(*(rule.text for rule in said), *more)
    return [Instruction(heading, text, tuple(rule.key for rule in said))] if text else []


def dealing_steps(variant: Variant) -> list[Instruction]:
    """From the ante to the showdown, in order."""
    groups = {group.key: group for group in every_rule(variant)}
    steps = _from_rules("The table", groups["deal"].rules[:1], markers_laid(variant))
    supply = _from_rules(variant.supplies[0].heading() if variant.supplies else "Up cards", groups["supply"].rules)
    for leg in legs(variant):
        steps.append(Instruction(leg.heading, leg.text, tuple(street.key for street in leg.streets)))
        name = leg.streets[0].name
        if any(moves.up for moves in variant.shape.of_street(name)) and (
            variant.supply_on(name) or not variant.supplies
        ):
            laid_out_first = any(each.stalls for each in variant.supplies) or len(leg.streets) > 1 or len(steps) > 2
            place = len(steps) - 1 if laid_out_first else len(steps)
            steps[place:place], supply = supply, []
    ending = "Only turned cards count, and the last player left wins." if variant.knocks_out else ""
    return steps + _from_rules("The end" if variant.knocks_out else "Showdown", groups["share"].rules, ending)


def standing_orders(variant: Variant) -> list[Instruction]:
    """What the dealer watches for all the way through."""
    groups = {group.key: group for group in every_rule(variant)}
    among = [*(["equal-boards"] if variant.boards_decide else []), *BETTING_SWITCHES]
    switches = [variant.house.rule(name) for name in switches_in(variant, among) if name != "open-pair"]
    triggers = [step for rule in groups["trigger"].rules for step in _from_rules(rule.heading, (rule,))]
    return [
        *_from_rules("Betting", groups["betting"].rules, *switches),
        *_from_rules("Wilds", groups["wild"].rules),
        *triggers,
    ]

"""What a dealer says before a variant, in twenty seconds, and then does."""

from itertools import groupby
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, sentences, upper_first

from .deal_text import legs, markers_laid
from .reasons import BETTING_SWITCHES, switches_in
from .rule_text import Rule, every_rule, rules_by_key


class Instruction(NamedTuple):
    heading: str
    text: str
    rules: tuple[str, ...]  # the keys of those that it carries out


def patter(variant: Variant) -> str:
    watchers = sorted(variant.watchers, key=lambda watcher: not watcher.lays_marker)  # a marker, then its use
    steps = (street.aloud(variant) for street in variant.streets)
    rules = (mechanic.aloud(variant) for mechanic in (*variant.supplies, *watchers))
    conditions = (share.aloud(variant) for share in variant.shares)
    return sentences(_cards(variant), *steps, _markers(variant), *rules, _turns(variant), _winner(variant), *conditions)


def _cards(variant: Variant) -> str:
    moves: list[tuple[str, int]] = []
    for _, each, *_ in variant.shape.stages:
        moves += [("{} down", each.down), ("{} up", each.up), ("discard {}", each.discard)]
        moves += [("turn {} up", each.expose), ("{} shared", each.shared), ("a shared wild joker", each.joker)]
    runs = groupby((move for move in moves if move[1]), key=lambda move: move[0])
    said = [words.format(number(sum(count for _, count in run))) for words, run in runs]
    if _rolls_your_own(variant):
        held = upper_first(number(len(variant.faces)))
        return f"{held} cards, all dealt down. Turn one up before each bet but the last."
    return upper_first(", ".join(said)) + "."


def _rolls_your_own(variant: Variant) -> bool:
    shape = variant.shape
    showing = [stage.up for stage in shape.bets]
    only_down = not any(stage.moves.up or stage.moves.discard for stage in shape.stages)
    one_a_round = showing == [*range(1, len(showing)), len(showing) - 1]
    return only_down and one_a_round and len(showing) > 3 and not (shape.shared or shape.joker or shape.no_peek)


def _markers(variant: Variant) -> str:
    turns = [f"the {stage.moves.marker} on {stage.street}" for stage in variant.shape.stages if stage.moves.marker]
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
    steps = _from_rules("Ante up", groups["deal"].rules[:1], markers_laid(variant))
    supply = _from_rules(variant.supplies[0].heading() if variant.supplies else "Up cards", groups["supply"].rules)
    for leg in legs(variant):
        steps.append(Instruction(leg.heading, leg.text, tuple(street.key for street in leg.streets)))
        name = leg.streets[0].name
        if any(moves.up for moves in variant.shape.of_street(name)) and (
            variant.supply_on(name) or not variant.supplies
        ):
            steps[-1:-1], supply = supply, []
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

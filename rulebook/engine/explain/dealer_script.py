"""What a dealer says before a variant, in twenty seconds, and then does."""

from itertools import groupby
from typing import NamedTuple

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, sentences, times, upper_first

from .deal_text import legs, markers_laid
from .reasons import BETTING_SWITCHES, switches_in
from .rule_text import RuleText, every_rule, rules_by_key

_DOWN, _TURN, _PASS_LEFT, _PASS_RIGHT = "{} down", "turn {} up", "pass left {}", "pass right {}"


class Instruction(NamedTuple):
    heading: str
    text: str
    rules: tuple[str, ...]  # the keys of those that it carries out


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


def _from_rules(heading: str, rules: tuple[RuleText, ...], *more: str) -> list[Instruction]:
    said = [rule for rule in rules if not rule.taken_for_granted]
    text = sentences(*(rule.text for rule in said), *more)
    return [Instruction(heading, text, tuple(rule.key for rule in said))] if text else []


def dealing_steps(variant: Variant) -> list[Instruction]:
    """From the ante to the showdown, in order."""
    groups = {group.key: group for group in every_rule(variant)}
    steps = _from_rules("The table", groups["deal"].rules[:1], markers_laid(variant))
    supply = _from_rules(variant.supplies[0].heading() if variant.supplies else "Up cards", groups["supply"].rules)
    for leg in legs(variant):
        name, step = leg.streets[0].name, Instruction(leg.heading, leg.text, tuple(each.key for each in leg.streets))
        moves = variant.shape.of_street(name)
        if supply and any(each.up for each in moves) and (variant.supply_on(name) or not variant.supplies):
            steps += _with_supply(variant, step, supply.pop(), hole_cards_first=any(each.down for each in moves))
        else:
            steps.append(step)
    ending = "Only turned cards count, and the last player left wins." if variant.knocks_out else ""
    shares, rest = groups["share"].rules[: len(variant.shares)], groups["share"].rules[len(variant.shares) :]
    steps += _from_rules("The end" if variant.knocks_out else "Showdown", shares, ending)
    return steps + [step for rule in rest for step in _from_rules(rule.heading, (rule,))]


def _with_supply(
    variant: Variant, street: Instruction, supply: Instruction, hole_cards_first: bool
) -> list[Instruction]:
    """Nobody is told to take an up card before the hole cards are out."""
    if not hole_cards_first:
        return [supply, street]
    layout = sentences(*(each.laying_out(variant) for each in variant.supplies))
    before = [Instruction("Set up", layout, supply.rules)] if layout else []
    return [*before, street, supply._replace(text=supply.text.removeprefix(layout).strip())]


def dealer_reminders(variant: Variant) -> list[Instruction]:
    """What the dealer watches for all the way through."""
    groups = {group.key: group for group in every_rule(variant)}
    among = [*(["equal-boards"] if variant.boards_decide else []), *BETTING_SWITCHES]
    switches = [variant.house.rule(name) for name in switches_in(variant, among) if name != "open-pair"]
    triggers = [step for rule in groups["trigger"].rules for step in _from_rules(rule.heading, (rule,))]
    reminders = (text for mechanic in variant.mechanics for text in mechanic.reminders(variant))
    fees = any(m.most_in_fees(variant) for m in variant.mechanics) or any(s.takes_bids for s in variant.supplies)
    return [
        *_from_rules("Betting", groups["betting"].rules, *switches),
        *_from_rules("Wilds", groups["wild"].rules),
        *triggers,
        *_from_rules("Remember", (), *dict.fromkeys(reminders), "Every fee goes into the pot." if fees else ""),
        *_from_rules("If the deck runs out", (), _running_out(variant)),
    ]


def _running_out(variant: Variant) -> str:
    """Nothing, where a full table cannot use up the deck."""
    moves = [stage.moves for stage in variant.shape.stages]
    least, most = variant.hand_sizes  # where hands can shrink too, cards only change hands or are lost
    each = sum(move.dealt + move.swaps for move in moves) + (
        most - len(variant.faces) if least >= len(variant.faces) else 0
    )
    burns = sum(bool(move.dealt or move.shared) for move in moves) if variant.burns else 0
    centre = variant.shape.shared + len(variant.markers) + sum(len(supply.stalls) for supply in variant.supplies)
    open_ended = any(s.push_fees for s in variant.supplies) or any(w.lays_marker for w in variant.listeners)
    if each * variant.players + burns + centre <= len(variant.deck) and not open_ended:
        return ""
    cards = "burned cards into the deck" if variant.burns else "dead cards into a new deck"
    return f"Shuffle the {cards}. If a round still cannot be dealt, turn up one card for everyone to share."

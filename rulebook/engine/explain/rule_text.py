"""A variant's rules in plain English, gathered from its mechanics."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulebook.engine.rules.mechanics.base import Mechanic
from rulebook.engine.rules.mechanics.order import ORDER_RULES
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, lower_first, number, sentences, upper_first

from .deal_text import bets_in_one_sentence, legs, markers_laid


class Passage(NamedTuple):
    """A sentence of a rule or, in the deal, what happens on the streets that `label` names."""

    text: str
    label: str = ""
    changed: bool = False  # the parent's rules do not say it


@dataclass(frozen=True, slots=True)
class RuleText:
    key: str
    heading: str
    passages: tuple[Passage, ...]
    taken_for_granted: bool = False  # it is true, but worth saying only beside a game that differs
    covers: tuple[str, ...] = ()  # the keys of any rules that it says at once

    @property
    def text(self) -> str:
        return " ".join(f"{label}: {lower_first(text)}" if label else text for text, label, _ in self.passages)


@dataclass(frozen=True, slots=True)
class RuleGroup:
    key: str
    title: str
    rules: tuple[RuleText, ...]
    none: str = ""  # what to say of a variant with no rule in it


def _rule(key: str, heading: str, text: str, taken_for_granted: bool = False) -> RuleText:
    return RuleText(key, heading, tuple(map(Passage, re.split(r"(?<=\.) (?=[A-Z])", text))), taken_for_granted)


def every_rule(variant: Variant) -> list[RuleGroup]:
    """The same groups for every variant, with the rules that it takes for granted too."""

    def of(mechanics: Iterable[Mechanic]) -> list[RuleText]:
        return [_rule(each.key, each.heading(), each.describe(variant)) for each in mechanics]

    joker = [_rule("joker", "The joker", "The shared joker is wild.", True)] if variant.joker else []
    changes_wilds = any(wild.effects(variant.money) for wild in variant.wilds)
    no_triggers = "A card can change what is wild, but nothing else." if changes_wilds else "No card sets anything off."
    return [
        RuleGroup("deal", "The deal", (_table_rule(variant), _deal_rule(variant))),
        RuleGroup("supply", "Getting your up cards", (*of(variant.supplies), *_order(variant)), _dealt_up(variant)),
        RuleGroup("wild", "Wild cards", (*of(variant.wilds), *joker), "Nothing is wild."),
        RuleGroup(
            "trigger", "What sets things off", (*of(t for t in variant.triggers if not t.shares_needed),), no_triggers
        ),
        RuleGroup("betting", "Betting", (*_stakes(variant), _bring_in(variant), _opener(variant), _open_pair(variant))),
        RuleGroup(
            "share",
            "Who wins",
            (*of(variant.shares), *of(t for t in variant.triggers if t.shares_needed), *_splitting(variant)),
        ),
    ]


def sections(variant: Variant) -> list[RuleGroup]:
    """The rules said once, as a game's page shows them, with what differs from its parent marked in place."""
    parent = variant.parent.under(variant.house) if variant.parent else None
    groups = []
    for group, theirs in zip(every_rule(variant), every_rule(parent or variant), strict=True):
        said = {passage[:2] for rule in theirs.rules for passage in rule.passages}
        marked = [
            replace(rule, passages=tuple(p._replace(changed=p[:2] not in said) for p in rule.passages))
            for rule in group.rules
        ]
        shown = {rule.key for rule in theirs.rules if not rule.taken_for_granted}
        rules = [rule for rule in marked if not rule.taken_for_granted or rule.key in shown]
        if rules := rules + _dropped(variant, parent, group.key):
            groups.append(replace(group, rules=tuple(rules)))
    return groups


def _dropped(variant: Variant, parent: Variant | None, group: str) -> list[RuleText]:
    kept = {mechanic.key for mechanic in variant.mechanics}
    gone = [each for each in parent.mechanics if each.group == group and each.key not in kept] if parent else []
    texts = {text: each for each in gone if (text := each.absence(variant))}
    return [RuleText(each.key, each.heading(), (Passage(text, changed=True),)) for text, each in texts.items()]


def _table_rule(variant: Variant) -> RuleText:
    seats = f"Two to {number(variant.players)} can play" if variant.players > 2 else "Two play"
    antes = "everyone antes" if variant.players > 2 else "both ante"
    burns = "The dealer burns a card before each deal after the first." if variant.burns else "No cards are burned."
    return _rule(
        "table", "The table", f"{seats}, and {antes if variant.house.stakes.ante else 'there is no ante'}. {burns}"
    )


def _deal_rule(variant: Variant) -> RuleText:
    bets = bets_in_one_sentence(variant)
    streets = (Passage(leg.text, leg.heading) for leg in legs(variant, with_bets=not bets))
    passages = (Passage(markers_laid(variant)), *streets, Passage(bets))
    keys = tuple(street.key for street in variant.streets)
    return RuleText("deal", "The deal", tuple(passage for passage in passages if passage.text), covers=keys)


def _dealt_up(variant: Variant) -> str:
    return "Up cards are not dealt in turn." if variant.shape.last_showing >= 0 else "There are no up cards."


def _order(variant: Variant) -> list[RuleText]:
    if not any(stage.moves.up for stage in variant.shape.stages):
        return []
    if any(not supply.follows_order for supply in variant.supplies):
        return []
    plain = variant.order == "dealer's left" and not variant.supplies
    aside = "" if variant.order == "dealer's left" else "This does not change who opens the betting."
    return [_rule("order", "Who goes first", sentences(ORDER_RULES[variant.order], aside), taken_for_granted=plain)]


def spread_rule(variant: Variant) -> str:
    """Nothing, at fixed limit."""
    house = variant.house
    least, most = house.money.spoken(house.stakes.small), house.money.told(house.stakes.big)
    sizes = f"On any street, bet from {least} to {most}. A raise is at least the last bet or raise, and at most {most}."
    return sizes if house.spread else ""


def _stakes(variant: Variant) -> list[RuleText]:
    if not variant.house.sets_stakes:
        return []
    told = variant.house.stakes_told(bool(variant.bring_in))
    return [_rule("stakes", "The stakes", sentences(told, spread_rule(variant)))]


def _bring_in(variant: Variant) -> RuleText:
    if not variant.bring_in:
        return _rule("bring-in", "The bring-in", "There is no bring-in.", taken_for_granted=True)
    low = variant.bring_in == "low card"
    ace = "low" if not low and variant.low_scale.ace_low else "high"
    worst = "2♣" if low else "K♠" if ace == "low" else "A♠"
    example = "" if variant.has_wilds else f", so {worst} always brings it in"
    text = (
        f"The {'lowest' if low else 'highest'} door card must start the first round with a forced bet. The ace is "
        f"{ace} and suits break a tie{example}."
    )
    return _rule("bring-in", "The bring-in", text)


def _opener(variant: Variant) -> RuleText:
    rounds = "each later round" if variant.bring_in else "every round"
    if not variant.boards_decide:
        return _rule("opener", "Who opens", f"The first player still in, from the dealer’s left, opens {rounds}.")
    return _rule("opener", "Who opens", f"The best {variant.opener} opens {rounds}.")


def _open_pair(variant: Variant) -> RuleText:
    if not any(variant.open_pair_on(stage.street) and stage.moves.bet == "small" for stage in variant.shape.bets):
        return _rule("open-pair", "An open pair", "A pair showing never raises the limit.", taken_for_granted=True)
    text = (
        "If anyone shows a pair on fourth street, any player may bet or raise either the small or the big amount. "
        "After one big wager, the rest of that round is big."
    )
    return _rule("open-pair", "An open pair", text)


def _splitting(variant: Variant) -> list[RuleText]:
    if len(variant.shares) == 1 or variant.shares_needed:
        return []
    if variant.declares:
        outright = "win both outright" if variant.house.both_ways_tie == "loses" else "win or tie both"
        text = (
            "You can win only the half that you declare for, and if everyone goes the same way, that way takes the "
            f"whole pot. Declare both ways and you must {outright}, or you get nothing."
        )
    else:
        text = "The cards speak: there is nothing to declare, and one player can scoop the whole pot."
        if any(share.may_go_unwon(variant) for share in variant.shares):
            text += " A share that nobody wins goes to the other winners."
    return [_rule("split", "The split", text)]


def rulings(variant: Variant) -> list[str]:
    generated = [ruling for mechanic in variant.mechanics for ruling in mechanic.rulings(variant)]
    if variant.spec.settings.last_out:
        generated.append("If everyone in a side pot is put out, the last of them to go takes it.")
    return list(dict.fromkeys([*(text for _, text in variant.spec.rulings), *generated]))


def rules_by_key(variant: Variant) -> Mapping[str, RuleText]:
    """Each rule on the variant's page, and each street alone, by the key that events and reasons cite."""
    return variant.derived(_rules_by_key)


def _rules_by_key(variant: Variant) -> dict[str, RuleText]:
    rules = [rule for group in every_rule(variant) for rule in group.rules if not rule.taken_for_granted]
    rules += [_rule(street.key, street.heading(), street.describe(variant)) for street in variant.streets]
    return {rule.key: rule for rule in rules}


def wilds_in_brief(variant: Variant) -> str:
    joker = ["a shared joker"] if variant.joker else []
    return upper_first(listed([wild.brief() for wild in variant.wilds] + joker)) or "None"


def winners_in_brief(variant: Variant) -> str:
    first, *others = (share.brief(variant) for share in variant.shares)
    if variant.shares_needed:
        return upper_first(f"{variant.contests_needed}, or the pot rides: {listed([first, *others])}")
    split = f" splits with {listed(others)}" if others else ""
    return upper_first(f"{first}{split}{', by declaration' if variant.declares else ''}")

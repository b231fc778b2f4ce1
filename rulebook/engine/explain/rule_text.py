"""A variant's rules in plain English, gathered from its mechanics."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rulebook.engine.rules.mechanics.base import Mechanic
from rulebook.engine.rules.mechanics.order import ORDER_RULES
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, number, upper_first


@dataclass(frozen=True, slots=True)
class Rule:
    key: str
    heading: str
    text: str
    basis: object = field(repr=False)  # two variants have the same rule when this is equal
    absence: str = ""  # what to say of a variant that lacks it, if that needs saying


@dataclass(frozen=True, slots=True)
class RuleGroup:
    title: str
    rules: tuple[Rule, ...]


@dataclass(frozen=True, slots=True)
class Difference:
    """A rule that one or both of two variants have, and that is not the same in the two."""

    before: Rule | None
    after: Rule | None


def sections(variant: Variant) -> list[RuleGroup]:
    def of(mechanics: Iterable[Mechanic]) -> list[Rule]:
        return [
            Rule(each.key, each.heading(), each.describe(variant), each, each.absence(variant)) for each in mechanics
        ]

    order = [Rule("order", "Who goes first", ORDER_RULES[variant.order], variant.order)]
    plain_order = variant.order == "dealer's left" and not any(supply.follows_order for supply in variant.supplies)
    found = {
        "The deal": of(variant.streets) + _table_rules(variant),
        "Getting your up cards": of(variant.supplies) + ([] if plain_order else order),
        "Wild cards": of(variant.wilds),
        "What sets things off": of(variant.triggers),
        "Betting": _betting_rules(variant),
        "Who wins": of(variant.shares) + _splitting(variant),
    }
    return [RuleGroup(title, tuple(rules)) for title, rules in found.items() if rules]


def _table_rules(variant: Variant) -> list[Rule]:
    text = (
        f"Two to {number(variant.players)} can play, and everyone antes."
        if variant.players > 2
        else "Two play, and both ante."
    )
    if variant.burns:
        text += " The dealer burns a card before each deal after the first."
    else:
        text += " No cards are burned."
    return [Rule("table", "The table", text, (variant.players, variant.burns))]


def _betting_rules(variant: Variant) -> list[Rule]:
    rules = []
    if variant.bring_in:
        low = variant.bring_in == "low card"
        ace = "low" if not low and variant.low_scale.ace_low else "high"
        worst = "2♣" if low else "K♠" if ace == "low" else "A♠"
        text = (
            f"The {'lowest' if low else 'highest'} door card must start the first round with a forced bet. The ace is "
            f"{ace} and suits break a tie, so {worst} always brings it in."
        )
        rules.append(Rule("bring-in", "The bring-in", text, text, "There is no bring-in."))
    rounds = "each later round" if variant.bring_in else "every round"
    if not any(street.shows_cards for street in variant.streets) or variant.opener == "dealer's left":
        text = "The first player still in, from the dealer’s left, opens the betting."
    else:
        text = f"The best {variant.opener} opens {rounds}."
        if variant.supplies or variant.order != "dealer's left":
            text += " The order in which cards are handed out makes no difference to that."
    rules.append(Rule("opener", "Who opens", text, (variant.opener, bool(variant.bring_in))))
    if variant.open_pair and variant.house.open_pair == "on":
        text = (
            "If anyone shows a pair on fourth street, any player may bet or raise either the small or the big amount. "
            "After one big wager, the rest of that round is big."
        )
        rules.append(Rule("open-pair", "An open pair", text, text, "A pair on fourth street does not raise the limit."))
    return rules


def _splitting(variant: Variant) -> list[Rule]:
    if len(variant.shares) == 1:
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
    return [Rule("split", "The split", text, variant.declares, "The pot is not split.")]


def rulings(variant: Variant) -> list[str]:
    generated = [ruling for mechanic in variant.mechanics for ruling in mechanic.rulings(variant)]
    return list(dict.fromkeys([*variant.notes, *generated]))


def rules_by_key(variant: Variant) -> dict[str, Rule]:
    return {rule.key: rule for section in sections(variant) for rule in section.rules}


def differences(before: Variant, after: Variant) -> list[Difference]:
    old, new = rules_by_key(before), rules_by_key(after)
    # Every variant has an order of dealing, whether or not its page needs to mention it.
    was: dict[str, object] = {"order": before.order} | {key: rule.basis for key, rule in old.items()}
    changed = [Difference(old.get(key), rule) for key, rule in new.items() if was.get(key) != rule.basis]
    return changed + [Difference(rule, None) for key, rule in old.items() if key not in new and rule.absence]


def wilds_in_brief(variant: Variant) -> str:
    return upper_first(listed([wild.brief() for wild in variant.wilds] + ["a shared joker"] * variant.joker)) or "None"


def winners_in_brief(variant: Variant) -> str:
    prizes = [share.brief(variant) for share in variant.shares]
    if len(prizes) == 1:
        return upper_first(prizes[0])
    return upper_first(f"{prizes[0]} splits with {listed(prizes[1:])}") + (
        ", by declaration" if variant.declares else ""
    )

"""What a dealer says before dealing a variant: short enough for twenty seconds."""

from itertools import groupby

from rulebook.engine.rules.mechanics.markers import MarkPair
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed, lower_first, number, upper_first

from .rule_text import winners_in_brief


def patter(variant: Variant) -> str:
    watchers = sorted(variant.watchers, key=lambda watcher: not isinstance(watcher, MarkPair))  # a marker, then its use
    rules = (mechanic.aloud(variant) for mechanic in (*variant.supplies, *watchers))
    conditions = (share.aloud(variant) for share in variant.shares)
    sentences = [_deal(variant), *_choices(variant), *rules, _turns(variant), _winner(variant), *conditions]
    return " ".join(filter(None, sentences))


def _deal(variant: Variant) -> str:
    moves: list[tuple[str, int]] = []
    if all(street.down == 1 == street.expose for street in variant.streets[1:-1]) and len(variant.streets) > 3:
        return "Every card comes down, and before each bet but the last you turn one up."
    for street in variant.streets:
        moves += [("{} down", street.down), ("{} up", street.up), ("discard {}", street.discard)]
        moves += [("turn {} up", street.expose), ("{} shared", street.shared == "card")]
        moves += [("a shared wild joker", street.shared == "joker")]
    runs = groupby((move for move in moves if move[1]), key=lambda move: move[0])
    return upper_first(", ".join(words.format(number(sum(count for _, count in run))) for words, run in runs)) + "."


def _choices(variant: Variant) -> list[str]:
    sentences = []
    for street in variant.streets:
        if street.flip_fee is not None:
            card = "last" if street is variant.last_deal else street.name
            sentences.append(f"Pay {street.flip_fee} to take the {card} card {'up' if street.down else 'down'}.")
        if street.roll:
            end = "Run out and you’re out." if street.roll == "all" else "Always keep one down."
            sentences.append(f"No peeking: turn cards until you beat the leader. {end}")
        if street.arrange:
            sentences.append(f"Then set {number(street.arrange)} cards aside as a small pile.")
    if turns := [f"the {street.turn} on {street.name}" for street in variant.streets if street.turn]:
        sentences.append(f"We turn {listed(turns)}.")
    return sentences


def _turns(variant: Variant) -> str:
    order = {"dealer's left": "", "rotating": "First turn moves left each round."}
    sentences = [order.get(variant.order, f"Best {variant.order} gets cards first.")]
    if variant.bring_in:
        sentences.append(f"{upper_first(variant.bring_in)} brings it in.")
    if variant.opener == "low board":
        sentences.append("Best low board opens.")
    return " ".join(filter(None, sentences))


def _winner(variant: Variant) -> str:
    brief = winners_in_brief(variant)
    if len(variant.shares) == 1:
        return f"The winner is {'' if variant.shares[0].trumped_by else 'the '}{lower_first(brief)}."
    return f"{brief}." if variant.declares else f"{brief}; cards speak."

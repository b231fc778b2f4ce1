"""The odds form, filled in from a query."""

from typing import Any

from rulebook.engine.odds.limits import from_when
from rulebook.engine.odds.position import hands_can_grow
from rulebook.engine.rules.variant import Variant
from rulebook.judge import sheet as judge
from rulebook.judge.entry import Kind, Tray, with_brackets
from rulebook.judge.forms import FROM_DEALT, FROM_HANDS
from rulebook.judge.seats import Held, hole_cards
from rulebook.judge.sheet import Fields

from .question import Question, marker_names, no_odds
from .wilds import set_by_up_cards

OF_ONE_GAME = ("wild", "dealt", "shared", "marker", "street")
QUESTION_FIELDS = ("name", "hand", "dead", *OF_ONE_GAME)


def as_asked(variant: Variant, typed: Fields) -> Fields:
    """The judge's up cards become hands with unseen hole cards. What belonged to another game goes."""
    typed = judge.with_names_apart(typed)
    changed = typed.get("was", [variant.slug])[-1] != variant.slug
    fields = {name: typed[name] for name in QUESTION_FIELDS if name in typed and not (changed and name in OF_ONE_GAME)}
    if "up" in typed and not hands_given(fields):
        fields["hand"] = [_behind_hole_cards(variant, text) for text in typed["up"]]
    return fields


def hands_given(fields: Fields) -> int:
    return sum(bool(text.strip()) for text in fields.get("hand", ()))


def lost_in_the_change(typed: Fields, asked: Fields) -> bool:
    return any(name in tidied(typed) and name not in asked for name in OF_ONE_GAME)


def tidied(fields: Fields) -> Fields:
    """Without the blanks that a form sends."""
    kept = {name: list(fields.get(name, ())) for name in QUESTION_FIELDS}
    for values in kept.values():
        while values and values[-1].strip() in ("", FROM_HANDS, FROM_DEALT):
            values.pop()
    return {name: values for name, values in kept.items() if values}


def sheet(variant: Variant, fields: Fields, faulty: int | None) -> dict[str, Any]:
    """The judge's form, less its money, with the dead cards and the centre."""
    context = judge.sheet(variant, fields, faulty)
    typed = {name: " ".join(fields.get(name, [])).strip() for name in ("dead", "marker", "street")}
    choices, chosen = context["wild_choices"], context["chosen_wild"]
    dealt = Tray.of(variant, Kind.DEALT, context["typed"]["dealt"]) if set_by_up_cards(variant) else None
    if dealt:
        ways = {FROM_HANDS: "Work it out from the hands", FROM_DEALT: "Work it out: enter up cards"}
        choices = ways | {value: label for value, label in choices.items() if value and value not in ways}
    else:
        # The marker's card says what is wild. This keeps a place for it, so that other wilds are not taken for it.
        choices, chosen = {}, FROM_HANDS if choices else ""
    return context | {
        "no_odds": no_odds(variant),
        "from_when": from_when(variant),
        "wild_choices": choices,
        "chosen_wild": chosen,
        "other_wilds": context["other_wilds"].replace(FROM_HANDS, "").strip(),
        "dealt": dealt,
        "dead": Tray.of(variant, Kind.LIST, typed["dead"]),
        "marker": Tray.of(variant, Kind.LIST, typed["marker"]),
        "marker_title": ", ".join(marker_names(variant)).capitalize(),
        "streets": variant.streets if hands_can_grow(variant) or variant.hand_sizes[0] < len(variant.faces) else (),
        "street": typed["street"],
    }


def a_street_earlier(question: Question, fields: Fields) -> Fields | None:
    """The same hands without their latest cards, where nothing else would have to be wound back."""
    position = question.position
    variant, readings = position.variant, [player.reading for player in question.players]
    sizes = {len(reading.cards) for reading in readings if reading.cards}
    earlier = [len(stage.faces) for stage in variant.shape.bets if len(stage.faces) < max(sizes)]
    regular = variant.hand_sizes == (len(variant.faces),) * 2 and not from_when(variant)
    if not regular or len(sizes) > 1 or not earlier or any(reading.marked for reading in readings):
        return None
    if any(wild.needs_history for wild in variant.wilds) or len(position.table.shared) > variant.joker:
        return None
    hands = [Tray.of(variant, Kind.HAND, text) for text in fields["hand"]]
    for _ in range(max(sizes) - earlier[-1]):
        hands = [tray.removing(len(tray.reading.cards) - 1) for tray in hands]
    return {name: values for name, values in fields.items() if name != "street"} | {"hand": [t.text for t in hands]}


def _behind_hole_cards(variant: Variant, text: str) -> str:
    reading = Tray.of(variant, Kind.BOARD, text).reading
    if not reading.cards or reading.down:
        return text
    return with_brackets([*[Held(up=False)] * hole_cards(variant), *reading.cards])

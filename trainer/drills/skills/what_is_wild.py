"""What is wild now, for this seat?"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from rulebook.engine.cards.card import Rank, shown, whole_ranks
from rulebook.engine.explain import Reason
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Dealt, Exposed, MarkerLaid, Opened, Redealt, ShownDown
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, listed, sentences, upper_first

from ..question import Answer, Explanation, Question, cards_part, choice_part
from ..toolkit.question_builder import Betting, QuestionBuilder, require, skill
from .name_a_hand_or_pick_five import MOST_CARDS, one_seat


def _rules(variant: Variant) -> list[Reason]:
    joker = [Reason("The joker in the centre is wild, and everyone holds it.", "wild-cards")] if variant.joker else []
    return joker + [Reason(wild.describe(variant), wild.key) for wild in variant.wilds]


def goes_by_count(variant: Variant) -> bool:
    return any(wild.moves and not (wild.needs_history or wild.ended_by) for wild in variant.wilds)


def _label(ranks: Iterable[Rank]) -> str:
    return upper_first(listed(rank.plural for rank in sorted(set(ranks)))) or "Nothing"


def ask_wild_ranks(builder: QuestionBuilder, hand: PlayedHand, cut: int) -> Question:
    variant, table = hand.variant, hand.table_before(cut)
    events = hand.events[max((at for at in hand.cuts(Redealt) if at < cut), default=0) : cut]
    landed = [event for event in events if isinstance(event, Exposed) or (isinstance(event, Dealt) and event.up)]
    ranks, fixed = variant.wild_ranks(table), variant.fixed_wild_ranks
    trigger_cards = [rank for wild in variant.wilds for rank in whole_ranks(wild.trigger_cards)]
    # The tempting answers are ranks that were wild before, that lie in the centre, or that came just after a cue card.
    tempting = [
        event.card.rank for event in reversed(events) if isinstance(event, MarkerLaid) and event.name in table.turned
    ]
    tempting += [event.card.rank for before, event in pairwise(landed) if before.card.rank in trigger_cards][::-1]
    tempting += trigger_cards + [event.card.rank for event in reversed(landed)]
    if goes_by_count(variant):
        tempting = [Rank(count) for count in (len(table.seats), len(table.live) + 1, len(table.live) - 1) if count > 1]
    elif any(wild.runs_in_order for wild in variant.wilds):
        tempting = sorted(Rank, key=lambda rank: abs(rank - max(ranks, default=0)))
    labels = [_label(ranks), _label(fixed), *(_label([*fixed, rank]) for rank in tempting), "Nothing"]
    part = choice_part("wild", builder.shuffled(list(dict.fromkeys(labels))[:4]), _label(ranks))
    evenly = len({len(seat.up) for seat in table.seats}) == 1 and variant.order == "dealer's left"
    order = f"Up cards came in this order: {shown(event.card for event in landed)}."
    if evenly and not variant.supplies and not any(stage.moves.swaps for stage in variant.shape.stages):
        order = "Each round was dealt in order, starting with Seat 1."

    def explain(answer: Answer) -> Explanation:
        summary = f"{_label(ranks)} {'are' if ranks else 'is'} wild."
        history = [text for wild in variant.wilds for text in wild.history(table, events)]
        lifted = frozenset(card for seat in table.seats for card in seat.up if card.rank in ranks)
        reasons = [Reason(sentences(summary, *history)), *_rules(variant)]
        return Explanation(reasons, lifted=lifted, view=view_of(variant, table, events=events))

    return Question(
        prompt="Which ranks are wild for everyone now?",
        view=view_of(variant, table, tell_wilds=False, tell_leader=False, events=events),
        parts=(part,),
        explain=explain,
        facts=(order,) if trigger_cards else (),
    )


def ask_wild_cards(variant: Variant, table: Table, seat: int) -> Question:
    player = table.seats[seat]
    player.declared, player.pile, table.shown_down = None, (), False
    visible = (player.up if variant.no_peek and not table.peeked else player.cards) + table.shared
    wilds = [card for card in variant.cards_of(table, player).wilds if card in visible]
    require(1 < len(visible) <= MOST_CARDS)
    part = cards_part("wild", visible, wilds, nobody="None is wild")

    def explain(answer: Answer) -> Explanation:
        texts = [
            f"{upper_first(listed(wilds))} {'is' if len(wilds) == 1 else 'are'} wild." if wilds else "None is wild."
        ]
        if tame := [card for card in visible if card.code in answer["wild"] and card not in wilds]:
            texts.append(f"{listed(tame)} {'is an ordinary card' if len(tame) == 1 else 'are ordinary cards'} here.")
        told = one_seat(view_of(variant, table, [seat], tell_leader=False), seat)
        remarks = (wild.remark(table, player, SEAT_NAMES[seat]) for wild in variant.wilds if player.cards[0] in visible)
        return Explanation([Reason(sentences(*texts, *remarks)), *_rules(variant)], (), frozenset(wilds), told)

    moving = table.tame or any(wild.moves for wild in variant.wilds)
    view = one_seat(view_of(variant, table, [seat], tell_wilds=False, tell_leader=False), seat)
    return Question(
        prompt=f"Which of {SEAT_NAMES[seat]}’s cards are wild?",
        view=replace(view, notes=view_of(variant, table).notes) if moving else view,
        parts=(part,),
        explain=explain,
        focus=seat,
    )


@skill("moving-wilds", "Keeping track of the wild rank", "wild", lambda variant: any(w.moves for w in variant.wilds))
def moving_wilds(builder: QuestionBuilder) -> Question:
    by_count = goes_by_count(builder.variant)
    hand = builder.hand(at_least=4, at_most=6, betting=Betting.FOLDS) if by_count else builder.hand(at_most=6)
    cut = builder.pick(hand.cuts(Opened)[-4:])
    table = hand.table_before(cut)
    require(hand.variant.wild_ranks(table) != hand.variant.fixed_wild_ranks or builder.chance(0.3))
    return ask_wild_ranks(builder, hand, cut)


def _has_steady_wilds(variant: Variant) -> bool:
    if variant.wilds and all(wild.jokers for wild in variant.wilds):
        return False  # a joker needs no spotting
    personal = any(wild.personal for wild in variant.wilds)
    return personal or (variant.has_wilds and not any(wild.moves for wild in variant.wilds))


@skill("spotting-wilds", "Spotting the wild cards", "wild", _has_steady_wilds)
def spotting_wilds(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_least=3, at_most=3)
    table = hand.table_before(builder.pick(hand.cuts((Opened, ShownDown))[-4:]))
    question = ask_wild_cards(hand.variant, table, builder.pick(table.live))
    require(question.parts[0].right or builder.chance(0.4))
    return question

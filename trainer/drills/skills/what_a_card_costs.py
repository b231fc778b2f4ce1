"""What does this card cost?"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from typing import Any

from rulebook.engine.explain import Reason
from rulebook.engine.money import Money
from rulebook.engine.rules.hand_shape import Stage
from rulebook.engine.rules.mechanics.hooks_and_traits import Trigger
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Dealt, LaidOut, PaidFee, Pushed, StreetBegan
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, number, sentences, upper_first

from ..question import Explanation, Part, Question, choice_part
from ..toolkit.question_builder import Betting, QuestionBuilder, require, skill
from .what_happens_now import rule_of
from .who_wins import events_of

CANNOT = "It cannot be pushed"


def _cost(money: Money, price: int) -> str:
    return money.told(price) if price else "nothing"


def _label(money: Money, price: int) -> str:
    return upper_first(_cost(money, price))


def _prices(builder: QuestionBuilder, right: int, others: Iterable[int]) -> Part:
    money, wrong = builder.variant.money, builder.shuffled(sorted(set(others) - {right}))[:3]
    return choice_part("ruling", [_label(money, price) for price in sorted([right, *wrong])], _label(money, right))


def _ask(hand: PlayedHand, table: Table, rule: str, prompt: str, part: Part, why: str, **details: Any) -> Question:
    view = view_of(hand.variant, table, events=events_of(hand, table))
    explanation = Explanation([Reason(why), rule_of(hand.variant, rule)])
    return Question(prompt, view, (part,), lambda _: explanation, **details)


def has_a_market(variant: Variant) -> bool:
    return any(supply.stalls for supply in variant.supplies)


@skill("market-prices", "What a card costs", "ruling", has_a_market)
def market_price(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_most=4)
    variant, market = hand.variant, hand.variant.supplies[0]
    cut = builder.pick([cut for cut in hand.cuts(Dealt) if hand.events[cut].rule == market.key])
    table, bought = hand.table_before(cut), hand.events[cut]
    assert isinstance(bought, Dealt)
    lots = market.lots(variant, table)
    card, price = builder.pick(lots)
    view = view_of(variant, table, events=hand.events[:cut])
    places = dict(zip(table.centre, market.stalls, strict=False))
    centre = [
        spot._replace(label=places.get(spot.seen.card, spot.label) if spot.seen.card else "Unseen")
        for spot in view.centre
    ]
    tariff = [f"{places[lot.card] if lot.card else 'Unseen'}: {_cost(variant.money, lot.price)}." for lot in lots]
    why = f"{card or 'The unseen card'} costs {_cost(variant.money, price)}, since the price goes by the place."
    reasons = [Reason(sentences(why, *tariff)), rule_of(variant, market.key)]
    return Question(
        prompt=f"What would {SEAT_NAMES[bought.seat]} pay for {card or 'the unseen card'}?",
        view=replace(view, centre=tuple(centre)),
        parts=(_prices(builder, price, [*(lot.price for lot in lots), 0, price + 1]),),
        explain=lambda _: Explanation(reasons, view=view),
        focus=bought.seat,
        spotlight=card,
    )


def has_push_fees(variant: Variant) -> bool:
    return any(supply.push_fees for supply in variant.supplies)


@skill("push-fees", "What a push costs", "ruling", has_push_fees)
def push_fee(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_most=4)
    variant, push = hand.variant, hand.variant.supplies[0]
    require(all(sum(moves.up for moves in variant.shape.of_street(street.name)) <= 1 for street in variant.streets))
    offers = [cut for cut in hand.cuts((LaidOut, Dealt)) if hand.events[cut].rule == push.key]

    def offered(cut: int) -> tuple[int | None, int]:
        event = hand.events[cut]
        seat = event.offered_to if isinstance(event, LaidOut) else event.seat if isinstance(event, Dealt) else None
        this_round = takewhile(lambda earlier: not isinstance(earlier, StreetBegan), reversed(hand.events[:cut]))
        return seat, sum(isinstance(earlier, Pushed) and earlier.seat == seat for earlier in this_round)

    pushes = builder.pick(range(len(push.push_fees) + 1))
    cut = builder.pick([cut for cut in offers if offered(cut)[1] == pushes])
    seat, event, table = offered(cut)[0] or 0, hand.events[cut], hand.table_before(cut)
    card = event.cards[0] if isinstance(event, LaidOut) else event.card if isinstance(event, Dealt) else None
    table.centre = [card] if card else []
    labels = [*(_label(variant.money, fee) for fee in sorted({*push.push_fees, 0, 2 * push.push_fees[0]})), CANNOT]
    costs = [_cost(variant.money, fee) for fee in push.push_fees]
    if pushes < len(costs):
        right = upper_first(costs[pushes])
        told = f"This would be push number {number(pushes + 1)} of the round, which costs {costs[pushes]}."
        told += f" The fees, in order, are {listed(costs)}." if len(costs) > 1 else ""
    else:
        right, told = CANNOT, f"A player may push only {counted(pushes, 'card')} in a round, so this one must be kept."
    prompt = f"{SEAT_NAMES[seat]} is offered {card}. What does it cost to push it?"
    facts = (f"{SEAT_NAMES[seat]} has pushed {counted(pushes, 'card')} in this round so far.",)
    part = choice_part("ruling", labels, right)
    return _ask(hand, table, push.key, prompt, part, told, facts=facts, focus=seat, spotlight=card)


def _pot_matching(variant: Variant) -> dict[str, Trigger]:
    return {trigger.key: trigger for trigger in variant.triggers if trigger.matches_pot and trigger.trigger_cards}


@skill("matching", "Matching the pot", "ruling", _pot_matching)
def matching(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_least=3, at_most=4, betting=Betting.BETS)
    rules = _pot_matching(hand.variant)
    cut = builder.pick([cut for cut in hand.cuts(PaidFee) if hand.events[cut].rule in rules])
    table, paid = hand.table_before(cut), hand.events[cut]
    assert isinstance(paid, PaidFee)
    pot, stack, cap, stakes = table.pot, table.seats[paid.seat].stack, rules[paid.rule].pot_cap, hand.setup.stakes
    card = next(card for card in reversed(table.seats[paid.seat].up) if card in rules[paid.rule].trigger_cards)
    money = hand.variant.money
    limits = f"bets are {money.spoken(stakes.small)} and {money.spoken(stakes.big)}"
    facts = [f"The pot is {money.spoken(pot)}, {limits}, and the player has {money.told(stack)}."]
    facts += [f"The table’s cap is {money.told(cap)}."] if cap else []
    if paid.amount == pot:
        why = f"{SEAT_NAMES[paid.seat]} must match the whole pot, which is {money.told(pot)}, whatever the bets."
    elif paid.amount == cap:
        why = f"{SEAT_NAMES[paid.seat]} must match the pot, but never pays more than the cap of {money.told(cap)}."
    else:
        why = f"{SEAT_NAMES[paid.seat]} cannot match the pot, so pays their last {money.told(stack)} and stays in."
    prompt = f"{SEAT_NAMES[paid.seat]} has just got {card}. What does it cost to stay in?"
    part = _prices(builder, paid.amount, [0, stakes.small, stakes.big, pot // 2, pot, 2 * pot, 3 * pot, 4 * pot])
    return _ask(hand, table, paid.rule, prompt, part, why, facts=tuple(facts), focus=paid.seat, spotlight=card)


def _paid_flips(variant: Variant) -> list[Stage]:
    return [stage for stage in variant.shape.stages if stage.moves.flip_fee]


@skill("flip-fees", "Paying to turn the last card", "ruling", _paid_flips)
def flip_fee(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_most=4)
    name, moves, *_ = builder.pick(_paid_flips(hand.variant))
    rule = hand.variant.street(name).key
    require(hand.variant.shape.of_street(name)[0] == moves)
    table = hand.table_before(builder.pick([c + 1 for c in hand.cuts(StreetBegan) if hand.events[c].rule == rule]))
    up, fee = builder.chance(), moves.flip_fee or 0
    usual, other = ("up", "down") if moves.up else ("down", "up")
    why = f"This card comes face {usual} for nothing. Having it face {other} costs {hand.variant.money.told(fee)}."
    prompt = f"{SEAT_NAMES[table.live[0]]} wants the next card face {'up' if up else 'down'}. What does that cost?"
    part = _prices(builder, 0 if up == bool(moves.up) else fee, [0, fee, hand.setup.stakes.big, table.pot])
    return _ask(hand, table, rule, prompt, part, why, focus=table.live[0])

"""How many chips does each player get?"""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.engine.explain import Reason
from rulebook.engine.explain.house_rules_that_decide import odd_chip_rules
from rulebook.engine.explain.why_wins_and_payout import Explainer, showdown_switches
from rulebook.engine.money import CHIPS
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES

from ..question import Answer, Explanation, Part, Question
from ..toolkit.question_builder import Betting, QuestionBuilder, require, skill
from .who_wins import ask_winners, even_money, events_of, last_cards, showdown_explained, showdown_table

EVEN_POT = 12  # a multiple of this divides evenly in most ways


def ask_chips(variant: Variant, table: Table, events: Sequence[Event] = ()) -> Question:
    showdown = settle(variant, table)
    require(not any(award.rides for award in showdown.awards))
    right = tuple(str(showdown.chips[seat]) for seat in table.live)
    side_pots = len(showdown.awards) > 1
    may_be_odd = any(award.pot.amount % EVEN_POT or award.odd_chips for award in showdown.awards)

    part = Part("chips", "chips", {str(seat): SEAT_NAMES[seat] for seat in table.live}, right, money=variant.money)
    chip = () if variant.money == CHIPS else (f"The smallest chip is {variant.money.spoken(1)}.",)

    def explain(answer: Answer) -> Explanation:
        explainer, spoken = Explainer(showdown), variant.money.spoken
        given = dict(zip(table.live, map(int, answer["chips"]), strict=True))
        wrong = [seat for seat in table.live if given[seat] != showdown.chips[seat]]
        reasons = [explainer.result(share) for share in variant.shares]
        reasons += explainer.payout() + showdown_switches(showdown, table, with_chips=True)
        explained = showdown_explained(showdown, table, reasons, events)
        undeserving = [seat for seat in wrong if not showdown.chips[seat]]
        winners = [seat for seat in wrong if showdown.chips[seat]]
        errors = []
        for seat in undeserving[:1]:
            errors.append(Reason(f"{SEAT_NAMES[seat]} gets nothing, not {spoken(given[seat])}."))
            lost = (share for share in variant.shares if seat not in showdown.winners[share.name])
            errors += dict.fromkeys(explainer.why_not(share, seat) for share in lost)
        for seat in winners[:1]:
            due, typed, earns = spoken(showdown.chips[seat]), spoken(given[seat]), explainer.earnings(seat)
            pots = sum(any(paid.get(seat) for paid in award.payments.values()) for award in showdown.awards)
            told = f"{earns}, not {typed}" if side_pots and pots == 1 else f"gets {due}, not {typed}: it {earns}"
            errors.append(Reason(f"{SEAT_NAMES[seat]} {told}."))
        return explained.led_by(errors)

    return replace(
        ask_winners(variant, table, events),
        prompt=f"Hand out the {variant.money.told(table.pot)}.",
        parts=(part,),
        explain=explain,
        facts=("Each seat shows what it put in.", *chip) if side_pots else chip,
        rules=(odd_chip_rules(variant),) if may_be_odd else (),
        money="paid" if side_pots else "",
    )


def with_pot(builder: QuestionBuilder, table: Table, odd: bool) -> Table:
    """A pot that divides evenly in most ways, or else one that leaves a chip over."""
    even = EVEN_POT * builder.pick(range(2, 5 * builder.level + 2))
    even_money(table).dead_money = even + (builder.pick((1, 2, 3, 5, 7)) if odd else 0)
    return table


def _final_table(builder: QuestionBuilder, at_least: int) -> tuple[Table, Sequence[Event]]:
    hand = builder.hand(at_least, at_most=5, betting=Betting.SKIPPED)
    if hand.variant.knocks_out:
        table = builder.pick([table for rolled, table in last_cards(hand) if not rolled.leads and len(table.live) == 2])
    else:
        table = showdown_table(hand, paid=True)
    return table, events_of(hand, table)


@skill("halves", "Cutting the pot in two", "pot", lambda variant: len(variant.shares) > 1 and not variant.shares_needed)
def halves(builder: QuestionBuilder) -> Question:
    table, events = _final_table(builder, 2)
    return ask_chips(builder.variant, with_pot(builder, table, odd=builder.chance(0.3 * builder.level)), events)


@skill("side-pots", "Side pots", "pot")
def side_pots(builder: QuestionBuilder) -> Question:
    table, events = _final_table(builder, 3)
    even_money(table)
    table.dead_money, full = 0, 10 * builder.pick(range(4, 10))
    for player in table.seats:
        player.paid = full if player.live else 0
    winners = [seat for seats in settle(builder.variant, table).winners.values() for seat in seats]
    # It is a winner being short of chips that makes a side pot matter.
    short = [builder.pick(winners or table.live)] if builder.chance(0.7) else []
    count, step = max(min(builder.level - 1, len(table.live) - 2), 1), 5 if builder.level == 3 else 10
    for seat in list(dict.fromkeys(short + builder.shuffled(table.live)))[:count]:
        table.seats[seat].paid, table.seats[seat].stack = builder.pick(range(10, full, step)), 0
    require(len(table.live) > 2 or builder.variant.knocks_out or builder.variant.players == 2)
    return ask_chips(builder.variant, table, events)

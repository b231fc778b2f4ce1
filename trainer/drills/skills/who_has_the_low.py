"""Who has a low or, where any hand qualifies, who has the best?"""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult, winning_cards
from rulebook.engine.explain.house_rules_that_decide import deciding_switches, switches_in
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.ranking.low import Scale
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Event
from rulebook.engine.table.table import Table
from rulebook.engine.words import ORDINALS, SEAT_NAMES, seats_named

from ..question import Answer, Explanation, Question, seats_in, seats_part
from ..toolkit.question_builder import Betting, QuestionBuilder, has_low, low_of, require, skill
from .who_wins import events_of, final_cards, share_closeness


def _low_only(variant: Variant) -> Variant:
    triggers = tuple(trigger for trigger in variant.spec.triggers if not trigger.shares_needed)
    return variant.with_spec(replace(variant.spec, triggers=triggers, shares=(low_of(variant).with_value("place", 1),)))


def low_named(variant: Variant) -> str:
    """What a prompt calls the game's first low. It names the scale, unless every low there is the usual ace-to-five."""
    scales = {low.scale_in(variant) for share in variant.shares if (low := share.as_low())}
    return "low" if scales == {Scale.ACE_TO_FIVE} else f"{variant.low_scale} low"


def ask_low(variant: Variant, table: Table, events: Sequence[Event] = ()) -> Question:
    """The cards alone decide: declarations are left out, and the best low is wanted even where second place wins."""
    for seat in table.seats:
        seat.declared = None
    low_only = variant.derived(_low_only)
    place, share = low_of(variant).place, low_of(low_only)
    showdown = settle(low_only, table)
    explainer, lows = Explainer(showdown), showdown.scores[share.name]
    right = tuple(lows) if share.qualifier else showdown.winners[share.name]

    def about(seat: int) -> Reason:
        if made := showdown.made_hand(share, seat):
            return Reason(f"{SEAT_NAMES[seat]} has {made.phrase_with_wilds}, so qualifies.", "low-hands")
        return explainer.why_not(share, seat)

    def explain(answer: Answer) -> Explanation:
        given, holders = seats_in(answer, "low"), seats_named(right, SEAT_NAMES)
        ticked, left_out = [seat for seat in given if seat not in right], [seat for seat in right if seat not in given]
        errors = [about(seats[0]) for seats in (ticked, left_out) if seats]
        if not right:
            reasons = [Reason("Nobody has a low.", "low-hands"), *map(about, given or table.live[:3])]
        elif share.qualifier:
            summary = Reason(f"{holders} {'has' if len(right) == 1 else 'have'} a low.", "low-hands")
            reasons = [summary, *map(about, ticked + left_out or right)]
        else:
            low = share.read(variant, showdown.holdings[right[0]]).phrase_with_wilds
            best = Reason(f"{holders} {'has' if len(right) == 1 else 'share'} the best low: {low}.", share.key)
            others = explainer.share_reasons(share) if set(given) == set(right) else explainer.against(share, given)
            reasons, errors = [best, *others[1:]], others[1:2] if ticked or left_out else []
            reasons += deciding_switches(low_only, ["home-low"], lambda rules: settle(rules, table).winners)
        if place > 1:
            reasons.append(Reason(f"In this game the half goes to the {ORDINALS[place - 1]}-best low.", share.key))
        hands = [SeatResult(seat, "", showdown.made_hand(share, seat), seat in right) for seat in table.live]
        view = view_of(variant, table, tell_leader=False, events=events)
        return Explanation(reasons, hands, winning_cards(hands), view).led_by(errors)

    nobody = "No low" if share.may_go_unwon(variant) or variant.knocks_out else ""
    barred = " that may play" if share.not_showing or share.without else ""
    low, needs = low_named(variant), f"To qualify, a low needs five different ranks, none above {share.qualifier}."
    return Question(
        prompt=f"Who has a qualifying {low}?" if share.qualifier else f"Who has the best {low}{barred}?",
        view=view_of(variant, table, private_wilds=False, tell_leader=False, events=events),
        parts=(seats_part("low", table.live, right, label="Low", many=True, nobody=nobody, ties=not share.qualifier),),
        explain=explain,
        rules=(needs,) if share.qualifier else (),
        switches=tuple(switches_in(variant, ["home-low"])),
        closeness=min(len(lows), 3) if share.qualifier else share_closeness(showdown, share),
    )


@skill("qualifying", "Spotting a qualifying low", "low", has_low, lambda variant: low_of(variant).qualifier)
@skill("best-low", "Finding the best low", "low", has_low, lambda variant: not low_of(variant).qualifier)
def deal_low(builder: QuestionBuilder) -> Question:
    hand = builder.hand(betting=Betting.SKIPPED)
    table = final_cards(builder, hand)
    question = ask_low(hand.variant, table, events_of(hand, table))
    require(question.parts[0].right or builder.chance())  # or "No low" would be too good a guess
    return question

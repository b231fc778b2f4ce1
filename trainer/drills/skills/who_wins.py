"""Who takes each share?"""

from collections.abc import Sequence
from dataclasses import replace

from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import seat_results, winning_cards
from rulebook.engine.explain.house_rules_that_decide import SHOWDOWN_SWITCHES, switches_in
from rulebook.engine.explain.why_wins_and_payout import Explainer, showdown_switches
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown, settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Event, Redealt, Rolled, ShownDown
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, listed

from ..question import Answer, Explanation, Part, Question, seats_in, seats_part
from ..toolkit.question_builder import Betting, Fits, QuestionBuilder, require, skill
from .who_acts_first import closeness


def showdown_table(hand: PlayedHand, paid: bool = False) -> Table:
    """Where a pot can ride, the first showdown, or else the one at which it was `paid`."""
    require(hand.table.shown_down)
    return hand.table_before(hand.cuts(ShownDown)[-1 if paid else 0] + 1)


def events_of(hand: PlayedHand, table: Table) -> Sequence[Event]:
    """Up to the end of the deal that a table comes from, which is enough to say how each seat left it."""
    return hand.events if table.redeals == hand.table.redeals else hand.events[: hand.cuts(Redealt)[table.redeals]]


def last_cards(hand: PlayedHand) -> list[tuple[Rolled, Table]]:
    """Each moment at which a no-peek seat has turned its last card, with no tie for the lead."""
    moments = []
    for cut in hand.cuts(Rolled):
        rolled, table = hand.events[cut], hand.table_before(cut)
        assert isinstance(rolled, Rolled)
        if not table.seats[rolled.seat].down and all(
            len(won) < 2 for won in settle(hand.variant, table).winners.values()
        ):
            moments.append((rolled, table))
    return moments


def share_closeness(showdown: Showdown, share: Share) -> int:
    scores = sorted(showdown.scores[share.name].values(), reverse=True)
    return closeness(*scores[:2]) if len(scores) > 1 and share.common_rule and abs(scores[0]) < 1 << 24 else 0


def showdown_explained(showdown: Showdown, table: Table, reasons: list[Reason], events: Sequence[Event]) -> Explanation:
    hands = seat_results(showdown, showdown.variant.shares)
    view = view_of(showdown.variant, table, tell_leader=False, events=events)
    return Explanation(reasons, hands, winning_cards(hands), view)


def ask_winners(variant: Variant, table: Table, events: Sequence[Event] = ()) -> Question:
    showdown, shares = settle(variant, table), variant.shares
    prize = "contest" if variant.shares_needed else "half" if len(shares) == 2 else "share"

    def part(share: Share) -> Part:
        unwon = "No low" if share is variant.low_share else f"Nobody wins {share.prize_name(variant)}"
        nobody = unwon if variant.declares or variant.shares_needed or share.may_go_unwon(variant) else ""
        winners = showdown.winners[share.name]
        label = share.label_in(variant)
        return seats_part(share.name, table.live, winners, label=label, many=True, nobody=nobody, ties=True)

    def explain(answer: Answer) -> Explanation:
        explainer, reasons, mistakes = Explainer(showdown), [], []
        missed = [share for share in shares if set(seats_in(answer, share.name)) != set(showdown.winners[share.name])]
        for share in missed:
            result, *why = explainer.against(share, seats_in(answer, share.name))
            if why and len(shares) > 1:  # a reason speaks of hands, and each seat has one for every share
                why[0] = why[0]._replace(text=f"{share.label_in(variant)}: {why[0].text}")
            reasons += [result, *why, *explainer.same_kind(share, besides=seats_in(answer, share.name))]
            mistakes += [why[0], *explainer.winning_wilds(share)] if why else [result]
        for share in shares:
            reasons += [explainer.result(share)] if missed else explainer.share_reasons(share)
        reasons += explainer.overall() + showdown_switches(showdown, table)
        explained = showdown_explained(showdown, table, list(dict.fromkeys(reasons)), events)
        if not missed and len(shares) > 1:
            return replace(explained, point=Reason(explainer.in_short(), cards=explained.lead.cards))
        if missed and (got := [share.prize_name(variant) for share in shares if share not in missed]):
            mistakes.append(Reason(f"You were right about {listed(got)}."))
        return explained.led_by(list(dict.fromkeys(mistakes)))

    wild = any(variant.cards_of(table, table.seats[seat]).wilds for seat in table.live)
    switches = [switch for switch in SHOWDOWN_SWITCHES if wild or switch != "double-ace-flush"]
    return Question(
        prompt="Who wins the pot?" if len(shares) == 1 else f"Who wins each {prize}?",
        view=view_of(variant, table, private_wilds=False, tell_leader=False, events=events),
        parts=tuple(map(part, shares)),
        explain=explain,
        switches=tuple(switches_in(variant, switches)),
        closeness=max(share_closeness(showdown, share) for share in shares),
    )


def ask_last_cards(variant: Variant, rolled: Rolled, table: Table, events: Sequence[Event]) -> Question:
    facts = (f"{SEAT_NAMES[rolled.seat]} has turned their last card. Only turned cards count.",)
    return replace(ask_winners(variant, table, events), prompt="Whose cards are winning?", facts=facts)


def even_money(table: Table) -> Table:
    """With nobody all-in there is one pot, so the cards alone decide the answer."""
    for seat in table.seats:
        seat.paid, seat.stack = 0, 1
    return table


def final_cards(builder: QuestionBuilder, hand: PlayedHand) -> Table:
    """The showdown or, where there is none, a moment at which a seat has turned its last card."""
    return even_money(builder.pick(last_cards(hand))[1] if hand.variant.knocks_out else showdown_table(hand))


def deal_showdown(builder: QuestionBuilder) -> Question:
    hand = builder.hand(betting=Betting.SKIPPED)
    if not hand.variant.knocks_out:
        table = showdown_table(hand)
        return ask_winners(hand.variant, even_money(table), events_of(hand, table))
    moments = last_cards(hand)
    rolled, table = builder.pick([moment for moment in moments if moment[0].leads] or moments[: 1 + builder.level])
    return ask_last_cards(hand.variant, rolled, even_money(table), events_of(hand, table))


def _main_matter(variant: Variant) -> str:
    if variant.declares:
        return "declarations"
    if len(variant.shares) > 1:
        return "split-pots" if all(share.common_rule for share in variant.shares) else "side-shares"
    return "wild-hands" if variant.has_wilds else "low-hands" if variant.low_share else "high-hands"


def _is_about(name: str) -> Fits:
    return lambda variant: _main_matter(variant) == name


for _name, _title in {
    "high-hands": "Comparing high hands",
    "low-hands": "Comparing lows",
    "wild-hands": "Hands with wild cards",
    "split-pots": "Reading a split pot",
    "side-shares": "Spades, points and other halves",
    "declarations": "Settling a declare",
}.items():
    skill(_name, _title, "winners", _is_about(_name))(deal_showdown)

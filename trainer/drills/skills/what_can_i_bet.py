"""What may this player bet or raise?"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rulebook.engine.cards.card import Rank, card_of
from rulebook.engine.cards.deck import Stacking
from rulebook.engine.explain import Reason
from rulebook.engine.explain.house_rules_that_decide import BETTING_SWITCHES, deciding_switches, switches_in
from rulebook.engine.explain.narrator import Narrator
from rulebook.engine.money import Money
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.betting_round import SMALL_ROUNDS, Round
from rulebook.engine.rules.choices import Wager, WagerChoice
from rulebook.engine.rules.variant import OPEN_PAIR_STREET, Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import run
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Acted, Action, Opened
from rulebook.engine.table.house_rule_switches import Setup
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, number

from .. import work_limit
from ..question import Answer, Explanation, Question, choice_part
from ..toolkit.question_builder import QuestionBuilder, require, skill

STAKES = (Stakes(1, 2, 5, 10), Stakes(1, 4, 10, 20), Stakes(1, 1, 3, 6), Stakes(2, 5, 15, 30), Stakes(3, 8, 20, 40))
CAPPED = "Only call or fold"


def _lively(builder: QuestionBuilder, keenness: float, choice: WagerChoice) -> Wager:
    """Bets and raises at random, so that every situation soon comes up."""
    stronger = choice.bets
    return builder.rng.choice(stronger) if stronger and builder.chance(keenness) else choice.least


class _Turn(NamedTuple):
    """A player is about to act."""

    cut: int
    opened_at: int
    street: str
    bring_in: bool
    wagers: int  # full bets and raises so far in the round


def _turns(hand: PlayedHand) -> list[_Turn]:
    turns = []
    for cut, (event, table) in enumerate(hand.replay()):
        if isinstance(event, Opened):
            opened_at, bring_in, state = cut, event.bring_in, Round.begin(hand.variant, hand.setup.stakes, table, event)
        elif isinstance(event, Acted):
            turns.append(_Turn(cut, opened_at, table.street, bring_in, state.wagers))
            state.record(event.seat, Wager(event.action, event.total))
    return turns


def _label(money: Money, action: Action, totals: Sequence[int]) -> str:
    verb = {Action.BRING_IN: "Put in", Action.BET: "Bet", Action.COMPLETE: "Make it", Action.RAISE: "Raise to"}[action]
    if len(totals) > 2:
        return f"{verb} between {money.spoken(totals[0])} and {money.spoken(totals[-1])}"
    return f"{verb} {listed(map(money.spoken, dict.fromkeys(totals)), 'or')}" if totals else CAPPED


def _fixed_ways(stakes: Stakes, state: Round) -> tuple[Action, list[Sequence[int]]]:
    """What going up is called, and the totals that each answer allows."""
    small, big = state.full_level + stakes.small, state.full_level + stakes.big
    if state.bring_in:
        return Action.BRING_IN, [[stakes.bring_in], [small], [stakes.bring_in, small], [stakes.bring_in, big]]
    if state.level > state.full_level:
        return Action.COMPLETE, [[small], [state.level + stakes.small], [big], []]
    return Action.RAISE if state.wagers else Action.BET, [[small], [big], [small, big], []]


def _spread_ways(stakes: Stakes, state: Round) -> tuple[Action, list[Sequence[int]]]:
    """The true span comes first, and then the usual misreadings, the likeliest first."""
    level, least, big = state.level, state.level + state.sizes[0], state.level + stakes.big
    if not state.wagers:
        ways: list[Sequence[int]] = [range(least, big + 1), [least], [least, big], [big]]
        return Action.BRING_IN if state.bring_in else Action.BET, ways
    spans = [(level + stakes.small, big), (least, stakes.big), (level + 1, big), (least, least), (least, big + level)]
    return Action.RAISE, [range(least, big + 1), [], *(range(low, high + 1) for low, high in spans if low <= high)]


def ask_bet(builder: QuestionBuilder, hand: PlayedHand, turn: _Turn) -> Question:
    variant, stakes, table = hand.variant, hand.setup.stakes, hand.table_before(turn.cut)
    opened, *so_far, acting = hand.events[turn.opened_at : turn.cut + 1]
    assert isinstance(opened, Opened)
    assert isinstance(acting, Acted)

    def state_under(rules: Variant) -> Round:
        state = Round.begin(rules, stakes, table, opened)
        for event in so_far:
            assert isinstance(event, Acted)
            state.record(event.seat, Wager(event.action, event.total))
        return state

    def totals_under(rules: Variant) -> Sequence[int]:
        state = state_under(rules)
        if span := state.span(table, acting.seat):
            return range(state.bring_in or span.start, span.stop)
        options = state.options(table, acting.seat)
        return [option.total for option in options if option.action.aggressive or option.action is Action.BRING_IN]

    state, money, spread = state_under(variant), variant.money, variant.house.spread
    action, ways = (_spread_ways if spread else _fixed_ways)(stakes, state)
    labels = list(dict.fromkeys(_label(money, action, way) for way in ways if way or action is not Action.BET))[:4]
    require(len(labels) > 1)
    part = choice_part("bet", builder.shuffled(labels), _label(money, action, totals_under(variant)))

    def explain(answer: Answer) -> Explanation:
        completed = any(isinstance(event, Acted) and event.action is Action.COMPLETE for event in so_far)
        why = _why_spread(variant, stakes, state) if spread else _why(variant, stakes, table, opened, state, completed)
        return Explanation([why, *deciding_switches(variant, BETTING_SWITCHES, totals_under)])

    small, big = money.spoken(stakes.small), money.spoken(stakes.big)
    bring_in = f", with a bring-in of {money.spoken(stakes.bring_in)}" if opened.bring_in else ""
    fixed = f"The small bet is {small} and the big bet {big}{bring_in}."
    facts = [f"It is spread limit: any amount from {small} to {big}." if spread else fixed]
    if variant.no_peek and not spread:
        this_round = number(hand.cuts(Opened).index(turn.opened_at) + 1)
        facts.append(f"This is betting round {this_round}, and the first {number(SMALL_ROUNDS)} use the small bet.")
    facts.append(Narrator(so_far, money).tell() if turn.wagers or opened.bring_in else "Nobody has bet yet.")
    applies = {"open-pair": table.street == OPEN_PAIR_STREET, "heads-up-cap": len(table.live) == 2}
    return Question(
        prompt=f"What may {SEAT_NAMES[acting.seat]} {'bet, as the bring-in' if state.bring_in else 'bet or raise'}?",
        view=view_of(variant, table, events=hand.events[: turn.cut]),
        parts=(part,),
        explain=explain,
        facts=tuple(filter(None, facts)),
        switches=tuple(switches_in(variant, [each for each in BETTING_SWITCHES if applies.get(each, True)])),
        focus=acting.seat,
        money="bets",
    )


def _why(variant: Variant, stakes: Stakes, table: Table, opened: Opened, state: Round, completed: bool) -> Reason:
    small, big = variant.money.spoken(stakes.small), variant.money.spoken(stakes.big)
    allowed = number(int(variant.house.raises))
    uncounted = " Completing the bring-in was the bet, not a raise." if completed else ""
    if state.bring_in >= stakes.small:
        text = f"The bring-in cannot check or fold. No chip is smaller than the small bet, so it pays all of {small}."
    elif state.bring_in:
        text = (
            f"The bring-in cannot check or fold. It pays {variant.money.spoken(stakes.bring_in)}, "
            f"or opens for a full small bet of {small}."
        )
    elif state.level > state.full_level:
        text = f"The bring-in is only part of a bet. The next step completes it to {small}, and is not a raise."
    elif state.capped:
        text = f"The betting is capped: there has been a bet and all {allowed} raises.{uncounted}"
    else:
        limit, size = ("big", big) if opened.big else ("small", small)
        text = f"This round uses the {limit} bet, so the betting goes up in steps of {size}."
        if variant.open_pair_shows(table):
            rest = "A big wager has been made, so the rest of the round is big." if len(state.sizes) == 1 else ""
            choice = f"That lets any player, not just its holder, go up by {small} or by {big}."
            text = f"A pair is showing on fourth street. {rest or choice}"
        elif table.street == OPEN_PAIR_STREET and any(seat.shows_a_pair for seat in table.seats):
            text += " The pair showing makes no difference here."
        if state.wagers:
            text += f" {_count(state)}{uncounted}"
    return Reason(text, "betting")


def _count(state: Round) -> str:
    cap = f"{number(state.cap - 1)} raises are allowed" if state.cap else "with only two players, there is no cap"
    return f"There has been a bet and {counted(state.wagers - 1, 'raise')}; {cap}."


def _why_spread(variant: Variant, stakes: Stakes, state: Round) -> Reason:
    least, big = variant.money.spoken(state.sizes[0]), variant.money.spoken(stakes.big)
    if state.bring_in:
        text = f"The bring-in cannot check or fold. It pays the least bet, {least}, or opens for anything up to {big}."
    elif state.capped:
        text = f"The betting is capped: there has been a bet and all {number(state.wagers - 1)} raises."
    elif state.wagers:
        text = (
            f"A raise is at least the last bet or raise, {least}, and at most {big}, on top of the "
            f"{variant.money.spoken(state.level)} already bet. {_count(state)}"
        )
    else:
        text = f"On any street, a bet can be anything from {least} to {big}."
    return Reason(text, "spread-limit")


def _deal(
    builder: QuestionBuilder, wanted: Callable[[_Turn], object], keenness: float, stacking: Stacking | None = None
) -> Question:
    house = builder.variant.house
    setup = Setup(stakes=house.stakes if house.sets_stakes else builder.pick(STAKES), stacks=(10**9,) * 8)
    bots = [QuickBot(str(builder.seed), folds=False)] * min(builder.players, 4)
    hand = work_limit.counted(
        run(builder.variant, bots, builder.seed, setup, stacking, partial(_lively, builder, keenness))
    )
    require(not hand.table.redeals)
    return ask_bet(builder, hand, builder.pick([turn for turn in _turns(hand) if wanted(turn)]))


@skill("limits", "Small bets and big bets", "bet")
def limits(builder: QuestionBuilder) -> Question:
    return _deal(builder, lambda turn: not turn.bring_in and turn.wagers < 3, 0.4)


@skill("completing", "The bring-in and completing it", "bet", lambda variant: variant.bring_in)
def completing(builder: QuestionBuilder) -> Question:
    return _deal(builder, lambda turn: turn.bring_in and turn.wagers < 2, 0.4)


@skill("raise-cap", "The cap on raises", "bet", levels=(2, 3))
def raise_cap(builder: QuestionBuilder) -> Question:
    wagers = int(builder.variant.house.raises) + builder.chance()
    return _deal(builder, lambda turn: turn.wagers == wagers, 0.9)


def _has_fourth_street(variant: Variant) -> bool:
    return bool(variant.bring_in) and any(stage.street == OPEN_PAIR_STREET for stage in variant.shape.bets)


@skill("open-pair", "A pair on fourth street", "bet", _has_fourth_street, levels=(2, 3))
def open_pair(builder: QuestionBuilder) -> Question:
    paired, other, *_ = builder.shuffled(list(Rank))
    holes = [card_of(other, suit) for suit in range(2)]
    stacking: Stacking = {builder.pick((0, 1)): [*holes, *(card_of(paired, s) for s in builder.shuffled(range(4))[:2])]}
    return _deal(builder, lambda turn: turn.street == OPEN_PAIR_STREET, 0.5, stacking if builder.chance(0.75) else None)

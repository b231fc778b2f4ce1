"""What may this player bet or raise?"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from rulebook.engine import play
from rulebook.engine.cards.card import Rank, card_of
from rulebook.engine.cards.deck import Stacking
from rulebook.engine.explain.narration import narrate
from rulebook.engine.explain.reasons import BETTING_SWITCHES, Reason, deciding_switches, switches_in
from rulebook.engine.players.quick_bot import Bot
from rulebook.engine.rules.betting import Round, Wager
from rulebook.engine.rules.game import Game
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand import PlayedHand
from rulebook.engine.running.view import view_of
from rulebook.engine.table.events import Acted, Action, Opened
from rulebook.engine.table.house import Setup, Stakes
from rulebook.engine.table.table import Table
from rulebook.engine.words import SEAT_NAMES, counted, listed, number

from ..question import Answer, Explanation, Question, choice_part
from ..skill import Dealer, require, skill

STAKES = (Stakes(1, 2, 5, 10), Stakes(1, 4, 10, 20), Stakes(1, 1, 3, 6), Stakes(2, 5, 15, 30), Stakes(3, 8, 20, 40))
CAPPED = "Only call or fold"


class _Lively(Bot):
    """Bets and raises at random, so that every situation soon comes up."""

    def __init__(self, rng: Random, keenness: float) -> None:
        super().__init__(folds=False)
        self.rng, self.keenness = rng, keenness

    def wager(self, game: Game, seat: int, options: Sequence[Wager]) -> Wager:
        stronger = [option for option in options if option.action.aggressive]
        return self.rng.choice(stronger) if stronger and self.rng.random() < self.keenness else options[0]


class _Turn(NamedTuple):
    """A player is about to act."""

    cut: int
    opened_at: int
    street: str
    bring_in: bool
    wagers: int  # full bets and raises so far in the round


def _turns(hand: PlayedHand) -> list[_Turn]:
    turns, opened_at, wagers = [], 0, 0
    for cut, (event, table) in enumerate(hand.replay()):
        if isinstance(event, Opened):
            opened_at, wagers = cut, 0
        elif isinstance(event, Acted):
            turns.append(_Turn(cut, opened_at, table.street, hand.events[opened_at].rule == "bring-in", wagers))
            wagers += event.action.aggressive
    return turns


def _label(action: Action, totals: Sequence[int]) -> str:
    verb = {Action.BRING_IN: "Put in", Action.BET: "Bet", Action.COMPLETE: "Make it", Action.RAISE: "Raise to"}[action]
    return f"{verb} {listed(totals, 'or')}" if totals else CAPPED


def ask_bet(dealer: Dealer, hand: PlayedHand, turn: _Turn) -> Question:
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

    def totals_under(rules: Variant) -> list[int]:
        options = state_under(rules).options(table, acting.seat)
        return [option.total for option in options if option.action.aggressive or option.action is Action.BRING_IN]

    state, totals = state_under(variant), totals_under(variant)
    small, big = state.full_level + stakes.small, state.full_level + stakes.big
    if state.bring_in:
        action, ways = Action.BRING_IN, [[stakes.bring_in], [small], [stakes.bring_in, small], [stakes.bring_in, big]]
    elif state.level > state.full_level:
        action, ways = Action.COMPLETE, [[small], [state.level + stakes.small], [big], []]
    else:
        action, ways = Action.RAISE if state.wagers else Action.BET, [[small], [big], [small, big], []]
    labels = [_label(action, way) for way in ways if way or action is not Action.BET]
    part = choice_part("bet", dealer.shuffled(labels), _label(action, totals))

    def explain(answer: Answer) -> Explanation:
        completed = any(isinstance(event, Acted) and event.action is Action.COMPLETE for event in so_far)
        reasons = _why(variant, stakes, table, opened, state, completed)
        return Explanation(reasons + deciding_switches(variant, BETTING_SWITCHES, totals_under))

    facts = [
        f"The limits are {stakes.small} and {stakes.big}"
        + f", with a bring-in of {stakes.bring_in}" * opened.bring_in
        + "."
    ]
    if variant.no_peek:
        facts.append(f"This is betting round {number(hand.cuts(Opened).index(turn.opened_at) + 1)}.")
    facts.append(narrate(so_far) if turn.wagers or opened.bring_in else "Nobody has bet yet.")
    return Question(
        prompt=f"What may {SEAT_NAMES[acting.seat]} {'bring it in for' if state.bring_in else 'bet or raise'}?",
        view=view_of(variant, table),
        parts=(part,),
        explain=explain,
        facts=tuple(filter(None, facts)),
        switches=tuple(switches_in(variant, BETTING_SWITCHES)),
        focus=acting.seat,
        money="bets",
    )


def _why(variant: Variant, stakes: Stakes, table: Table, opened: Opened, state: Round, completed: bool) -> list[Reason]:
    allowed = number(state.cap - 1)
    uncounted = " Completing the bring-in was the bet, not a raise." * completed
    if state.bring_in:
        text = (
            f"The bring-in cannot check or fold. It pays {stakes.bring_in}, "
            f"or opens for a full small bet of {stakes.small}."
        )
    elif state.level > state.full_level:
        text = f"The bring-in is only part of a bet. The next step completes it to {stakes.small}, and is not a raise."
    elif state.wagers >= state.cap:
        text = f"The betting is capped: there has been a bet and all {allowed} raises.{uncounted}"
    else:
        limit, size = ("big", stakes.big) if opened.big else ("small", stakes.small)
        text = f"This round is at the {limit} limit, so the betting goes up in steps of {size}."
        if variant.open_pair_shows(table):
            rest = "A big wager has been made, so the rest of the round is big." * (len(state.sizes) == 1)
            choice = f"That lets any player, not just its holder, go up by {stakes.small} or by {stakes.big}."
            text = f"A pair is showing on fourth street. {rest or choice}"
        elif table.street == "fourth" and any(len({card.rank for card in s.up}) < len(s.up) for s in table.seats):
            text += " The pair showing makes no difference here."
        if state.wagers:
            text += (
                f" There has been a bet and {counted(state.wagers - 1, 'raise')}; "
                f"{allowed} raises are allowed.{uncounted}"
            )
    return [Reason(text, "betting")]


def _deal(
    dealer: Dealer, wanted: Callable[[_Turn], object], keenness: float, stacking: Stacking | None = None
) -> Question:
    setup = Setup(stakes=dealer.pick(STAKES), stacks=(10**9,) * 8)
    players, decider = min(dealer.players, 4), _Lively(dealer.rng, keenness)
    hand = play(dealer.variant, players, dealer.seed, setup=setup, stacking=stacking, decider=decider)
    require(not hand.table.redeals)
    return ask_bet(dealer, hand, dealer.pick([turn for turn in _turns(hand) if wanted(turn)]))


@skill("limits", "Small bets and big bets", "bet", lambda variant, _: True)
def limits(dealer: Dealer) -> Question:
    return _deal(dealer, lambda turn: not turn.bring_in and turn.wagers < 3, 0.4)


@skill("completing", "The bring-in and completing it", "bet", lambda variant, _: variant.bring_in)
def completing(dealer: Dealer) -> Question:
    return _deal(dealer, lambda turn: turn.bring_in and turn.wagers < 2, 0.4)


@skill("raise-cap", "The cap on raises", "bet", lambda variant, _: True, levels=(2, 3))
def raise_cap(dealer: Dealer) -> Question:
    wagers = int(dealer.variant.house.raises) + dealer.chance()
    return _deal(dealer, lambda turn: turn.wagers == wagers, 0.9)


def _has_fourth_street(variant: Variant, drill: str) -> bool:
    return bool(variant.bring_in) and any(street.name == "fourth" and street.bet for street in variant.streets)


@skill("open-pair", "A pair on fourth street", "bet", _has_fourth_street, levels=(2, 3))
def open_pair(dealer: Dealer) -> Question:
    paired, other, *_ = dealer.shuffled(list(Rank))
    holes = [card_of(other, suit) for suit in range(2)]
    stacking: Stacking = {dealer.pick((0, 1)): [*holes, *(card_of(paired, s) for s in dealer.shuffled(range(4))[:2])]}
    return _deal(dealer, lambda turn: turn.street == "fourth", 0.5, stacking if dealer.chance(0.75) else None)

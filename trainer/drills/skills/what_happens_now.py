"""What happens now? A card's event, its price, who goes first for cards, and whether a roller stops."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rulebook.engine.explain import Reason
from rulebook.engine.explain.hand_name_by_each_seat import SeatResult
from rulebook.engine.explain.house_rules_that_decide import house_rule, switches_in
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.ranking.why_one_hand_beats_another import why_higher, why_lower
from rulebook.engine.rules.mechanics.hooks_and_traits import CommonEffect
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import board_score, read_board
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import (
    Bid,
    Dealt,
    Exposed,
    MarkerTurned,
    Opened,
    Owed,
    PaidOut,
    Redealt,
    Rolled,
    Triggered,
    TurnBasis,
    TurnsSet,
    Waiting,
)
from rulebook.engine.words import SEAT_NAMES, lower_first, seats_named, sentences, upper_first

from ..question import Answer, Explanation, Question, choice_part, chosen_in, seats_in, seats_part
from ..toolkit.question_builder import Betting, QuestionBuilder, require, skill
from .who_wins import ask_winners, even_money, events_of, showdown_table


class _Outcome(NamedTuple):
    key: Hashable  # equal for two that come to the same thing
    label: str
    rule: str = ""  # the key of the rule that can have this effect, if the variant has one


NOTHING = "Nothing: play goes on"
_GOES_ON = _Outcome("nothing", NOTHING)
_POT_DECOY = _Outcome("match-pot", "The player must match the pot or fold")
_DECOYS = (
    _Outcome(CommonEffect.PUT_OUT, "The player is out of the hand"),
    _Outcome(CommonEffect.FREE_UP_CARD, "The player gets an extra card, face up"),
)


def rule_of(variant: Variant, key: str) -> Reason:
    return Reason(rules_by_key(variant)[key].text, key)


def landings(hand: PlayedHand) -> dict[int, Triggered | None]:
    """Where a card lands face up and sets off one thing or nothing, with that thing."""
    found, listeners = {}, {listener.key for listener in hand.variant.listeners}
    for cut, event in enumerate(hand.events):
        if isinstance(event, Exposed | MarkerTurned) or (isinstance(event, Dealt) and event.up):
            to_the_bet = takewhile(lambda e: not isinstance(e, Opened | Redealt | PaidOut), hand.events[cut + 1 :])
            after = [later for later in to_the_bet if not isinstance(later, Waiting)]
            caused = [later for later in after if isinstance(later, Triggered) and later.card is event.card]
            # A roller's last card sets nothing off, but "play goes on" would not be the whole truth.
            quiet = not after or not (after[0].rule in listeners | {"running-out"} or isinstance(after[0], Rolled))
            if len(caused) == 1 or (not caused and quiet):
                found[cut] = caused[0] if caused else None
    return found


def ask_event(builder: QuestionBuilder, hand: PlayedHand, cut: int, triggered: Triggered | None) -> Question:
    variant, table, event = hand.variant, hand.table_before(cut + 1), hand.events[cut]
    assert isinstance(event, Dealt | Exposed | MarkerTurned)
    marker = isinstance(event, MarkerTurned)
    listeners = {listener.key: listener for listener in variant.listeners}
    effects = [
        _Outcome(listener.effect_key(place), effect, rule)
        for rule, listener in listeners.items()
        for place, effect in enumerate(listener.effects(variant.money))
    ]
    right = _GOES_ON
    if triggered:
        right = _Outcome(listeners[triggered.rule].effect_key(triggered.effect), triggered.text, triggered.rule)
    decoys = _DECOYS if variant.matches_pot else (_POT_DECOY, *_DECOYS)
    offered: dict[Hashable, _Outcome] = {}
    for outcome in (right, _GOES_ON, *builder.shuffled(effects), *decoys):
        offered.setdefault(outcome.key, outcome)
    outcomes = builder.shuffled(list(offered.values())[:4])
    part = choice_part("ruling", [outcome.label for outcome in outcomes], right.label)

    def explain(answer: Answer) -> Explanation:
        given, cards = outcomes[chosen_in(answer, "ruling")], (event.card,)
        keys = [key for key in (right.rule, given.rule) if key]
        told = triggered.tell(SEAT_NAMES, variant.money) if triggered else f"{event.card} sets nothing off."
        rules = [rule_of(variant, key) for key in dict.fromkeys(keys or [effect.rule for effect in effects])]
        if given is right:
            return Explanation([Reason(told, cards=cards), *rules], lifted=frozenset(cards))
        # The right choice is shown above the verdict, so the lead is the rule behind it, or behind their own.
        briefs = (listeners[effect.rule].short_text(variant) for effect in effects)
        why = rules_by_key(variant)[keys[0]].words if keys else sentences(*dict.fromkeys(briefs))
        point = Reason(why if triggered else sentences(told, why), keys[0] if keys else "", cards)
        return Explanation([Reason(told, cards=cards), *rules[bool(keys) :]], lifted=frozenset(cards), point=point)

    return Question(
        prompt=f"{event.tell(SEAT_NAMES, variant.money)} What does it set off?",
        view=view_of(variant, table, tell_wilds=not marker, events=hand.events[:cut]),
        parts=(part,),
        explain=explain,
        focus=None if isinstance(event, MarkerTurned) else event.seat,
        spotlight=event.card,
    )


def _has_effects(variant: Variant) -> bool:
    return any(listener.effects(variant.money) for listener in variant.listeners)


@skill("events", "What a card sets off", "ruling", _has_effects)
def events(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_least=3, at_most=4)
    found, wanted = landings(hand), builder.chance(0.6)
    cut = builder.pick([cut for cut, triggered in found.items() if bool(triggered) == wanted])
    return ask_event(builder, hand, cut, found[cut])


def turned_cards(hand: PlayedHand) -> list[int]:
    """Where a roller has turned a card that sets nothing off, against a board to beat."""
    rolls = {planned.street.key for planned in hand.variant.plan if planned.step.moves.rolls}
    cuts = [cut for cut in hand.cuts(Exposed) if hand.events[cut].rule in rolls]
    return [cut for cut in cuts[1:] if isinstance(hand.events[cut + 1], Exposed | Rolled)]


def ask_roller(hand: PlayedHand, cut: int) -> Question:
    variant, table, turned, after = hand.variant, hand.table_before(cut + 1), hand.events[cut], hand.events[cut + 1]
    assert isinstance(turned, Exposed)
    rivals = [seat for seat in table.live if seat != turned.seat and table.seats[seat].up]
    require(rivals)
    table.leader = ahead = (
        table.leader if table.leader in rivals else max(rivals, key=lambda s: board_score(variant, table, s))
    )
    spent = "is out, with no cards left" if variant.knocks_out else "stops short of the lead, and stays in"
    deeds = ["stops, and is the new leader", "turns another card", spent]
    stops, leads = isinstance(after, Rolled), isinstance(after, Rolled) and after.leads
    right = deeds[0] if leads else spent if stops else deeds[1]

    def explain(answer: Answer) -> Explanation:
        ours, theirs = (read_board(variant, table, seat) for seat in (turned.seat, ahead))
        boards = f"{SEAT_NAMES[turned.seat]} shows {ours.phrase_with_wilds}."
        boards += f" {SEAT_NAMES[ahead]} shows {theirs.phrase_with_wilds}."
        if (ours.category, ours.ranks) == (theirs.category, theirs.ranks):
            why = "They are equal, and a tie does not beat the leader."
        else:
            why = (why_higher(ours, theirs) if leads else why_higher(theirs, ours)).text
        kept = " The last card must stay down." if stops and not leads and not variant.knocks_out else ""
        reasons = [Reason(f"{boards} {why}{kept} So {SEAT_NAMES[turned.seat]} {right}.", turned.rule)]
        hands = [SeatResult(turned.seat, "", ours, leads), SeatResult(ahead, "", theirs, not leads)]
        return Explanation(reasons, hands, frozenset([turned.card]))

    return Question(
        prompt=f"{turned.tell(SEAT_NAMES, variant.money)} What does that player do next?",
        view=view_of(variant, table, events=hand.events[:cut]),
        parts=(choice_part("ruling", list(map(upper_first, deeds)), upper_first(right)),),
        explain=explain,
        switches=tuple(switches_in(variant, ["board-wilds", "double-ace-flush"])),
        focus=turned.seat,
        spotlight=turned.card,
    )


@skill("rolling", "When to stop turning", "ruling", lambda variant: variant.no_peek)
def rolling(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_most=5)
    stops = builder.chance(0.6)
    return ask_roller(
        hand, builder.pick([c for c in turned_cards(hand) if isinstance(hand.events[c + 1], Rolled) == stops])
    )


def ask_turn(hand: PlayedHand, cut: int) -> Question:
    variant, table, turns = hand.variant, hand.table_before(cut), hand.events[cut]
    assert isinstance(turns, TurnsSet)
    bids = list(takewhile(lambda event: isinstance(event, Bid), reversed(hand.events[:cut])))
    facts = [event.tell(SEAT_NAMES, variant.money) for event in reversed(bids)]
    if turns.basis is TurnBasis.ROTATION:
        earlier = [event.seats[0] for event in hand.events[:cut] if isinstance(event, TurnsSet)]
        facts.append(f"{SEAT_NAMES[earlier[-1] if earlier else 0]} went first for the last round of cards.")
    first, low = turns.seats[0], turns.basis is TurnBasis.LOW_BOARD
    by_board = low or turns.basis is TurnBasis.HIGH_BOARD

    def explain(answer: Answer) -> Explanation:
        given, reasons = seats_in(answer, "ruling")[0], [Reason(turns.tell(SEAT_NAMES, variant.money))]
        boards = {seat: read_board(variant, table, seat, low) for seat in table.live}
        if by_board and boards[given].ranks != boards[first].ranks:
            why, deciding = (why_lower if low else why_higher)(boards[first], boards[given])
            shows = (f"{SEAT_NAMES[seat]} shows {boards[seat].phrase_with_wilds}." for seat in (given, first))
            reasons.append(Reason(" ".join([*shows, why]), "who-acts-first", deciding))
        elif by_board and given != first:
            tie = house_rule(variant, "equal-boards").text if turns.rule == "order" else "The earlier seat goes first."
            reasons.append(Reason(f"{SEAT_NAMES[given]}’s board is equal. {tie}", "who-acts-first"))
        hands = [SeatResult(seat, "", board, seat == first) for seat, board in boards.items() if by_board]
        return Explanation([*reasons, rule_of(variant, turns.rule)], hands, point=reasons[-1])

    applies = {"board-wilds": True, "home-low": low, "equal-boards": by_board and turns.rule == "order"}
    among = [switch for switch, wanted in applies.items() if wanted]
    return Question(
        prompt=f"Who {'is first for' if turns.rule == 'order' else 'picks first in'} this round of up cards?",
        view=view_of(variant, table, events=hand.events[:cut]),
        parts=(seats_part("ruling", table.live, [first]),),
        explain=explain,
        facts=tuple(facts),
        switches=tuple(switches_in(variant, among)),
    )


def _has_turns(variant: Variant) -> bool:
    own_order = any(not supply.follows_order for supply in variant.supplies)
    return own_order or (variant.order != "dealer's left" and sum(stage.moves.up for stage in variant.shape.stages) > 1)


@skill("turn-order", "Who picks first", "ruling", _has_turns)
def turn_order(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_most=5)
    require(not hand.table.redeals)
    return ask_turn(hand, builder.pick(hand.cuts(TurnsSet)))


@skill("debts", "Who owes the pot", "ruling", lambda variant: any(t.debt_street for t in variant.triggers))
def debts(builder: QuestionBuilder) -> Question:
    hand = builder.hand(at_least=3, at_most=5, betting=Betting.BETS)
    variant, table = hand.variant, even_money(showdown_table(hand))
    debt = next(trigger for trigger in variant.triggers if trigger.debt_street)
    bettors = sorted(debt.bettors(hand.events))
    owing = [event.seat for event in hand.events if isinstance(event, Owed)]
    require(
        bettors and len(table.live) == len(table.seats) and not hand.table.redeals and (owing or builder.chance(0.3))
    )
    showdown = ask_winners(variant, table, events_of(hand, table))

    def explain(answer: Answer) -> Explanation:
        told = showdown.explain(showdown.right_answer)
        owes = (
            f"{seats_named(owing, SEAT_NAMES)} bet or raised and lost." if owing else "Nobody who bet or raised lost."
        )
        return replace(told, reasons=[told.reasons[0], Reason(owes), rule_of(variant, debt.key)], point=Reason(owes))

    cap = f", up to the cap of {variant.money.told(debt.pot_cap)}" if debt.pot_cap else ""
    street = lower_first(variant.street(debt.debt_street).heading())
    return replace(
        showdown,
        prompt=f"Who must match the pot{cap}?",
        facts=(f"{seats_named(bettors, SEAT_NAMES)} bet or raised on {street}. The others only called.",),
        parts=(seats_part("ruling", table.live, owing, many=True, nobody="Nobody"),),
        explain=explain,
    )

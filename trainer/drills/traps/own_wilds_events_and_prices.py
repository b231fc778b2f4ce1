"""Traps for a game's own rules about what is wild, what a card sets off and costs, and whether a pot is won."""

from dataclasses import replace

from rulebook.engine.cards.card import DECK, Card, Rank, Suit, of_ranks, whole_ranks
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.rules.showdown_payouts import settle
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import read_board
from rulebook.engine.table.events import Dealt, Exposed, Opened, Rolled
from rulebook.engine.words import listed

from ..question import Answer, Explanation, Question, seats_part
from ..skills.what_a_card_costs import has_a_market, has_push_fees, market_price, push_fee
from ..skills.what_happens_now import ask_event, ask_roller, landings, turned_cards
from ..skills.what_is_wild import ask_wild_cards, ask_wild_ranks, goes_by_count
from ..skills.who_wins import ask_winners, even_money, events_of, showdown_table
from ..toolkit.question_builder import Betting, Unsuitable, require
from .stacking_the_deck import Stacker, own_trap

_COLOURS = ({Suit.HEARTS, Suit.DIAMONDS}, {Suit.CLUBS, Suit.SPADES})


def _named_cards(cards: frozenset[Card]) -> frozenset[Card]:
    """Those that a rule picks by their suit, and not by their rank alone."""
    return (cards - of_ranks(whole_ranks(cards))).intersection(DECK)


def _look_alikes(named: frozenset[Card]) -> set[Card]:
    """The rest of their ranks or, for a whole suit, of its colour."""
    ranks, suits = {card.rank for card in named}, {card.suit for card in named}
    if len(ranks) < len(Rank):
        return {card for card in DECK if card.rank in ranks} - named
    return {card for card in DECK if any(card.suit in colour and suits & colour for colour in _COLOURS)} - named


def _some_suits_wild(variant: Variant) -> bool:
    steady = not any(wild.moves or wild.personal for wild in variant.wilds)
    return bool(_named_cards(variant.fixed_wilds)) and steady and not variant.no_peek


@own_trap("look-alike-wild", "The right rank, the wrong suit", "wild", _some_suits_wild)
def look_alike_wild(stacker: Stacker) -> Question:
    named = _named_cards(stacker.variant.fixed_wilds)
    alike = _look_alikes(named)
    for hand in stacker.hands(3, 3):
        for seat in hand.table.live:
            held = hand.table.seats[seat].cards
            found, real = [card for card in held if card in alike], [card for card in held if card in named]
            if (real and not found) if stacker.near_miss else found:
                verdict = stacker.either(f"{listed(found[:1])} is not.", f"{listed(real[:1])} is one of those.")
                question = ask_wild_cards(stacker.variant, hand.table_before(len(hand.events)), seat)
                return stacker.teach(question, f"Check the suit, since only some of that rank are wild. {verdict}")
    raise Unsuitable


def _named_triggers(variant: Variant) -> frozenset[Card]:
    cards = frozenset(card for each in variant.triggers if each.effects(variant.money) for card in each.trigger_cards)
    return _named_cards(cards)


@own_trap("look-alike-card", "A card that only looks eventful", "ruling", _named_triggers)
def look_alike_card(stacker: Stacker) -> Question:
    named = _named_triggers(stacker.variant)
    wanted = named if stacker.near_miss else _look_alikes(named)
    for hand in stacker.hands(3, 4):
        for cut, triggered in landings(hand).items():
            event = hand.events[cut]
            if isinstance(event, Dealt | Exposed) and event.card in wanted and bool(triggered) == stacker.near_miss:
                verdict = stacker.either("is not the suit that the rule names.", "is just what the rule names.")
                question = ask_event(stacker.builder, hand, cut, triggered)
                return stacker.teach(question, f"Check the suit: {event.card} {verdict}")
    raise Unsuitable


def _only_wild_runs_in_order(variant: Variant) -> bool:
    cards_stay = not (variant.has_card_choice or variant.triggers or variant.no_peek)
    return len(variant.wilds) == 1 and variant.wilds[0].runs_in_order and cards_stay


@own_trap("out-of-turn", "A rank that came too early", "wild", _only_wild_runs_in_order)
def out_of_turn(stacker: Stacker) -> Question:
    for hand in stacker.hands(3, 5):
        for cut in hand.cuts(Opened)[::-1]:
            table = hand.table_before(cut)
            ranks, showing = hand.variant.wild_ranks(table), {card.rank for seat in table.seats for card in seat.up}
            if not ranks or (wild := max(ranks)) is Rank.ACE:
                continue
            following = Rank(wild + 1)
            if (following not in showing and wild - 1 in showing) if stacker.near_miss else following in showing:
                lesson = stacker.either(
                    f"The {following.word} that is showing came before its turn, so it does nothing.",
                    f"The {wild.word} came in its turn, and no {following.word} is showing.",
                )
                return stacker.teach(ask_wild_ranks(stacker.builder, hand, cut), lesson)
    raise Unsuitable


def _only_wild_is_the_count(variant: Variant) -> bool:
    return len(variant.wilds) == 1 and goes_by_count(variant) and variant.players > 3


@own_trap("still-in", "Count only those still in", "wild", _only_wild_is_the_count)
def still_in(stacker: Stacker) -> Question:
    hand = stacker.builder.hand(stacker.builder.pick((4, 5)), 6, Betting.FOLDS)
    tables = {cut: hand.table_before(cut) for cut in hand.cuts(Opened)}
    cuts = [cut for cut, table in tables.items() if (len(table.live) == len(table.seats)) == stacker.near_miss]
    lesson = "Count the players still in, and not the seats. " + stacker.either(
        "Each one who has gone brings the wild rank down.", "So far, that is everyone."
    )
    return stacker.teach(ask_wild_ranks(stacker.builder, hand, stacker.builder.pick(cuts)), lesson)


@own_trap("level-is-not-ahead", "The same kind of hand as the leader", "ruling", lambda variant: variant.no_peek)
def level_is_not_ahead(stacker: Stacker) -> Question:
    variant = stacker.variant
    for hand in stacker.hands(3, 5):
        for cut in stacker.builder.shuffled(turned_cards(hand)):
            table, turned, after = hand.table_before(cut + 1), hand.events[cut], hand.events[cut + 1]
            assert isinstance(turned, Exposed)
            if (isinstance(after, Rolled) and after.leads) != stacker.near_miss or table.leader in (None, turned.seat):
                continue
            ours, theirs = (read_board(variant, table, seat) for seat in (turned.seat, table.leader or 0))
            if (ours.category, ours.ranks[:1]) == (theirs.category, theirs.ranks[:1]):
                stacker.seats = [turned.seat]
                lesson = "{0} has caught up with the leader’s best cards, so the rest decide. " + stacker.either(
                    "They are no better, and only a better board takes the lead.", "They are better."
                )
                return stacker.teach(ask_roller(hand, cut), lesson)
    raise Unsuitable


@own_trap("price-by-place", "The best card need not cost most", "ruling", has_a_market, near_misses=0.5)
def price_by_place(stacker: Stacker) -> Question:
    question = market_price(stacker.builder)
    line = [spot.seen.card for spot in question.view.centre if spot.seen.card and not spot.shared]
    require(len(line) > 1 and [card for card in line if card.rank >= max(line).rank] == [question.spotlight])
    require((question.spotlight == line[-1]) == stacker.near_miss)
    lesson = f"{question.spotlight} is the highest card on offer, but a price goes by the place. " + stacker.either(
        "It is not in the last place.", "It happens to be in the last place."
    )
    return stacker.teach(question, lesson)


@own_trap("no-more-pushes", "The card that must be kept", "ruling", has_push_fees)
def no_more_pushes(stacker: Stacker) -> Question:
    question = push_fee(stacker.builder)
    part = question.parts[0]
    *_, cannot = part.options
    require((part.right != (cannot,)) == stacker.near_miss)
    lesson = "First count the player’s pushes in this round. " + stacker.either(
        "They have none left, at any price.", "They may still push."
    )
    return stacker.teach(question, lesson)


def _rides(variant: Variant) -> bool:
    return variant.shares_needed > 1 and not (variant.declares or variant.knocks_out)


@own_trap("pot-rides", "One contest is not the pot", "winners", _rides, near_misses=0.65)
def pot_rides(stacker: Stacker) -> Question:
    hand = stacker.builder.hand(at_most=3, betting=Betting.SKIPPED)
    variant, table = hand.variant, even_money(showdown_table(hand))
    showdown = settle(variant, table)
    award, first = showdown.awards[0], showdown.winners[variant.shares[0].name]
    require(
        len(first) == 1 and (award.taker == first[0]) == stacker.near_miss and (award.rides or award.taker is not None)
    )
    contests = ask_winners(variant, table, events_of(hand, table))

    def explain(answer: Answer) -> Explanation:
        return replace(contests.explain(contests.right_answer), point=Explainer(showdown).overall()[0])

    takers = [] if award.taker is None else [award.taker]
    part = seats_part("pot", table.live, takers, many=True, nobody="Nobody: it rides", ties=True)
    stacker.seats = list(first)
    lesson = (
        f"{{0}} wins {variant.shares[0].aim}, and to take the pot a player needs {variant.contests_needed}. "
        + stacker.either("{0} is short of that.", "{0} has won enough.")
    )
    return stacker.teach(replace(contests, prompt="Who takes the pot?", parts=(part,), explain=explain), lesson)

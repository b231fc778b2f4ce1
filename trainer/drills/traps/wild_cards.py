"""Traps with wild cards."""

from rulebook.engine import high_score
from rulebook.engine.cards.card import Card, card_of, of_ranks
from rulebook.engine.ranking.scores import Category, category_of
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Opened
from rulebook.engine.table.table import Seat, Table

from ..question import Question
from ..skills.what_is_wild import ask_wild_cards, ask_wild_ranks
from ..skills.who_wins import showdown_table
from ..toolkit.question_builder import require
from .high_hands import for_high, run
from .stacking_the_deck import Cards, Stacker, plain_high, stackable, steady_wilds, trap


def _fixed_wilds(variant: Variant) -> bool:
    steady = variant.fixed_wild_ranks and steady_wilds(variant)
    return bool(steady) and plain_high(variant) and stackable(variant) and not variant.declares


def _duel(stacker: Stacker, first: Cards, second: Cards, lesson: str, *best: int) -> Question:
    return for_high(stacker, stacker.filled(first), stacker.filled(second), lesson, *best)


@trap("five-of-a-kind", "Five of a kind", "winners", _fixed_wilds)
def five_of_a_kind(stacker: Stacker) -> Question:
    top = [rank for rank in run(14) if any(card.rank == rank for card in stacker.free)][:4]
    royal = stacker.take(*top, suit=stacker.suits()[0]) + stacker.wild(5 - len(top))
    rank = stacker.ranks(1, range(2, 9))[0]
    ours = stacker.take(*[rank] * (3 - stacker.near_miss)) + stacker.wild(2)
    lesson = "Count {0}’s matching cards and wilds. " + stacker.either(
        "Five of any rank beat even a royal flush.", "They make only four, which lose to a royal flush."
    )
    return _duel(stacker, ours, royal, lesson, stacker.either(0, 1))


@trap("double-ace", "No double-ace flush", "winners", _fixed_wilds, lambda variant: not variant.high.double_ace)
def double_ace(stacker: Stacker) -> Question:
    ours, theirs = stacker.suits()[:2]
    small = stacker.ranks(3, range(2, 12))
    first = stacker.take(14, *small, suit=ours) + stacker.wild()
    second = stacker.take(14, 12, *([11] if stacker.near_miss else [13]), *stacker.ranks(2, range(2, 9)), suit=theirs)
    require(category_of(high_score(first[:4], 1)) is Category.FLUSH)
    lesson = (
        "{0} already has the ace of that suit, so the wild cannot be a second one. It is the highest card missing: "
        "the king."
    )
    return _duel(stacker, first, second, lesson, stacker.either(1, 0))


@trap("wild-ties", "A wild hand ties a natural one", "winners", _fixed_wilds)
def wild_ties(stacker: Stacker) -> Question:
    wild_ranks, suits = stacker.variant.fixed_wild_ranks, stacker.suits()
    *common, upper, lower = stacker.ranks(5, set(range(2, 14)) - wild_ranks)
    ours = stacker.take(*common, upper, suit=suits[0]) + stacker.wild()
    theirs = stacker.take(14, *common, lower if stacker.near_miss else upper, suit=suits[1])
    require(category_of(high_score(ours[:4], 1)) is category_of(high_score(theirs)) is Category.FLUSH)
    lesson = "{0}’s wild is as good as a real card. A natural hand gets no preference, so compare only the ranks."
    return _duel(stacker, ours, theirs, lesson, *stacker.either([0, 1], [0]))


def _trump_is_wild(variant: Variant) -> bool:
    trump, ranks = variant.shares[0].trumped_by, variant.fixed_wild_ranks
    return _fixed_wilds(variant) and trump is not None and trump.rank in ranks and len(ranks) > 1


@trap("two-sevens", "Two sevens beat everything", "winners", _trump_is_wild)
def two_sevens(stacker: Stacker) -> Question:
    trump = stacker.variant.shares[0].trumped_by
    assert trump
    ours = stacker.wild(trump.count - stacker.near_miss, trump.rank) + stacker.wild(stacker.near_miss)
    big = stacker.ranks(1, (13, 14))[0]
    theirs = stacker.take(big, big, big) + stacker.wild(2)
    ours += [stacker.free.pop() for _ in range(7 - len(ours))]
    lesson = f"Before ranking anything, count {{0}}’s real {trump.rank.plural}. " + stacker.either(
        "There are enough to beat any hand.", "They are one short, and another wild cannot stand in."
    )
    return _duel(stacker, ours, theirs, lesson, stacker.either(0, 1))


def _follow(variant: Variant) -> Wild | None:
    in_order = variant.order == "dealer's left" and not (variant.has_card_choice or variant.shape.flips)
    dealt = stackable(variant) and in_order and sum(variant.faces) > 2
    return next((wild for wild in variant.wilds if wild.follows and dealt), None)


@trap("last-card-queen", "A queen as the last up card", "wild", _follow)
def last_card_queen(stacker: Stacker) -> Question:
    variant, follow = stacker.variant, _follow(stacker.variant)
    assert follow
    trigger_cards = stacker.builder.shuffled(sorted(follow.trigger_cards - stacker.eventful))
    players = min(stacker.builder.players, 5)
    require(len(trigger_cards) > 1 and len(stacker.free) >= 7 * players)
    hands: dict[int | None, Cards] = {seat: [stacker.free.pop() for _ in range(7)] for seat in range(players)}
    ups = [place for place, up in enumerate(variant.faces) if up]
    hands[stacker.builder.pick(range(players))][ups[0]] = trigger_cards[0]
    seat, place = players - 1, ups[-1]
    if stacker.near_miss:
        seat, place = (seat - 1, place) if follow.follows == "table" else (seat, ups[-2])
    hands[seat][place] = trigger_cards[1]
    hand = stacker.play(hands)
    require(not hand.table.redeals)
    where = "" if follow.follows == "table" else " in that hand"
    fate = "cancels the rank that was wild" if follow.follows == "table" else "changes nothing"
    lesson = f"Find the last {trigger_cards[1].rank.word}. " + stacker.either(
        f"No up card follows it{where}, so it {fate}.", f"An up card still follows it{where}, and sets the wild rank."
    )
    return stacker.teach(ask_wild_ranks(stacker.builder, hand, hand.cuts(Opened)[-1]), lesson)


def _good_and_bad(variant: Variant) -> tuple[str, str] | None:
    good = [wild.reads_marker for wild in variant.wilds if wild.reads_marker in variant.markers]
    bad = [trigger.discards_marker for trigger in variant.triggers if trigger.discards_marker]
    return (good[0], bad[0]) if good and bad and good[0] != bad[0] and len(variant.wilds) == 1 else None


@trap("good-matches-bad", "The Bad matches the Good", "wild", _good_and_bad)
def good_matches_bad(stacker: Stacker) -> Question:
    good, bad = _good_and_bad(stacker.variant) or ("", "")
    rank, other = stacker.builder.shuffled(stacker.ranks(2))
    cards: dict[str, Card] = dict(
        zip((good, bad), stacker.take(rank, other if stacker.near_miss else rank), strict=True)
    )
    centre = [cards.get(marker) or stacker.free.pop() for marker in stacker.variant.markers]
    hand = stacker.play({None: centre} | {seat: [] for seat in range(min(stacker.builder.players, 5))})
    require(not hand.table.redeals)
    cut = stacker.builder.pick([cut for cut in hand.cuts(Opened) if hand.table_before(cut).turned >= {good, bad}])
    lesson = f"Compare the {bad} with the {good}. " + stacker.either(
        "They are the same rank, so those cards are discarded and nothing is wild.",
        f"They are different ranks, so the {good} is still wild.",
    )
    return stacker.teach(ask_wild_ranks(stacker.builder, hand, cut), lesson)


def _low_hole(variant: Variant) -> bool:
    two, five = card_of(2, 0), card_of(5, 0)
    by_rank = variant.wild_cards(Table([]), Seat(cards=[five, two])) == of_ranks([two.rank])
    by_rank &= variant.wild_cards(Table([]), Seat(cards=[five, two], up=[two])) == of_ranks([five.rank])
    return by_rank and stackable(variant) and variant.faces[:3] == (False, False, True) and not variant.faces[-1]


@trap("undercut", "A lower last card", "wild", _low_hole)
def undercut(stacker: Stacker) -> Question:
    pair, lower = stacker.ranks(2, range(2, 11))
    last = 14 if stacker.near_miss else lower
    ours = stacker.take(pair, pair, *stacker.builder.shuffled(stacker.ranks(4, set(range(2, 14)) - {lower})), last)
    table = showdown_table(stacker.play(stacker.seat([ours], [[]])))
    lesson = "{0} began with a wild pair in the hole. The last down card " + stacker.either(
        "is lower, so it is wild instead.", "is an ace, which is high, so the pair stays wild."
    )
    return stacker.teach(ask_wild_cards(stacker.variant, table, stacker.seats[0]), lesson)

"""What the coach says of the player's own cards: what they make, and which of the cards that would help are dead."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from enum import auto

from rulebook.engine.cards.card import DECK, JOKERS, Card, Rank, Suit
from rulebook.engine.ranking.best_five_and_name import MadeHand, dashed
from rulebook.engine.ranking.scores import Category, FourCard
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.table.events import Action
from rulebook.engine.table.table import Seat, SeatCards
from rulebook.engine.words import an, counted, listed, number

from .claim import MOST_NAMED, Claim, Kind, Point
from .spot import Spot

_STRAIGHTS = [frozenset(range(top - 4, top + 1)) for top in range(14, 4, -1)]
_ROUGHEST_LOW = 10  # that is worth naming while cards are to come
ROUGH = 7  # or higher, at the top of a start to a low
_GOOD_SIDE_HAND = 0.3  # by the share's outlook
_MANY_WILDS = 2  # ranks
_FEW_BETTER = 3  # cards that would beat a hole card


class Holds(Kind):
    """What the player has."""

    HIGH = auto()  # the cards of their best high hand, without its kickers
    HIDDEN_PAIR = auto()
    UNQUALIFIED = auto()  # as HIGH, but short of the least hand that can win
    FLUSH_DRAW = auto()
    STRAIGHT_DRAW = auto()
    LOW = auto()  # five cards
    LOW_DRAW = auto()  # one card of each low rank, and any wilds; `amounts` counts the low cards, pairs and all
    NO_LOW = auto()  # too few cards are to come
    SIDE_HAND = auto()  # for a share that does not go to a poker hand
    NO_SIDE_CARD = auto()
    TRUMPS = auto()
    BARRED = auto()  # these cards keep them out of the share
    UNFAVOURED = auto()  # they hold none of the ranks that beat any hand without one
    NO_WILD = auto()
    UNSEEN = auto()  # `amounts` counts their own cards that they may not look at


class Prospect(Kind):
    """What may become of it. In the first four, the cards are those seen elsewhere that would have helped."""

    RANK_DEAD = auto()
    SUIT_DEAD = auto()
    STRAIGHT_DEAD = auto()
    LOWS_DEAD = auto()
    BAD_CARDS = auto()  # those held that are no use for a low
    ROUGH = auto()  # the highest card of a start to a low, which is a seven or an eight
    NEEDS_BOTH = auto()  # of the last two cards, for a low
    LOCK = auto()  # nobody can beat or tie it for the share
    BETTER_UNSEEN = auto()  # `ranks` are the unseen cards that would beat this hole card
    CONCEALED = auto()  # these cards of it stay face down


def holdings(spot: Spot, held: SeatCards, folding: bool = False) -> list[Claim]:
    """What the cards make for each share.

    A bare high card is left out beside anything better, but for someone `folding` a card that wins only its own share.
    """
    claims = [claim for share in spot.variant.shares for claim in for_share(spot, share, held)]
    claims = list({(claim.kind, frozenset(claim.cards)): claim for claim in reversed(claims)}.values())[::-1]
    better = (claim for claim in claims if claim.good and not (folding and claim.kind is Holds.SIDE_HAND))
    if any(better) and not held.seat.pile:
        claims = [each for each in claims if each.kind not in (Holds.HIGH, Holds.UNQUALIFIED) or len(each.cards) > 1]
    claims.sort(key=lambda claim: (not claim.good, claim.kind is Holds.STRAIGHT_DRAW))
    if spot.variant.wildness >= 1 and not held.wilds and spot.variant.wild_cards(spot.table, held.seat):
        claims.append(Claim(Holds.NO_WILD, good=False))
    return [*claims[:3], *([Claim(Holds.UNSEEN, amounts=(spot.unseen,))] if spot.unseen else [])]


def strengths(claims: list[Claim]) -> list[Claim]:
    """Without what a hand lacks, if it has anything else to be told by."""
    if not any(claim.good and claim.cards for claim in claims):
        return claims
    return [claim for claim in claims if claim.good or claim.kind in (Holds.BARRED, Holds.UNQUALIFIED)]


def for_share(spot: Spot, share: Share, held: SeatCards) -> list[Claim]:
    if barring := share.bars(held.seat) or share.spoilers(held):
        claims = [Claim(Holds.BARRED, tuple(barring), good=False)]
    elif share.trumped_by and share.trumps(held):
        claims = [Claim(Holds.TRUMPS, tuple(card for card in held.cards if card.rank is share.trumped_by.rank))]
    elif not (part := share.playing(spot.variant, held)).cards:
        claims = []
    elif share.ranks_high:
        claims = _high(spot, part, draws=not held.seat.pile)
        if share.rank(spot.variant, part) is None:
            claims[0] = Claim(Holds.UNQUALIFIED, claims[0].cards, good=False)
    else:
        claims = _low(spot, share, part) if share.as_low() else _side(spot, share, part)
    if share.favours and not (share.favoured(held) or spot.unseen):
        claims.append(Claim(Holds.UNFAVOURED, good=False, ranks=tuple(share.favours)))
    return [replace(each, share=share.name, wilds=tuple(c for c in each.cards if c in held.wilds)) for each in claims]


def without_kickers(made: MadeHand) -> tuple[Card, ...]:
    if isinstance(made.category, FourCard):
        return made.cards[:4]
    if made.category in (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH):
        return made.cards
    sets = (card for card, rank in zip(made.cards, made.ranks, strict=True) if made.ranks.count(rank) > 1)
    return tuple(sets) or made.cards[:1]


def _high(spot: Spot, held: SeatCards, draws: bool) -> list[Claim]:
    made = spot.variant.high.read(held.naturals, held.wilds)
    cards, category = without_kickers(made), made.category or Category.HIGH_CARD
    start = made.ranks if len(made.ranks) == 3 and not category else ()
    hidden = category is Category.PAIR and held.seat.up and set(cards) <= set(held.seat.down)
    hidden = hidden and not (held.wilds or held.seat.pile)
    claims = [Claim(Holds.HIDDEN_PAIR if hidden else Holds.HIGH, cards, len(cards) > 1, ranks=start)]
    if draws and category <= Category.PAIR and not held.wilds:
        early = not category and len(held.cards) <= 4 and spot.variant.wildness < _MANY_WILDS
        least = max(3 if early else 4, 5 - spot.to_come)
        claims += sorted([*_flush_draw(held, least), *_straight_draw(held, least)], key=lambda c: -len(c.cards))[:1]
    return claims


def _flush_draw(held: SeatCards, least: int) -> list[Claim]:
    suited = max((sorted((c for c in held.naturals if c.suit is suit), reverse=True) for suit in Suit), key=len)
    return [Claim(Holds.FLUSH_DRAW, tuple(suited))] if len(suited) >= least else []


def _straight_draw(held: SeatCards, least: int) -> list[Claim]:
    """Four cards, with the ranks that would fill it, or three in a row."""
    by_rank = {rank: card for card in held.naturals for rank in (card.low, int(card.rank))}
    fours = [straight for straight in _STRAIGHTS if len(straight.intersection(by_rank)) == 4]
    if fours and least <= 4:
        wanted = {14 if rank == 1 else rank for straight in fours for rank in straight.difference(by_rank)}
        cards = [by_rank[rank] for straight in fours for rank in sorted(straight, reverse=True) if rank in by_rank]
        return [Claim(Holds.STRAIGHT_DRAW, tuple(dict.fromkeys(cards)), ranks=tuple(sorted(wanted)))]
    runs = [run for top in range(13, 3, -1) if set(run := (top, top - 1, top - 2)) <= by_rank.keys()]
    return [Claim(Holds.STRAIGHT_DRAW, tuple(by_rank[rank] for rank in runs[0]))] if runs and least <= 3 else []


def _low(spot: Spot, share: Share, held: SeatCards) -> list[Claim]:
    lows, claims = spot.low_cards(held), []
    if share.rank(spot.variant, held) is not None:
        made = share.name_hand(spot.variant, held)
        fair = not made.category and made.ranks[0] <= _ROUGHEST_LOW
        if fair or not spot.to_come or len(lows) >= 5:
            claims.append(Claim(Holds.LOW, made.cards, good=fair))
        if len(lows) >= 5 or not spot.to_come or (fair and len(lows) < 4):
            return claims
    elif len(lows) >= 5:  # only with a straight or a flush, which counts against it
        return []
    elif spot.cannot_qualify(share.as_low(), len(lows)):
        return [Claim(Holds.NO_LOW, good=False)]
    on_course = len(lows) >= min(len(held.cards), 4) or (len(lows) == 3 and spot.to_come >= 3)
    with_pairs = sum(map(spot.is_low, held.naturals)) + len(held.wilds)
    return [*claims, Claim(Holds.LOW_DRAW, tuple(lows), good=on_course, amounts=(with_pairs,))]


def _side(spot: Spot, share: Share, held: SeatCards) -> list[Claim]:
    if share.rank(spot.variant, held) is None:
        return [Claim(Holds.NO_SIDE_CARD, good=False)] if share.hole_suit is not None and not spot.unseen else []
    good = share.outlook(spot.variant, held) > _GOOD_SIDE_HAND or has_lock(spot, share, held)
    cards = share.name_hand(spot.variant, held).cards
    return [Claim(Holds.SIDE_HAND, cards, good and (len(cards) > 2 or not share.wants_suits))]


def has_lock(spot: Spot, share: Share, held: SeatCards) -> bool:
    """Whether nobody can beat or tie a card that wins a share by itself, or a made low."""
    variant = spot.variant
    if not spot.cards_stay or share.conditions or (own := share.score(variant, held)) is None:
        return False
    if not share.counts_cards:
        boards = (share.score(variant, spot.holding(seat)) for seat in spot.rivals)
        return not _unseen_winners(spot, share) and all(score is None or score < own for score in boards)
    if not (low := share.as_low()) or variant.has_wilds or low.scale_in(variant).strict:
        return False
    lowest = sorted({card.low: card for card in spot.live_cards}.values(), key=lambda card: card.low)

    def at_best(seat: int) -> int | None:
        showing = {card.low for card in spot.holding(seat).cards}
        hidden = len(spot.table.seats[seat].down) + spot.to_deal
        ideal = [card for card in lowest if card.low not in showing][:hidden]
        return share.score(variant, spot.holding(seat, tuple(ideal)))

    return all((score := at_best(seat)) is None or score < own for seat in spot.rivals)


def prospect_for(spot: Spot, claims: Sequence[Claim], action: Action) -> list[Claim]:
    """What may become of a hand, as far as that bears an action out."""
    folding, hopeful = action is Action.FOLD, action.aggressive or action is Action.CALL
    if not folding and (lock := lock_among(spot, claims)):
        return [lock]
    # Live cards are no reason to give up, and dead ones no reason to put money in.
    found = _live_or_dead(spot, claims) + (_short_of_a_low(spot, claims) if folding else [])
    return _better_hole_cards(spot, claims, folding) or [claim for claim in found if claim.good == hopeful][:1]


def lock_among(spot: Spot, claims: Iterable[Claim]) -> Claim | None:
    for claim in claims:
        if claim.kind in (Holds.LOW, Holds.SIDE_HAND) and has_lock(spot, spot.share(claim.share), spot.held):
            return Claim(Prospect.LOCK, claim.cards, share=claim.share)
    return None


def _better_hole_cards(spot: Spot, claims: Iterable[Claim], folding: bool) -> list[Claim]:
    """What can still beat a good hole card that wins a share by itself. That few can is no reason for `folding`."""
    for claim in claims:
        share = spot.share(claim.share) if claim.kind is Holds.SIDE_HAND and claim.good else None
        if share and share.hole_suit is not None and not (share.conditions or claim.wilds) and spot.cards_stay:
            ranks = tuple(card.rank for card in _unseen_winners(spot, share))
            told = ranks and (folding or len(ranks) <= _FEW_BETTER)
            return [Claim(Prospect.BETTER_UNSEEN, claim.cards, not folding, share=share.name, ranks=ranks)] * bool(told)
    return []


def _unseen_winners(spot: Spot, share: Share) -> list[Card]:
    """The cards that would, alone in another's hole, beat or tie the player's."""
    own = share.score(spot.variant, spot.held)
    scores = {card: share.score(spot.variant, SeatCards([card], [], Seat(cards=[card]))) for card in spot.live_cards}
    return [card for card, score in scores.items() if score is not None and (own is None or score >= own)]


def _live_or_dead(spot: Spot, claims: Sequence[Claim]) -> list[Claim]:
    """For each draw or pair whose helping cards are plainly live, or plainly dead. A draw comes first."""
    if not spot.to_deal or spot.variant.wildness >= _MANY_WILDS or any(each.kind is Holds.NO_WILD for each in claims):
        return []
    found = (_helpers(spot, claim) for claim in sorted(claims, key=lambda claim: -len(claim.cards)) if claim.good)
    return [claim for claim in found if claim]


def _short_of_a_low(spot: Spot, claims: Sequence[Claim]) -> list[Claim]:
    """Why a draw to a low is poor."""
    kinds, low = {claim.kind: claim for claim in claims}, spot.variant.low_share
    if not low or low.conditions or Holds.LOW in kinds or not (draw := kinds.get(Holds.LOW_DRAW)):
        return []
    if low.qualifier and spot.cards_stay and not spot.variant.has_wilds and spot.to_deal == 5 - len(draw.cards) == 2:
        return [Claim(Prospect.NEEDS_BOTH, good=False)]
    bad = tuple(card for card in spot.held.cards if card not in draw.cards)
    if not bad and draw.naturals and spot.variant.low_scale.weigh(draw.naturals[0].rank) >= ROUGH:
        return [Claim(Prospect.ROUGH, (draw.naturals[0],), good=False)]
    return [Claim(Prospect.BAD_CARDS, bad, good=False)] if spot.low_only and draw.cards and 0 < len(bad) <= 3 else []


def _helpers(spot: Spot, claim: Claim) -> Claim | None:
    dead, first = sorted(spot.dead - JOKERS, reverse=True), claim.cards[0] if claim.cards else None
    if first is None or claim.wilds:
        return None
    ranks = claim.ranks
    if claim.kind in (Holds.STRAIGHT_DRAW, Holds.LOW_DRAW) and spot.wild:
        return None  # a count of the ranks that fill it would leave out the wilds
    if claim.kind is Holds.FLUSH_DRAW:
        gone = [card for card in dead if card.suit is first.suit]
        return _plainly(Claim(Prospect.SUIT_DEAD, tuple(gone)), live=1, dead=3)
    if claim.kind is Holds.STRAIGHT_DRAW and ranks:
        gone = [card for card in dead if card.rank in ranks]
        return _plainly(Claim(Prospect.STRAIGHT_DEAD, tuple(gone), ranks=ranks), live=0, dead=len(ranks) + 1)
    if claim.kind is Holds.LOW_DRAW and spot.variant.low_scale.ace_low:
        ranks = tuple(sorted({card.low for card in DECK if spot.is_low(card)} - {card.low for card in claim.cards}))
        gone = [card for card in dead if card.low in ranks]
        return _plainly(Claim(Prospect.LOWS_DEAD, tuple(gone), ranks=ranks), live=1 if len(dead) > 4 else -1, dead=5)
    if claim.kind in (Holds.HIGH, Holds.HIDDEN_PAIR) and len(claim.cards) == 2:
        gone = [card for card in dead if card.rank is first.rank]
        return _plainly(Claim(Prospect.RANK_DEAD, tuple(gone), ranks=(first.rank,)), live=0, dead=1)
    return None


def _plainly(claim: Claim, live: int, dead: int) -> Claim | None:
    """Live with at most so many cards gone, and dead with at least so many."""
    count = len(claim.cards)
    return None if live < count < dead else replace(claim, good=count <= live)


# In words


def hand_points(spot: Spot, claims: Sequence[Claim], opening: str) -> list[Point]:
    """The `opening` leads into the hand: "you have"."""
    held = [claim for claim in claims if isinstance(claim.kind, Holds)]
    prospects = [claim for claim in claims if isinstance(claim.kind, Prospect)]
    text = f"{opening} {_hand(spot, held)}" + "".join(_prospect(spot, claim, held) for claim in prospects)
    return [Point(text, all(claim.good for claim in prospects[-1:] or held))] if held else []


def _hand(spot: Spot, held: list[Claim]) -> str:
    """What speaks for it comes first."""
    good, poor = ([claim for claim in held if claim.good is side] for side in (True, False))
    unseen = [_holds(spot, claim, held) for claim in good if claim.kind is Holds.UNSEEN]
    has = [_holds(spot, claim, held) for claim in good if claim.kind is not Holds.UNSEEN]
    lacks = [_holds(spot, claim, held, "" if place else "only ") for place, claim in enumerate(poor)]
    hand = ", but ".join(_joined(part) for part in (has, lacks) if part)
    return ", with ".join(filter(None, (hand, *unseen)))


def _holds(spot: Spot, claim: Claim, held: list[Claim], only: str = "") -> str:
    cards = claim.cards
    told = any(each.wilds == claim.wilds for each in held[: held.index(claim)])
    wilds = f" (with {listed(claim.wilds)} wild)" if claim.wilds and not told else ""
    match claim.kind:
        case Holds.HIGH if len(cards) == 1 and claim.wilds:
            return f"a wild {cards[0]}"
        case Holds.HIGH:
            piled = spot.share(claim.share).pile and not spot.to_come
            start = f" ({dashed(claim.ranks)})" if claim.ranks else ""
            return f"{only}{claim.as_high(spot)}{start}{wilds}{claim.for_share(spot) if piled else ''}"
        case Holds.UNQUALIFIED:
            share = spot.share(claim.share)
            return f"{only}{claim.as_high(spot)}{wilds}, short of the {share.bar_words} that {share.aim} needs"
        case Holds.HIDDEN_PAIR:
            return f"a hidden pair of {cards[0].rank.plural}"
        case Holds.FLUSH_DRAW:
            return f"{number(len(cards))} {cards[0].suit.plural} towards a flush"
        case Holds.STRAIGHT_DRAW if claim.ranks:
            outs = [an(Rank(rank).word) for rank in claim.ranks]
            if any(card in spot.wild and card.rank not in claim.ranks for card in spot.live_cards):
                outs.append("a wild card")
            return f"a straight draw that needs {listed(outs, 'or')}"
        case Holds.STRAIGHT_DRAW:
            return f"three in a row ({dashed([card.rank for card in cards])})"
        case Holds.LOW_DRAW if any(each.kind is Holds.LOW for each in held):
            return f"a draw to a better one ({claim.as_low()})"
        case Holds.LOW_DRAW if cards:
            paired = "different low card" if len(cards) > 1 else "low rank"
            noun = "low card" if claim.amounts == (len(cards),) or claim.good else paired
            return f"{only}{counted(len(cards), noun)} ({claim.as_low()})"
        case Holds.LOW_DRAW:
            return "no low card"
        case Holds.SIDE_HAND if not claim.good and (suit := spot.share(claim.share).hole_suit) is not None:
            return f"no better {suit.word} in the hole than {cards[0]}"
        case Holds.NO_LOW:
            return "no way to make a low" if spot.to_come else "no low"
        case Holds.NO_SIDE_CARD if (suit := spot.share(claim.share).hole_suit) is not None:
            return f"no {suit.word} in the hole"
        case Holds.TRUMPS:
            return f"{number(len(cards))} real {cards[0].rank.plural}, which beat any ordinary hand"
        case Holds.BARRED:
            prize = spot.share(claim.share).prize_name(spot.variant)
            return f"no claim to {prize} (barred by {listed(cards)})"
        case Holds.UNFAVOURED:
            return f"no {listed((Rank(rank).word for rank in claim.ranks), 'or')}"
        case Holds.NO_WILD:
            return "nothing wild"
        case Holds.UNSEEN:
            return f"{counted(claim.amounts[0], 'card')} still unseen"
    alone = SeatCards(claim.naturals, list(claim.wilds), Seat(cards=list(cards)))
    share = spot.share(claim.share)
    if share.wants_suits and len(cards) < 4:
        return f"{only}{counted(len(cards), 'card')} towards a badugi"
    return f"{only}{share.name_hand(spot.variant, alone).phrase}{wilds}"


def _prospect(spot: Spot, claim: Claim, held: list[Claim]) -> str:
    """It follows on from the hand."""
    cards, count = claim.cards, len(claim.cards)
    are = "is" if count == 1 else "are"
    agrees = claim.good == all(each.good for each in held)
    joint = ", and " if agrees else ", but "
    only = "only " if claim.good and cards else ""
    match claim.kind:
        case Prospect.RANK_DEAD:
            rank = Rank(claim.ranks[0])
            gone = f"both other {rank.plural} are {'dead' if cards else 'live'}"
            return joint + (f"{cards[0]} is dead" if count == 1 else gone)
        case Prospect.SUIT_DEAD:
            suit = next(each.cards[0].suit for each in held if each.kind is Holds.FLUSH_DRAW)
            others = f"{only}{counted(count, f'other {suit.word}')} {are} dead"
            return joint + (others if cards else f"all the other {suit.plural} are live")
        case Prospect.STRAIGHT_DEAD | Prospect.LOWS_DEAD:
            which = "low cards that you need" if claim.kind is Prospect.LOWS_DEAD else "cards that fill your straight"
            gone = f"{only}{number(count)} of the {which} {are} dead"
            return joint + (gone if cards else f"all the {which} are live")
        case Prospect.BAD_CARDS:
            return f", {'with' if agrees else 'but also'} {_no_use_for_a_low(spot, cards)}"
        case Prospect.ROUGH:
            showing = ", and it is showing" if cards[0] in spot.seen.own.up else ""
            return f"{joint}{cards[0]} makes it a rough low{showing}"
        case Prospect.BETTER_UNSEEN if len(claim.ranks) > MOST_NAMED:
            return f"{joint}{number(len(claim.ranks))} unseen {cards[0].suit.plural} can beat {cards[0]}"
        case Prospect.BETTER_UNSEEN:
            better = (card for card in DECK if card.suit is cards[0].suit and card.rank in claim.ranks)
            return f"{joint}{only}{listed(better, 'or')} can beat {cards[0]}"
        case Prospect.NEEDS_BOTH:
            return f"{joint}a low needs both of your last two cards"
        case Prospect.LOCK:
            share = spot.share(claim.share)
            unbeatable = "your low" if share.as_low() else f"{cards[0]} for {share.prize_name(spot.variant)}"
            return f"{joint}nobody can beat {unbeatable}"
    return f", with {listed(cards)} still hidden"


def _no_use_for_a_low(spot: Spot, cards: Sequence[Card]) -> str:
    """A low card is no use only as a spare of its rank, and then either of the two might be the spare."""
    high = [card for card in cards if not spot.is_low(card)]
    bad = "a bad one" if len(high) == 1 else f"{number(len(high))} bad ones"
    spares = Counter(card.rank for card in cards if spot.is_low(card))
    paired = (f"a second {rank.word}" if n == 1 else f"{number(n)} more {rank.plural}" for rank, n in spares.items())
    return listed(filter(None, (f"{bad} ({listed(high)})" if high else "", *paired)))


def _joined(parts: Sequence[str]) -> str:
    """A hand's name may hold a comma or an "and" of its own."""
    return ", and ".join(parts) if len(parts) == 2 and "," in parts[0] else listed(parts)

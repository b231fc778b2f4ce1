"""Why to discard, show, buy, bid or declare: what the advice leaves in the hand, and what it passes over."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import auto

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.players.deciding.pricing import Prices
from rulebook.engine.players.deciding.shortlist_of_options import is_fatal
from rulebook.engine.ranking.scores import category_of
from rulebook.engine.rules.choices import (
    BidChoice,
    DeclareChoice,
    LotChoice,
    Offer,
    OfferChoice,
    PlacesChoice,
    Purpose,
    TargetChoice,
)
from rulebook.engine.table.table import BOTH, Seat
from rulebook.engine.words import counted, listed

from .about_your_hand import Holds, Prospect, for_share, holdings, lock_among, strengths
from .betting_reasons import Costs, Reasons
from .claim import Claim, Kind, Point
from .opponents_and_who_leads import Opponents
from .rules_of_thumb import Thumb
from .spot import Spot


class Choosing(Kind):
    BREAKS_UP = auto()  # a made hand, by giving up cards; `amounts` is how many are kept
    WOULD_HELP = auto()
    NONE_HELPS = auto()


def choice_points(spot: Spot, claims: Sequence[Claim]) -> Iterator[Point]:
    return (Point(_choosing(spot, claim), claim.good) for claim in claims if isinstance(claim.kind, Choosing))


def _choosing(spot: Spot, claim: Claim) -> str:
    if claim.kind is Choosing.WOULD_HELP:
        return f"{listed(claim.cards, 'or')} would help"
    if claim.kind is Choosing.NONE_HELPS:
        return f"{claim.cards[0]} would add little" if len(claim.cards) == 1 else "none of the cards on offer adds much"
    made = "your low" if spot.share(claim.share).as_low() else claim.as_high(spot)
    if len(claim.cards) > claim.amounts[0]:
        return f"that breaks up {made}, but you may keep only {counted(claim.amounts[0], 'card')}"
    return f"that breaks up {made}, but what is left has the better chance"


def card_reasons(spot: Spot, prices: Prices) -> Reasons:
    answer = prices.best.answer
    match spot.choice:
        case DeclareChoice():
            return _declaring(spot, prices, answer)
        case PlacesChoice(purpose=purpose):
            return _placing(spot, purpose, [spot.seen.cards[place] for place in answer])
        case LotChoice(options=offers) | TargetChoice(options=offers):
            return _taking(spot, answer.card, [offer.card for offer in offers if offer.card])
        case BidChoice():
            return [*_holdings(spot), *_on_offer(spot, spot.table.centre)], Thumb.BIDS_ARE_PAID
        case OfferChoice(offer=offer):
            return _offered(spot, prices, offer, answer)
    return _holdings(spot), None


def _holdings(spot: Spot, seat: Seat | None = None) -> list[Claim]:
    claims = holdings(spot, spot.variant.cards_of(spot.table, seat or spot.seen.own))
    return claims if seat and seat.pile else strengths(claims)


def _working(claims: Iterable[Claim]) -> set[Card]:
    """The cards of a hand that are worth something."""
    return {card for claim in claims if claim.good for card in claim.cards}


def _declaring(spot: Spot, prices: Prices, way: str) -> Reasons:
    aimed = [share for share in spot.variant.shares if way in (share.name, BOTH)]
    others = [share for share in spot.variant.shares if share not in aimed]
    claims = [claim for share in (*aimed, *others) for claim in for_share(spot, share, spot.held)]
    if way == BOTH:
        return claims, Thumb.BOTH_WAYS
    if lock := lock_among(spot, (claim for claim in claims if claim.share == way)):
        return [*(claim for claim in claims if claim.share == way), lock], Thumb.ONE_WAY
    if best := Opponents(spot, prices, aimed[0]).likely_best():
        return claims + best, Thumb.ONE_WAY
    passed_over = Opponents(spot, prices, others[0])
    threat = passed_over.about(passed_over.most_dangerous(), good=False)
    return claims + (threat if len(threat) > 1 else []), Thumb.ONE_WAY


def _placing(spot: Spot, purpose: Purpose, cards: list[Card]) -> Reasons:
    own = spot.seen.own
    if not cards:
        return _holdings(spot), Thumb.STAND_PAT
    if HIDDEN in cards:
        return _holdings(spot), Thumb.BLIND
    if purpose is Purpose.SET_ASIDE:
        return _holdings(spot, replace(own, pile=tuple(cards))), Thumb.TWO_PILES
    if purpose in (Purpose.EXPOSE, Purpose.STACK):
        after = replace(own, up=[*own.up, *cards])
        claims = _holdings(spot, after)
        down = tuple(card for card in after.down if card in _working(claims))
        untold = purpose is Purpose.EXPOSE and all(claim.kind is not Holds.HIDDEN_PAIR for claim in claims)
        concealed = [Claim(Prospect.CONCEALED, down)] if down and untold else []
        if spot.variant.faces_matter:
            return claims + concealed, Thumb.HOLE_MATTERS
        hides = down and _working(claims).isdisjoint(cards)
        return claims + concealed, Thumb.SHOW_LITTLE if hides else Thumb.SHOW_STRENGTH
    kept = own.without(cards)
    return _holdings(spot, kept) + _broken_up(spot, kept), Thumb.KEEP_WHAT_WORKS


def _broken_up(spot: Spot, kept: Seat) -> list[Claim]:
    """The made hand, if there is one, that is lost by keeping only some cards."""
    before, after = spot.held, spot.variant.cards_of(spot.table, kept)
    had, left = (category_of(spot.variant.high.score(held.naturals, held.wilds)) for held in (before, after))
    for claim in _holdings(spot):
        if claim.kind is Holds.LOW:
            lost = spot.share(claim.share).rank(spot.variant, after) is None
        else:
            lost = claim.kind in (Holds.HIGH, Holds.HIDDEN_PAIR) and left < had
        if lost and claim.good:
            return [replace(claim, kind=Choosing.BREAKS_UP, ranks=(), amounts=(len(kept.cards),))]
    return []


def _with(spot: Spot, card: Card) -> list[Claim]:
    return _holdings(spot, spot.seen.own.with_up_card(card))


def _on_offer(spot: Spot, cards: Sequence[Card]) -> list[Claim]:
    """Which of some cards would join a pair, a draw or better."""
    safe = (card for card in cards if not is_fatal(spot.variant, card))
    if helping := tuple(card for card in safe if card in _working(_with(spot, card))):
        return [Claim(Choosing.WOULD_HELP, helping)]
    return [Claim(Choosing.NONE_HELPS, tuple(cards), good=False)] if cards else []


def _taking(spot: Spot, card: Card | None, offered: list[Card]) -> Reasons:
    claims = _with(spot, card) if card else _holdings(spot)
    if card in _working(claims):
        return claims, Thumb.TAKE_WHAT_FITS
    prices = {lot.card: lot.price for lot in spot.choice.options} if isinstance(spot.choice, LotChoice) else {}
    if card is None:
        useless = [claim for claim in _on_offer(spot, offered) if not claim.good]
        return claims + useless, Thumb.TRY_THE_DECK if prices else Thumb.ONLY_WHAT_HELPS
    cheapest = prices and prices[card] == min(prices.values()) < max(prices.values())
    return claims, Thumb.SAVE_CHIPS if cheapest else Thumb.BEST_OF_THE_REST


def _offered(spot: Spot, prices: Prices, offer: Offer, accepts: bool) -> Reasons:
    claims = _holdings(spot)
    price = [Claim(Costs.PRICE, good=False, amounts=(spot.cost, spot.table.pot))] if spot.cost else []
    match offer:
        case Offer.SCRAMBLE:
            opponents = Opponents(spot, prices)
            threat = opponents.about(opponents.most_dangerous(), good=not accepts)
            return claims + threat * (len(threat) > 1), Thumb.MIX_WHEN_BEHIND if accepts else Thumb.KEEP_A_LEAD
        case Offer.SWAP if accepts:
            return claims + price, Thumb.SWAP_A_SPARE
        case Offer.SWAP if not spot.cost:
            return claims, Thumb.STAND_PAT
        case Offer.OTHER_WAY_UP if accepts or not spot.cost:
            return claims + price, Thumb.HOLE_MATTERS if spot.variant.faces_matter else Thumb.SHOW_LITTLE
        case Offer.MAKE_WILD if accepts:
            return claims + price, Thumb.BUY_A_WILD
    return claims + price, Thumb.WORTH_BUYING if accepts else Thumb.SAVE_CHIPS

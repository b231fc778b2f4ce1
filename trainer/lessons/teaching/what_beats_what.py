"""The screen on what beats what: the hand chart, with only the hands that a game has."""

import re

from rulebook.engine.cards.card import JOKER, Rank, Suit, card_of
from rulebook.engine.cards.parse_ranks_suits_jokers import parse_cards
from rulebook.engine.ranking.scores import Category, FourCard, Kind
from rulebook.engine.rules.mechanics.shares.high_low import Low
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.table_view_hiding_cards import Seen
from rulebook.engine.table.table import Seat, SeatCards
from rulebook.engine.words import number, sentences, upper_first
from rulebook.library.markdown_pages import sections
from rulebook.web.card_table import Marks

from .screen_parts import CardRow, Passage, explaining

_ROW = re.compile(r"^\| ([^|]+) \| ([^|]*[♣♦♥♠][^|]*) \|$", re.M)
_FOUR_CARD_HANDS = ["**K♥ 9♥ 6♥ 2♥** J♣", "**9♣ 8♦ 7♠ 6♥** K♦"]
_IN_BRIEF: dict[Kind, str] = {
    Category.FIVE_OF_A_KIND: "Five alike",
    Category.STRAIGHT_FLUSH: "In a row, in one suit",
    Category.FOUR_OF_A_KIND: "Four alike",
    Category.FULL_HOUSE: "Three alike, and two",
    Category.FLUSH: "Five of one suit",
    Category.STRAIGHT: "Five in a row",
    Category.THREE_OF_A_KIND: "Three alike",
    Category.TWO_PAIR: "Two alike, twice",
    FourCard.FLUSH: "Four of one suit",
    FourCard.STRAIGHT: "Four in a row",
    Category.PAIR: "Two alike",
    Category.HIGH_CARD: "None of these",
}
_POT = "You play for the *pot*: the chips in the middle."


def what_beats_what(variant: Variant) -> list[Passage]:
    """High hands, and then each scale of low. Whatever else wins chips is a twist."""
    lows = {low.scale_in(variant): low for share in variant.shares if (low := share.as_low())}
    passages = [_high(variant, variant.high_share)] if variant.high_share else []
    for place, low in enumerate(lows.values()):
        passages.append(_low(variant, low, first=not passages, again=place > 0, named=len(lows) > 1))
    return passages


def _chart(anchor: str) -> list[tuple[str, str]]:
    return _ROW.findall(next(section.text for section in sections("hands") if section.anchor == anchor))


def _high(variant: Variant, share: Share) -> Passage:
    examples = [*(cards for _, cards in _chart("high")), *_FOUR_CARD_HANDS]
    by_kind = dict(zip([*sorted(Category, reverse=True), *sorted(FourCard, reverse=True)], examples, strict=True))
    kinds = [kind for kind in reversed(share.kinds) if variant.has_wilds or kind is not Category.FIVE_OF_A_KIND]
    opening = f"{_POT} Your *high hand* is your best five cards. Each here beats all below it."
    ties = (
        "Between two of a sort, the higher *rank* wins: ace (A), king (K), queen (Q), jack (J), then 10 down to 2. "
        "Then spare cards (*kickers*) decide. *Suits* (♣ ♦ ♥ ♠) are equal. A-2-3-4-5 is the lowest straight."
    )
    wild = "A *wild* card counts as any card you like. Here, only the marked one is wild."
    if variant.high.bug:
        wild = "The deck has a *joker*. It is partly *wild*: it can count as some other cards."
    rows = [_high_row(variant, kind, by_kind[kind]) for kind in kinds]
    return Passage(
        "chart", "", explaining(opening), rows=rows, after=explaining(ties, wild if variant.has_wilds else "")
    )


def _high_row(variant: Variant, kind: Kind, example: str) -> CardRow:
    _, making, spare = map(parse_cards, example.split("**"))
    cards = _five_alike(variant) if JOKER in making else [Seen(card, True) for card in making + spare]
    about = _IN_BRIEF[kind]
    if kind is Category.FULL_HOUSE:
        about += f": “{making[0].rank.plural} full of {making[-1].rank.plural}”"
    return CardRow(upper_first(kind.words), about, cards, Marks(lifted=making if spare else ()))


def _five_alike(variant: Variant) -> list[Seen]:
    """Four of a rank that is never wild, and one of the game's own wilds."""
    rank = max(set(Rank) - {card.rank for card in variant.fixed_wilds}, default=Rank.ACE)
    others = (card for card in variant.fixed_wilds if card.rank is not rank)
    wild = min(others, default=JOKER if variant.high.bug else card_of(Rank.TWO, Suit.CLUBS))
    return [*(Seen(card_of(rank, suit), True) for suit in Suit), Seen(wild, True, True)]


def _low(variant: Variant, low: Low, first: bool, again: bool, named: bool) -> Passage:
    """`first` opens the screen, `again` follows another low, and `named` tells it from that other."""
    scale, rows = low.scale_in(variant), list[CardRow]()
    for name, example in _chart(scale):
        cards = parse_cards(example)
        counts = low.rank(variant, SeatCards(list(cards), [], Seat())) is not None
        title = "No low" if not counts else name if rows else "The best low"
        why_not = "" if counts else "Too high" if len({card.rank for card in cards}) == len(cards) else "Two alike"
        rows.append(CardRow(title, why_not, [Seen(card, up=True) for card in cards]))
    opening = sentences(
        f"{_POT} Here you want low cards." if first else "Low cards can win too.",
        "A *low* is your five lowest cards, all different if you can.",
        "Compare the highest card first, then the next: lower wins. Best first:",
    )
    order = "The *ranks* run from 2 up to 10, then jack (J), queen (Q) and king (K)." if first else ""
    ace = f"The ace (A) is the {'lowest' if scale.ace_low else 'highest'} card."
    pairs = f"{'Two alike (a *pair*)' if first else 'A pair'} is worse than any five different cards."
    heading = f"{scale} low" if named else "" if first else "low hands"
    if low.qualifier:
        top = number(low.qualifier)
        heading = heading if named else f"{top}-or-better low"
        pairs = f"A low must be *{top} or better*: five different ranks, none above {top}."
    runs = "Five in a row (a *straight*) or five of one suit (a *flush*)" if first else "A straight or a flush"
    after = sentences(order, ace, pairs, f"{runs} {'counts against you' if scale.strict else 'does no harm'}.")
    if named and first:
        opening = sentences(opening, "This game has two kinds of low. A *deuce* is a two.")
    return Passage(
        "chart", upper_first(heading), explaining("" if again else opening), rows=rows, after=explaining(after)
    )

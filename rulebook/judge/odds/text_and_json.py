"""The odds of a case, with what they assume, as JSON and in sentences."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any

from rulebook.engine.cards.card import HIDDEN, UNSUITED, Card
from rulebook.engine.odds.equity import odds
from rulebook.engine.odds.outs import outs
from rulebook.engine.odds.which_hands_have_odds import offers_left
from rulebook.engine.words import counted, listed, seats_named

from ..reading.hand_ranges import in_words
from .position_from_query import OddsCase

QUALIFIES = "qualifies"
EXACT_PLACES = 6
SAMPLED_PLACES = 4
NEVER_SEEN, ALWAYS_SEEN = "none", "all"
_STEPS: int = 10**SAMPLED_PLACES


class OddsReport:
    def __init__(self, case: OddsCase) -> None:
        self.case, self.position, self.names = case, case.position, case.typed.names
        self.odds, self.outs = odds(case.position), outs(case.position)
        self.finished = self.odds.exact and self.odds.deals == 1
        self.alone = len(case.position.live) == 1  # it has its chances of ending each way, and no share of a pot

    @property
    def favourites(self) -> list[int]:
        """The seats that the figures cannot tell from the best. A sample's are shown to the nearest point."""
        equities = [seat.equity for seat in self.odds.seats]
        least = max(equities) - (1e-9 if self.odds.exact else max(2 * self.odds.margin, 0.01))
        return [seat for seat in self.position.live if equities[seat] >= least]

    @property
    def headline(self) -> str:
        best, names = self.favourites, self.names
        if self.alone:
            return "How this hand ends"
        if self.odds.void > 0.5:
            return "This hand is likely to be dealt again"
        if len(best) == len(self.position.live):
            return "It is dead even" if self.odds.exact else "It is too close to call"
        if len(best) > 1:
            return f"{seats_named(best, names)} are {'joint favourites' if self.odds.exact else 'neck and neck'}"
        if self.odds.exact and self.odds.seats[best[0]].equity == 1:
            return f"{names[best[0]]} {'wins' if self.finished else 'cannot lose'}"
        return f"{names[best[0]]} {'takes the most' if self.finished else 'is the favourite'}"

    @property
    def precision(self) -> str:
        if self.finished:
            return "Every card is out, so nothing is left to chance."
        if not self.odds.exact:
            what = "chance" if self.alone else "share of the pot"
            return (
                f"From {self.odds.deals:,} random deals. Each {what} is right to within "
                f"{widened(self.odds.margin) * 100:.2f} points, 19 times in 20.{self._extremes}"
            )
        sampled = not self.alone and not all(map(self.scoop_is_exact, self.position.live))
        scoop = f" The scoop is from {self.odds.scoop_deals:,} random deals.{self._extremes}" if sampled else ""
        return f"Exact: all {self.odds.deals:,} ways that the cards can fall are counted.{scoop}"

    def scoop_is_exact(self, seat: int) -> bool:
        """Exact equities settle a sampled scoop where a seat wins all or nothing, or another is sure of a share."""
        result = self.odds
        rivals = (result.seats[other] for other in self.position.live if other != seat)
        shut_out = not result.variant.shares_needed and any(1 in rival.shares.values() for rival in rivals)
        return not result.scoop_deals or (result.exact and (shut_out or result.seats[seat].equity in (0, 1)))

    @property
    def _extremes(self) -> str:
        if self.alone:
            return ""
        seats = {seat: self.odds.seats[seat] for seat in self.position.live}
        sampled = [own.scoop for seat, own in seats.items() if not self.scoop_is_exact(seat)]
        if not self.odds.exact:
            sampled += [own.equity for own in seats.values()]
        if not (self.odds.exact or self.odds.variant.shares_needed):
            sampled += [part for own in seats.values() for part in own.shares.values()]
        words = [f"“{word}”" for chance, word in enumerate((NEVER_SEEN, ALWAYS_SEEN)) if chance in sampled]
        return f" A figure of {listed(words, 'or')} is true of those deals, but may not be of others." if words else ""

    @property
    def redeals(self) -> str:
        if not self.odds.void:
            return ""
        chance = percent(self.odds.void, self.odds.exact)
        return f"{chance} of deals from here are dealt again, and the pot stays. The figures are for the rest."

    @property
    def uneven(self) -> str:
        """Someone who types only an opponent's up cards gets this, and must see it before the figures."""
        short = []
        for seat, owed in zip(self.case.typed.seats, self.position.owed, strict=True):
            # An unseen up card is owed too, since it is dealt afresh.
            if (cards := sum(owed) - sum(held.unseen and not held.pattern for held in seat.reading.up)) > 0:
                short.append(f"{seat.name} {counted(cards, 'card')}")
        return f"The hands are uneven, so the next cards go to those behind: {listed(short)}." if short else ""

    @property
    def ranges(self) -> list[str]:
        """Each range in words, and how many holdings fit it."""
        said = []
        for place, holdings in self.position.holdings.items():
            seat = self.case.typed.seats[place]
            count = f"{'about ' if holdings.listed is None else ''}{holdings.count:,}"
            fit = f"{count} {'holding fits' if holdings.count == 1 else 'holdings fit'}"
            said.append(f"{seat.name} has {'; or '.join(map(in_words, seat.either or [seat.reading]))}: {fit}.")
        return said

    @property
    def assumptions(self) -> list[str]:
        position = self.position
        variant, table = position.variant, position.table
        pot = "Nobody folds by choice, there is one pot, and odd chips are ignored."
        said = ["The hand is played to the end." if self.alone else pot]
        if variant.declares:
            said.append("The cards speak: everyone plays for both halves, with no declare.")
        if offers_left(position):
            said.append("Everyone pays to stay in if they must, and turns down anything optional.")
        if position.ranges:
            said.append("Each holding that fits a range, among the unseen cards, is as likely as any other.")
        if any(HIDDEN in table.seats[seat].cards for seat in position.live if seat not in position.ranges):
            said.append("An unseen card is as likely to be any card as another, whatever the betting has said.")
        if HIDDEN in table.shared:
            said.append("The shared card was not given, so it could be any card.")
        said += filter(None, (wild.assumed(variant) for wild in variant.wilds))
        return [*self.case.notes, *said]

    def face(self, card: Card) -> Card:
        """Where suits were not given, the ones chosen for the count mean nothing."""
        return UNSUITED.get(card, card) if self.case.unsuited else card

    def as_json(self) -> dict[str, Any]:
        result, position = self.odds, self.position
        equities = [seat.equity for seat in result.seats]
        parts = [rounded(each, True) for each in equities] if result.exact else rounded_parts(equities, SAMPLED_PLACES)
        return {
            "exact": result.exact,
            "margin": widened(result.margin) or 0,
            "seats": [self._seat_json(seat, equity) for seat, equity in enumerate(parts)],
            "variant": position.variant.slug,
            "street": position.street,
            "deals": result.deals,
            "redeal": rounded(result.void, result.exact),
            "assumes": [*self.assumptions, *self.ranges, *filter(None, [self.uneven])],
        }

    def _seat_json(self, seat: int, equity: float) -> dict[str, Any]:
        result, reply = self.odds, dict[str, Any]()
        if not self.alone:
            reply = {"equity": equity, "scoop": rounded(result.seats[seat].scoop, not result.scoop_deals)}
            reply["shares"] = {name: rounded(part, result.exact) for name, part in result.seats[seat].shares.items()}
        if seat in self.position.ranges:
            reply["holdings"] = self.position.holdings[seat].count
        reply |= {"name": self.names[seat], "hands": {}, "outs": {}}
        for share in result.variant.shares if seat in self.position.live else ():
            made = result.hands(seat, share).items()
            reply["hands"][share.name] = {kind or QUALIFIES: rounded(part, result.exact) for kind, part in made if part}
        for each in (each for each in self.outs if each.seat == seat):
            reply["outs"][each.share.name] = [self.face(out.card).code for out in each.cards]
        return reply


def percent(chance: float, exact: bool) -> str:
    """Only what is certain, or impossible, reads as 100% or 0%. A sample says only what it saw."""
    step = 0.1 if exact else 1
    if chance in (0, 1):
        return f"{chance:.0%}" if exact else ALWAYS_SEEN if chance else NEVER_SEEN
    if not step <= chance * 100 <= 100 - step:
        return f"<{step}%" if chance < 0.5 else f">{100 - step}%"
    return f"{chance:.{1 if exact else 0}%}"


def rounded(chance: float, exact: bool) -> float:
    return round(chance, EXACT_PLACES if exact else SAMPLED_PLACES)


def rounded_parts(parts: Sequence[float], places: int) -> list[float]:
    """Parts of one pot, which still add up to the whole: those that rounding down costs most are rounded up."""
    steps = 10**places
    counts = [floor(part * steps) for part in parts]
    short = round(sum(parts) * steps) - sum(counts)
    for seat in sorted(range(len(parts)), key=lambda seat: counts[seat] - parts[seat] * steps)[:short]:
        counts[seat] += 1
    return [count / steps for count in counts]


def percents(parts: Sequence[float], exact: bool) -> list[str]:
    """Parts of one pot, which add up to 100%. One that is nearly all or nothing says so."""
    shown = rounded_parts(parts, 3 if exact else 2)
    return [percent(part if each in (0, 1) else each, exact) for part, each in zip(parts, shown, strict=True)]


def widened(margin: float) -> float:
    """A margin is rounded up, never down."""
    return ceil(margin * _STEPS) / _STEPS

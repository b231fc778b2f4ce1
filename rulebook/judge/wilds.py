"""What is wild at the judge's table: what it is told, and what follows from the up cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulebook.engine.cards.card import JOKER, Card, Rank, grouped, of_ranks, whole_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed

from .chain import Chain, follow_the_cards, follows
from .forms import Query
from .players import Player
from .seats import Held


@dataclass(frozen=True, slots=True)
class StatedWilds:
    cards: frozenset[Card]  # all that are wild, besides what the variant says
    stated: frozenset[Card]  # those that the query names
    plurals: tuple[Rank, ...]
    chain: Chain | None


def wild_moves(variant: Variant) -> bool:
    return any(wild.needs_history for wild in variant.wilds)


def read_wilds(variant: Variant, query: Query, players: Sequence[Player], shared: Sequence[Held]) -> StatedWilds:
    stated, plurals = query.wild or (frozenset[Card](), ())
    for rank in variant.never_wild.intersection(whole_ranks(stated)):
        raise InputError(
            f"{rank.plural.capitalize()} are never wild in {variant.name}: a {rank.word} only points to the wild rank. "
            f"If your table plays {rank.plural} wild too, choose the game that does."
        )
    chain = follow_the_cards(variant, query, players, shared) if query.dealt.cards or query.from_hands else None
    if chain is None and query.wild is None and wild_moves(variant):
        or_else = ", or give the up cards in dealing order" if follows(variant) else ""
        raise InputError(f"The wild rank moves in {variant.name}, so say which is wild now, or “none”{or_else}.")
    called = of_ranks(chain.ranks) if chain else frozenset()
    claimed = of_ranks(whole_ranks(stated)) - variant.fixed_wilds
    if chain and query.wild is not None and (claimed or not stated) and not _agree(called, claimed):
        raise InputError(
            f"The up cards make {listed(grouped(called)) or 'no rank'} wild, but the wild rank is also given as "
            f"{listed(grouped(claimed)) or 'none'}. Leave one of the two out."
        )
    held = [*shared, *(each for player in players for each in player.reading.cards)]
    jokers = {JOKER} if any(each.card is JOKER for each in held) else set()
    return StatedWilds(stated | called | jokers, stated, plurals, chain)


def _agree(called: frozenset[Card], claimed: frozenset[Card]) -> bool:
    """More ranks may be stated besides the one that was called."""
    return called <= claimed if called else not claimed

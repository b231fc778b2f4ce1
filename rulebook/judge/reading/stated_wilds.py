"""What is wild at a table: what the query says, and what follows from the up cards or a card in the centre."""

import re
from dataclasses import dataclass
from itertools import pairwise

from rulebook.engine.cards.card import JOKER, Card, Rank, grouped, of_ranks, whole_ranks
from rulebook.engine.cards.parse_ranks_suits_jokers import says_none
from rulebook.engine.cards.parse_wilds import Wilds, parse_wilds
from rulebook.engine.errors import InputError
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Table
from rulebook.engine.words import listed

from .card_and_seat_types import TypedCard
from .query_fields import Asking, TypedTable
from .refusals_and_questions import Answer, Query, Refusal
from .wilds_from_dealing_order import FollowedWilds, dealt_round_the_table, follow_the_cards, follows

FROM_HANDS = "from-hands"
FROM_DEALT = "from-dealt"  # beside `dealt`, it says that any wilds named are wild as well
NO_WILD = "none"

_TAKEN_FROM_HANDS = "The dealing order was taken from the hands as given, from the dealer’s left, with nobody folding."
_WORK_IT_OUT = re.compile(f"{FROM_HANDS}|{FROM_DEALT}", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class StatedWilds:
    stated: Wilds  # those that the query names
    moving: tuple[Rank, ...]  # wild now, by a rule that can move them
    staying: frozenset[Card]  # wild for the whole hand, besides what the variant says
    followed: FollowedWilds | None
    markers: dict[str, TypedCard]  # with one for a wild rank that was given in its place
    ended: dict[str, tuple[()]]  # as a table's `called` has the wilds that a card no longer showing has ended
    notes: list[str]  # how anything unusual was read

    @property
    def cards(self) -> frozenset[Card]:
        return self.staying | of_ranks(self.moving)


def wild_moves(variant: Variant) -> bool:
    return any(wild.needs_history for wild in variant.wilds)


def wild_choices(variant: Variant) -> dict[str, str]:
    """Where what is wild can change, each value that the first `wild` can have, with its label."""
    if not wild_moves(variant):
        can_end = any(wild.ended_by for wild in variant.wilds)
        return {"": "Go by the cards given", NO_WILD: "It was ended by a card now gone"} if can_end else {}
    choices = {FROM_HANDS: "Work it out: nobody folded"} if follows(variant) and dealt_round_the_table(variant) else {}
    choices |= {FROM_DEALT: "Work it out: enter up cards"} if follows(variant) else {}
    choices[NO_WILD] = "No other rank" if variant.fixed_wilds else "Nothing is wild"
    ranks = [rank for rank in reversed(Rank) if rank not in variant.never_wild | variant.fixed_wild_ranks]
    return choices | {rank.label: rank.plural.capitalize() for rank in ranks}


def read_wilds(table: TypedTable) -> StatedWilds:
    """Where the wild rank moves, it is the first that is named. Any others stay wild throughout."""
    variant, query = table.variant, table.query
    stated, markers = _stated(variant, query), dict(table.markers)
    way = "".join(_WORK_IT_OUT.findall(" ".join(query["wild"]))[:1]).lower()
    named = None if way else _named_first(variant, query)
    marker = next((wild.reads_marker for wild in variant.wilds if wild.reads_marker), "")
    moving, followed = named or (), None
    if table.dealt or (way == FROM_HANDS and not marker):
        followed = follow_the_cards(table, way == FROM_HANDS)
        moving = followed.ranks
        _check_agreement(table, "The up cards make", moving, named, stated)
    elif marker in markers:
        faces = {name: held.face for name, held in markers.items()}
        wild = variant.wild_cards(Table([], markers=faces, turned=set(faces)))
        moving = tuple(whole_ranks(wild - variant.fixed_wilds))
        _check_agreement(table, f"The {marker} makes", moving, named or None, stated)
    elif marker and named:
        markers[marker] = TypedCard(rank=named[0])
    elif named is None and wild_moves(variant) and not (marker and table.asking is Asking.ODDS):
        raise _asking_what_is_wild(variant, query)
    held = [*table.shared, *(each for seat in table.seats for each in seat.reading.cards)]
    jokers = {JOKER} if any(each.card is JOKER for each in held) else set()
    staying = stated.cards - (of_ranks(moving) if named else frozenset())
    notes = [_TAKEN_FROM_HANDS] if followed and way == FROM_HANDS else []
    if plurals := stated.plurals:
        typed, meant = listed(f"“{rank.label}s”" for rank in plurals), listed(rank.plural for rank in plurals)
        was = "was" if len(plurals) == 1 else "were"
        notes.append(f"{typed} {was} read as all the {meant}. For one spade alone, write {plurals[0].label}♠.")
    return StatedWilds(stated, moving, staying | jokers, followed, markers, dict.fromkeys(_ended(table), ()), notes)


def _ended(table: TypedTable) -> list[str]:
    """By a dead card, or by the word that nothing is wild, where that cannot be about a rank that moves."""
    said = not wild_moves(table.variant) and any(map(says_none, table.query["wild"]))
    gone = [frozenset(held.may_be) for held in (*table.dead, *table.dealt) if held.may_be]
    can_end = (wild for wild in table.variant.wilds if wild.ended_by)
    return [wild.key for wild in can_end if said or any(cards <= wild.ended_by for cards in gone)]


def _wilds_in(texts: list[str]) -> Wilds:
    named = (_WORK_IT_OUT.sub("", text).strip() for text in texts)
    return parse_wilds("; ".join(text for text in named if text and not says_none(text)))


def _stated(variant: Variant, query: Query) -> Wilds:
    try:
        with query.reading("wild", "Wild"):
            stated = _wilds_in(query["wild"])
    except Refusal as refusal:
        # An answer holds only the wilds that were named, so the way to find the moving rank is put back.
        kept = [text for text in query["wild"][:1] if text.lower() in ("", FROM_HANDS, FROM_DEALT, NO_WILD)]
        refusal.answers = [Answer(each.label, {"wild": [*kept, *each.fields["wild"]]}) for each in refusal.answers]
        raise
    for rank in (rank for rank in stated.ranks if rank in variant.never_wild):
        raise InputError(
            f"{rank.plural.capitalize()} are never wild in {variant.name}: a {rank.word} only points to the wild rank. "
            f"If your table plays {rank.plural} wild too, choose the game that does."
        )
    return stated


def _named_first(variant: Variant, query: Query) -> tuple[Rank, ...] | None:
    """The moving rank as the first `wild` gives it, or None if that is blank. A sequence may be given whole."""
    if not wild_moves(variant) or not any(query["wild"][:1]):
        return None
    ranks = tuple(rank for rank in _wilds_in(query["wild"][:1]).ranks if rank not in variant.fixed_wild_ranks)
    in_order = any(wild.runs_in_order for wild in variant.wilds) and all(b == a + 1 for a, b in pairwise(ranks))
    return ranks if in_order else ranks[:1]


def _check_agreement(
    table: TypedTable, source: str, moving: tuple[Rank, ...], named: tuple[Rank, ...] | None, stated: Wilds
) -> None:
    """A rank that is named beside one that was worked out may be a mistake, or wild as well."""
    denied = named == () and says_none(table.query["wild"][0])
    if not (named or denied) or (set(moving) <= set(stated.ranks) if moving else denied):
        return
    found, given = listed(grouped(of_ranks(moving))) or "no rank", listed(grouped(of_ranks(named or ()))) or NO_WILD
    answers = [Answer(f"go by the cards: {found}", {"wild": [FROM_DEALT, *table.query["wild"][1:]]})]
    advice = "Leave one of the two out."
    if named:
        answers.append(Answer(f"{given} are wild as well", {"wild": [FROM_DEALT, *table.query["wild"]]}))
        advice = f"Leave one of the two out or, if {given} are wild as well, give “{FROM_DEALT}” as the first wild."
    raise Refusal(f"{source} {found} wild, but the wild rank is also given as {given}. {advice}", answers=answers)


def _asking_what_is_wild(variant: Variant, query: Query) -> Refusal:
    others = list(filter(None, (_WORK_IT_OUT.sub("", text).strip() for text in query["wild"])))
    answers = [
        Answer(label, {"wild": [value, *others]} | ({"edit": ["1"]} if value == FROM_DEALT else {}))
        for value, label in wild_choices(variant).items()
    ]
    or_else = ", or give the up cards in dealing order" if follows(variant) else ""
    message = f"The wild rank moves in {variant.name}, so say which is wild now, or “{NO_WILD}”{or_else}."
    return Refusal(message, answers=answers)

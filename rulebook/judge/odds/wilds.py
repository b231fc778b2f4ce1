"""What is wild so far in a hand that is still going, and whether a cue card is waiting for its follower."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from rulebook.engine.cards.card import HIDDEN, JOKER, JOKERS, Card, Rank, grouped, of_ranks, whole_ranks
from rulebook.engine.cards.notation import parse_wilds
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.wilds.base import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.up_cards import follow_up_cards
from rulebook.engine.table.table import Table
from rulebook.engine.words import an, listed
from rulebook.judge.chain import dealt_round_the_table, follow_the_cards
from rulebook.judge.forms import FROM_DEALT, FROM_HANDS, Query, QueryForm
from rulebook.judge.players import Player

_ASK = "say which rank is wild now, or “none”, or give the up cards in dealing order"
_FROM_HANDS = "What is wild was worked out from the hands, as dealt from the first seat with nobody folding."


def set_by_up_cards(variant: Variant) -> Wild | None:
    """The wild whose rank the order of the up cards decides, provided that no other has a history."""
    moving = [wild for wild in variant.wilds if wild.needs_history]
    return moving[0] if len(moving) == 1 and (moving[0].follows or moving[0].runs_in_order) else None


def why_wilds_cannot_be_typed(variant: Variant) -> str:
    if set_by_up_cards(variant) or all(wild.reads_marker for wild in variant.wilds if wild.needs_history):
        return ""
    return (
        f"{variant.name} has no odds here. What is wild depends on how the hand has gone, which the cards do not say."
    )


def set_wilds(
    variant: Variant, table: Table, query: Query, typed: Sequence[str], players: Sequence[Player]
) -> list[str]:
    """Puts it on the table, and gives a sentence for anything that had to be assumed."""
    stated = query.wild.cards if query.wild else frozenset()
    jokers = JOKERS.intersection([*table.shared, *(card for seat in table.seats for card in seat.cards)])
    notes = [f"{rank.label}s was read as all the {rank.plural}." for rank in (query.wild.plurals if query.wild else ())]
    if JOKER in stated and not jokers and not variant.joker and JOKER not in (*table.dead, *variant.deck_jokers):
        notes.append("One joker is taken to be still in the deck.")
    for rank in variant.never_wild.intersection(whole_ranks(stated)):
        raise InputError(
            f"{rank.plural.capitalize()} are never wild in {variant.name}: they only point to the wild rank."
        )
    if wild := set_by_up_cards(variant):
        given = rank_given(variant, typed)
        notes += (
            _follow(variant, wild, table, query, given, players)
            if wild.follows
            else _run_up(variant, wild, table, query, given)
        )
        stated -= of_ranks(rank for ranks in table.called.values() for rank in ranks)
    elif query.dealt.cards:
        raise InputError(f"No wild follows a card in {variant.name}, so the dealing order settles nothing.")
    elif markers := [wild.reads_marker for wild in variant.wilds if wild.reads_marker]:
        by_marker = variant.wild_cards(table) - variant.fixed_wilds
        if not by_marker.issuperset(of_ranks(rank_given(variant, typed) or ())):
            raise InputError(f"The wild rank is given, but the {listed(markers, 'or')} says otherwise. Leave one out.")
        stated -= by_marker
    table.stated_wild = stated | jokers
    return notes


def rank_given(variant: Variant, typed: Sequence[str]) -> tuple[Rank, ...] | None:
    """The first `wild` is the rank that moves. Any others stay wild for the whole hand."""
    first = "".join(typed[:1]).strip()
    if first.lower() in ("", FROM_HANDS, FROM_DEALT):
        return None
    given = QueryForm({"wild": [first]}).query().wild or parse_wilds("")
    ranks = tuple(rank for rank in whole_ranks(given.cards) if rank not in variant.fixed_wild_ranks)
    if len(ranks) > 1 and not any(wild.runs_in_order for wild in variant.wilds):
        raise InputError(f"Only one rank moves in {variant.name}. Give it first and on its own, then any other wilds.")
    return None if given.cards and not ranks and not given.cards <= variant.fixed_wilds else ranks


def _follow(
    variant: Variant, wild: Wild, table: Table, query: Query, given: tuple[Rank, ...] | None, players: Sequence[Player]
) -> list[str]:
    boards = {seat: table.seats[seat].up for seat in table.live}
    finished = all(len(board) >= sum(variant.faces) and HIDDEN not in board for board in boards.values())
    landed = _round_the_table(boards)
    if query.dealt.cards and wild.follows == "table":
        landed = [(0, held.face) for held in query.dealt.cards]
    followed = follow_up_cards(variant, landed, finished).table
    table.waiting, called, notes = followed.waiting, followed.called.get(wild.key, ()), []

    cue = an(min(wild.trigger_cards).rank.word)
    cue_shows, cue_is_dead = (
        any(card in wild.trigger_cards for _, card in landed),
        not wild.trigger_cards.isdisjoint(table.dead),
    )
    if query.dealt.cards:
        chain = follow_the_cards(
            variant, replace(query, asks_first=True, from_hands=False), players, query.shared.cards
        )
        called, notes = chain.ranks, list(chain.steps)
        _refuse_disagreement(called, given)
    elif given is not None:
        called = given
        if table.dead and (cue_is_dead or (table.waiting and wild.follows == "table")):
            notes = ["The dead cards are taken to have come before the latest up card shown."]
    elif cue_is_dead or (cue_shows and wild.follows == "table" and table.dead):
        raise InputError(f"With {cue} out and some cards dead, the hands do not show what followed it. So {_ASK}.")
    elif cue_shows and (not dealt_round_the_table(variant) or any(HIDDEN in board for board in boards.values())):
        raise InputError(f"The hands do not show what followed {cue}. So {_ASK}.")
    elif cue_shows:
        notes = [_FROM_HANDS]
    table.called = {wild.key: called}
    return notes


def _run_up(variant: Variant, wild: Wild, table: Table, query: Query, given: tuple[Rank, ...] | None) -> list[str]:
    """Where ranks become wild in turn, the highest that is given says how far they have got."""
    boards = {seat: table.seats[seat].up for seat in table.live}
    landed, notes = _round_the_table(boards), []
    if query.dealt.cards:
        for card in (card for _, card in landed if not any(card in held.may_be for held in query.dealt.cards)):
            raise InputError(f"The up cards in dealing order leave out {card}. Here it takes all of them.")
        landed = [(0, held.face) for held in query.dealt.cards]
    elif given is not None:
        landed = [(0, card) for card in sorted(wild.trigger_cards) if card.rank <= max(given, default=0)]
    elif any(card.rank is min(wild.trigger_cards).rank for card in (*table.dead, *(card for _, card in landed))):
        if table.dead or not dealt_round_the_table(variant) or any(HIDDEN in board for board in boards.values()):
            raise InputError(f"The hands do not show every up card in its turn. So {_ASK}.")
        notes = [_FROM_HANDS]
    table.called = follow_up_cards(variant, landed, finished=False).table.called
    _refuse_disagreement(table.called.get(wild.key, ())[-1:], given and given[-1:])
    return notes


def _refuse_disagreement(called: tuple[Rank, ...], given: tuple[Rank, ...] | None) -> None:
    if given is not None and given != called:
        raise InputError(
            f"The up cards make {_said(called)} wild, but the wild rank is also given as {_said(given)}. "
            "Leave one of the two out."
        )


def _round_the_table(boards: dict[int, list[Card]]) -> list[tuple[int, Card]]:
    streets = zip_longest(*boards.values(), fillvalue=HIDDEN)
    return [(seat, card) for street in streets for seat, card in zip(boards, street, strict=True) if card is not HIDDEN]


def _said(ranks: Sequence[Rank]) -> str:
    return listed(grouped(of_ranks(ranks))) or "no rank"

"""Explains who brings it in, or opens."""

from rulebook.engine.cards.card import JOKERS, Card, Rank
from rulebook.engine.ranking.why_one_hand_beats_another import why_higher, why_lower
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import (
    board,
    board_score,
    door_value,
    first_to_act,
    named_by_the_cards,
    read_board,
    top_by_suit,
)
from rulebook.engine.table.table import Table
from rulebook.engine.table.you_or_name import agreed, does
from rulebook.engine.words import SEAT_NAMES, Names, an, sentences, upper_first

from . import Reason
from .house_rules_that_decide import OPENING_SWITCHES, deciding_switches, switches_at

_Told = tuple[list[str], tuple[Card, ...]]  # some sentences, and the cards on which they turn


def why_first(
    variant: Variant, table: Table, bring_in: bool, names: Names = SEAT_NAMES, rather_than: int | None = None
) -> list[Reason]:
    """Why the first player is first, and why not `rather_than` or, failing that, the closest rival."""
    named, first = named_by_the_cards(variant, table, bring_in), first_to_act(variant, table, bring_in)
    rule = "bring-in" if bring_in else "opener"
    door = (_door(table, named),) if bring_in else ()
    claim = _claim(variant, table, bring_in, named, names, for_a_learner=rather_than == named)
    reasons = [Reason(claim, rule, door if first == named else ())]
    cards_decide = any(seat.up for seat in table.seats) and (bring_in or variant.opener != "dealer's left")
    if first != named:
        what = "door card" if bring_in else "board"
        passes = f"the turn passes left to {names[first]}, not to the next-best {what}"
        reasons.append(Reason(f"But {names[named]} is all-in, so {passes}.", "who-acts-first", door))
    elif cards_decide and len(table.live) > 1:
        rival = named if rather_than is None else rather_than
        rival = _closest(variant, table, bring_in, named) if rival == named else rival
        if bring_in:
            texts, cards = _compare_doors(variant, table, named, rival, names, with_rule=rival == rather_than)
        else:
            texts, cards = _compare_boards(variant, table, named, rival, names)
        reasons += [Reason(text, "who-acts-first", cards) for text in texts]
    if len(table.shared) > len(table.on_every_board):
        reasons.append(Reason("A card shared because the deck ran short is not part of any board.", "running-out"))
    switches = switches_at(variant, table, OPENING_SWITCHES)
    return reasons + deciding_switches(variant, switches, lambda rules: first_to_act(rules, table, bring_in))


def _claim(variant: Variant, table: Table, bring_in: bool, seat: int, names: Names, for_a_learner: bool) -> str:
    name = names[seat]
    if bring_in:
        ranks = [door_value(variant, table, each)[0] for each in table.live]
        tie = ", with suit breaking the tie" if ranks.count(door_value(variant, table, seat)[0]) > 1 else ""
        what = "door card (first up card)" if for_a_learner else "door card"
        return f"{does(name, 'has')} the {variant.bring_in_extreme} {what}, {_door(table, seat)}{tie}."
    if variant.opener == "dealer's left":
        return f"{does(name, 'is')} nearest the dealer’s left, and {agreed(name, 'opens')} every round."
    if not any(player.up for player in table.seats):
        nearest = f"{does(name, 'is')} nearest the dealer’s left, so {agreed(name, 'opens')}."
        return f"No player has an up card of their own. {nearest}"
    scores = [board_score(variant, table, each, low=variant.opener == "low board") for each in table.live]
    if scores.count(max(scores)) > 1:
        by = "suit" if variant.house.equal_boards == "suit" and table.seats[seat].up else "seat"
        best = f"the best {variant.opener}, {_board(variant, table, seat)}"
        return f"{does(name, 'ties')} for {best}, and {agreed(name, 'wins')} by {by}."
    return f"{does(name, 'has')} the best {variant.opener}: {_board(variant, table, seat)}."


def _door(table: Table, seat: int) -> Card:
    return (table.seats[seat].up + table.on_every_board)[0]


def _board(variant: Variant, table: Table, seat: int) -> str:
    return read_board(variant, table, seat, low=variant.opener == "low board").phrase_with_wilds


def _closest(variant: Variant, table: Table, bring_in: bool, named: int) -> int:
    others = [seat for seat in table.live if seat != named]
    if bring_in:
        pick = min if variant.bring_in == "low card" else max
        return pick(others, key=lambda seat: door_value(variant, table, seat))
    return max(others, key=lambda seat: board_score(variant, table, seat, low=variant.opener == "low board"))


def _compare_doors(variant: Variant, table: Table, seat: int, rival: int, names: Names, with_rule: bool) -> _Told:
    """`with_rule` is for someone who picked the rival, and may read nothing else."""
    card, other = _door(table, seat), _door(table, rival)
    (rank, _), (other_rank, _) = door_value(variant, table, seat), door_value(variant, table, rival)
    than = f"{card} is {'lower' if variant.bring_in == 'low card' else 'higher'} than {names[rival]}’s {other}"
    wild = "A wild alone on a board counts as the best card." if board(variant, table, rival)[1] else ""
    rule = f"The {variant.bring_in_extreme} door card (first up card) must bet first"
    if rank == other_rank:
        rule += ", and between equal ranks suit decides"
        alike = f"Both count as {an(Rank.of(rank).word)}." if wild else ""
        why = sentences(alike, f"From low to high the suits are clubs, diamonds, hearts, spades, so {than}.")
    elif Rank.ACE in (card.rank, other.rank) and not wild:
        why = f"The ace is {'low' if 1 in (rank, other_rank) else 'high'} for this bring-in, so {than}."
    else:
        tempting = other.suit < card.suit if variant.bring_in == "low card" else other.suit > card.suit
        why = f"{upper_first(than)}.{' Suits matter only between cards of the same rank.' if tempting else ''}"
    return [sentences(f"{rule}." if with_rule else "", wild, why)], (card, other)


def _compare_boards(variant: Variant, table: Table, seat: int, rival: int, names: Names) -> _Told:
    low = variant.opener == "low board"
    if board_score(variant, table, seat, low) == board_score(variant, table, rival, low):
        equal = f"{names[rival]}’s board is equal in rank"
        if variant.house.equal_boards == "suit":
            top = top_by_suit(table.seats[seat].up + table.seats[rival].up, low and variant.low_scale.ace_low)
            return [f"{equal}, so suit decides, and {names[seat]} shows the highest card, {top}."], (top,)
        return [f"{equal}, and {names[seat]} is nearer the dealer’s left. Suits do not come into it."], ()
    if not (table.seats[rival].up or table.on_every_board):
        return [f"{names[rival]} shows no cards."], ()
    best = read_board(variant, table, seat, low)
    why, deciding = (why_lower if low else why_higher)(best, read_board(variant, table, rival, low))
    wilds = f"Wilds count on a board, so the best is {best.phrase_with_wilds}." if best.wilds_told else ""
    texts = [sentences(f"{names[rival]} shows {_board(variant, table, rival)}.", wilds, why)]
    cards = table.seats[rival].up
    ranks = sorted({card.rank for card in cards})
    suited, in_a_row = len({card.suit for card in cards}) == 1, len(ranks) == 4 and ranks[3] - ranks[0] == 3
    if len(cards) == 4 and (suited or in_a_row) and not (low or variant.high.four_card or table.on_every_board):
        texts.append("Four cards to a straight or a flush count for nothing on a board. It takes five.")
    if variant.high.bug and not low and not JOKERS.isdisjoint(table.seats[seat].up + cards):
        texts.append("On a board the joker is only an ace.")
    if any(wild.private for wild in variant.wilds):
        texts.append("Wilds that depend on hole cards count at face value on a board.")
    return texts, deciding

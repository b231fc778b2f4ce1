"""Works out a wild rank that follows a card, from the up cards in the order that they were dealt."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, zip_longest
from typing import NamedTuple

from rulebook.engine.cards.card import Rank, whole_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.wilds_from_up_cards import FollowedCue, follow_up_cards
from rulebook.engine.words import an, listed

from .card_and_seat_types import TypedCard
from .query_fields import Asking, TypedTable, refuse_impossible
from .refusals_and_questions import Refusal

MOST_SEATINGS = 500


class FollowedWilds(NamedTuple):
    ranks: tuple[Rank, ...]  # those that it leaves wild
    steps: tuple[str, ...]  # a sentence for each cue card


def follows(variant: Variant) -> list[Wild]:
    """The variant's wilds that follow a card or run in sequence, provided that no others move."""
    moving = [wild for wild in variant.wilds if wild.moves]
    return moving if all(wild.follows for wild in moving) or all(wild.runs_in_order for wild in moving) else []


def dealt_round_the_table(variant: Variant) -> bool:
    """Whether the seats' own cards give the dealing order, so long as nobody folded."""
    plain = all(stage.moves.up <= 1 and not stage.moves.expose for stage in variant.shape.stages)
    plain = plain and variant.even_boards and variant.promises(Trait.UP_CARDS_STAY)
    return plain and variant.order == "dealer's left" and not variant.supplies


def follow_the_cards(table: TypedTable, from_hands: bool) -> FollowedWilds:
    variant, finished = table.variant, up_cards_are_out(table)
    if not follows(variant):
        raise InputError(f"No wild follows a card in {variant.name}, so the dealing order settles nothing.")
    if from_hands and table.dealt:
        raise InputError("Give the up cards in dealing order, or have them taken from the hands, but not both.")
    if from_hands:
        _check_hands_show_the_deal(table)
        return _followed(variant, round_the_table(table), finished)
    _check_against_seats(table)
    if all(wild.follows != "hand" for wild in follows(variant)):
        return _followed(variant, [(0, held) for held in table.dealt], finished)
    return _whoever_got_them(table, finished)


def up_cards_are_out(table: TypedTable) -> bool:
    seen = (sum(not held.unseen for held in seat.reading.up) for seat in table.live)
    return table.asking is Asking.WINNERS or min(seen) >= sum(table.variant.faces)


def round_the_table(table: TypedTable) -> list[tuple[int, TypedCard]]:
    """The up cards that were seen, each with its seat, street by street from the dealer's left."""
    streets = zip_longest(*(seat.reading.up for seat in table.seats), fillvalue=TypedCard())
    return [(seat, held) for street in streets for seat, held in enumerate(street) if not held.unseen]


def _followed(variant: Variant, landed: Iterable[tuple[int, TypedCard]], finished: bool) -> FollowedWilds:
    followed = follow_up_cards(variant, [(seat, held.face) for seat, held in landed], finished)
    ranks = tuple(whole_ranks({card for wild in follows(variant) for card in wild.cards(followed.table, None)}))
    if not any(wild.follows for wild in follows(variant)):
        told = (text for wild in follows(variant) for text in wild.history(followed.table, followed.events))
        return FollowedWilds(ranks, tuple(told))
    anyones = all(wild.follows == "table" for wild in follows(variant))
    steps = [_step(link, anyones, link is followed.chain[-1], finished) for link in followed.chain]
    trigger_cards = listed(sorted({card.rank.word for wild in follows(variant) for card in wild.trigger_cards}), "or")
    return FollowedWilds(ranks, tuple(steps or [f"No {trigger_cards} came up, so no rank follows one."]))


def _step(link: FollowedCue, anyones: bool, last: bool, finished: bool) -> str:
    """`anyones` says that the next up card follows, whoever gets it."""
    cue = link.cue if link.cue.label != link.cue.rank.label else an(link.cue.rank.word)
    if link.follower:
        where, rank = "" if anyones else " in the same hand", link.follower.rank.plural
        result = f"so {rank} are wild" if link.stands else f"which made {rank} wild for a time"
        return f"After {cue} came {link.follower}{where}, {result}."
    if not anyones:
        return f"No other rank came after {cue} in the same hand, so it changes nothing{'' if finished else ' yet'}."
    if not last:
        return f"After {cue} came another {link.cue.rank.word}, so the wait began again."
    if finished:
        return f"The last up card of the hand was {cue}, which cancels any earlier rank."
    return f"The latest up card is {cue}, which is waiting for the next."


def _check_hands_show_the_deal(table: TypedTable) -> None:
    variant, instead = table.variant, "Give the up cards in dealing order instead, or say which rank is wild."
    starts = {min(wild.trigger_cards).rank for wild in follows(variant)}
    shown = any(held.rank in starts for _, held in round_the_table(table))
    in_any_hand = any(wild.follows != "hand" for wild in follows(variant))
    if any(held.rank in starts or (shown and in_any_hand) for held in table.dead):
        raise InputError(f"With some cards dead, the hands do not show the whole deal. {instead}")
    if table.asking is Asking.ODDS and not shown and variant.promises(Trait.UP_CARDS_STAY):
        return
    if not dealt_round_the_table(variant):
        raise InputError(f"In {variant.name} the hands do not show the order of the deal. {instead}")
    for seat, player in enumerate(table.seats):
        if not player.live:
            raise Refusal(f"{player.name} has folded, and a folded player’s up cards count too. {instead}", seat)
        if any(held.up is None or (held.up and held.unseen) for held in player.reading.cards) or (
            player.partial and len(player.reading.cards) < len(variant.faces)
        ):
            raise Refusal(f"Not all of {player.name}’s up cards are known. {instead}", seat)
    sizes = [len(player.reading.up) for player in table.seats]
    if sizes != sorted(sizes, reverse=True) or sizes[0] - sizes[-1] > (table.asking is Asking.ODDS):
        raise InputError(f"The hands have different numbers of up cards. {instead}")


def _is_cue(variant: Variant, held: TypedCard) -> bool:
    return any(not wild.trigger_cards.isdisjoint(held.may_be) for wild in follows(variant))


def left_out(cards: Sequence[TypedCard], showing: Sequence[TypedCard]) -> list[TypedCard]:
    """Those of the seats' up cards that the list lacks. Whole cards are paired off before ranks alone."""
    unused, missing = sorted(cards, key=lambda held: held.unsuited), []
    for held in sorted(showing, key=lambda held: held.unsuited):
        if match := next((card for card in unused if card.matches(held)), None):
            unused.remove(match)
        else:
            missing.append(held)
    return missing


def _check_against_seats(table: TypedTable) -> None:
    """The list may skip cards that cannot matter, but never a cue, nor anything that might have followed one."""
    variant, cards, live = table.variant, table.dealt, table.live
    with table.query.reading("dealt", "The up cards in dealing order"):
        refuse_impossible(cards)
    elsewhere = [("shared", held) for held in table.shared]
    elsewhere += [(f"one of {player.name}’s down cards", held) for player in live for held in player.reading.down]
    for where, held in elsewhere:
        if held.card and any(card.card == held.card for card in cards):
            raise InputError(f"{held} is among the up cards in dealing order, but it is {where}.")
    missing = left_out(cards, [held for player in live for held in player.reading.seen if held.up])
    if cues := [held for held in missing if _is_cue(variant, held)]:
        raise InputError(f"The up cards in dealing order leave out {listed(cues)}, and every such card counts.")
    if missing and (_is_cue(variant, cards[-1]) or any(wild.follows != "table" for wild in follows(variant))):
        raise InputError(f"The up cards in dealing order leave out {listed(missing[:4])}. Here it takes all of them.")


def _whoever_got_them(table: TypedTable, finished: bool) -> FollowedWilds:
    """Where a card is followed within its own hand, the ruling must be the same however the folded players sat."""
    variant, cards, boards = table.variant, table.dealt, [player.reading.up for player in table.live]
    if not dealt_round_the_table(variant) or len(set(map(len, boards))) > 1 or not boards[0]:
        raise InputError("These cards do not show who was dealt what, so say which rank is wild.")
    seatings = list(islice(_seatings(cards, boards, variant.players), MOST_SEATINGS))
    if not seatings:
        raise InputError(
            "The up cards in dealing order do not fit the hands. Give each street in turn from the dealer’s left, "
            "and each hand’s up cards in the order dealt."
        )
    chains = [_followed(variant, zip(seats, cards, strict=True), finished) for seats in seatings]
    if len(seatings) == MOST_SEATINGS or any(chain.ranks != chains[0].ranks for chain in chains):
        raise InputError("It matters which of the folded players was dealt which card, so say which rank is wild.")
    return chains[0]


def _seatings(cards: Sequence[TypedCard], boards: Sequence[Sequence[TypedCard]], most: int) -> Iterator[list[int]]:
    """Each way in which the cards could have gone round a table that ends with these boards, as a seat for each."""
    streets = len(boards[0])

    def rounds(street: int, start: int, live: tuple[int, ...], others: tuple[int, ...]) -> Iterator[list[int]]:
        seats = sorted(live + others)
        dealt = dict(zip(seats, cards[start:], strict=False))
        if len(dealt) < len(seats) or not all(dealt[s].matches(b[street]) for s, b in zip(live, boards, strict=True)):
            return
        end = start + len(seats)
        if street + 1 == streets:
            yield from [seats] if end == len(cards) else []
            return
        for count in range(len(others) + 1):
            if len(live) + count <= len(cards) - end <= (len(live) + count) * (streets - street - 1):
                for staying in combinations(others, count):
                    yield from (seats + later for later in rounds(street + 1, end, live, staying))

    for size in range(len(boards), most + 1):
        for live in combinations(range(size), len(boards)):
            yield from rounds(0, 0, live, tuple(seat for seat in range(size) if seat not in live))

"""Lays a case's cards on a table, once it is sure that nothing left out of the query could change the ruling."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product, takewhile
from math import prod
from random import Random

from rulebook.engine.cards.card import DECK, UNSUITED, Card, Suit, Unsuited, of_ranks, whole_ranks
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.showdown_payouts import Showdown, settle
from rulebook.engine.rules.split_pot_and_odd_chips import odd_chip_order
from rulebook.engine.rules.variant import Variant
from rulebook.engine.rules.who_acts_first import first_to_act
from rulebook.engine.table.table import BOTH, SeatCards, Table
from rulebook.engine.words import listed, seats_named

from ..reading.card_and_seat_types import PLAYED
from ..reading.refusals_and_questions import Refusal
from .case import Case
from .named_lows import ways_to_fill

TRIALS = 256  # ways of giving suits to the ranks given alone. If there are more, a fixed sample of so many is tried.
FEW_TRIALS = 8  # where none can, and it remains only to find one that makes no flush

# Who acts first; or who wins each share of each pot, and then who takes the odd chips.
Outcome = dict[tuple[int, str], frozenset[int]]
_OPENER, _ODD_CHIP = (-1, "opener"), (-1, "odd chip")


def table_for(case: Case) -> Table:
    """Raises a Refusal that asks for whatever is needed."""
    if case.named_lows:
        return _with_lows_filled(case)
    table = _with_suits(case) if any(held.unsuited for held in case.cards) else case.table(iter(()))
    for seat in () if case.asks_first else table.live:
        _check_piles(case, table, seat)
    if not case.asks_first and any(p.partial or p.declared or p.exposed is not None for p in case.players):
        showdown = settle(case.variant, table)
        for seat in table.live:
            _check_declaration(case, showdown, seat)
            if case.players[seat].partial and len(table.live) > 1:
                _check_five_are_enough(case, table, showdown, seat)
            _check_exposed_river(case, table, seat)
    return table


def share_called(share: Share) -> str:
    return f"the {share.pile_words if share.pile else share.name}"


def _check_piles(case: Case, table: Table, seat: int) -> None:
    """A card that was not marked as up may be down."""
    variant, player = case.variant, table.seats[seat]
    up = [card for card, held in zip(player.cards, case.players[seat].reading.seen, strict=True) if held.up]
    held = variant.cards_of(table, player)._replace(seat=replace(player, up=up))
    for planned in variant.plan if player.pile else ():
        if fault := planned.step.pile_fault(variant, held, player.pile):
            raise Refusal(f"{case.names[seat]}: In {variant.name} {fault}. Have the piles made again.", seat)


def _outcome(case: Case, table: Table) -> Outcome:
    if case.asks_first:
        return {_OPENER: frozenset([first_to_act(case.variant, table, case.bring_in)])}
    awards = settle(case.variant, table).awards
    outcome = {(pot, name): frozenset(won) for pot, award in enumerate(awards) for name, won in award.winners.items()}
    return outcome | {_ODD_CHIP: frozenset(seat for award in awards for _, seat in award.odd_chips)}


def _with_lows_filled(case: Case) -> Table:
    """Lows named by their top cards are enough if each fares the same at its best as at its worst."""
    ways = {seat: ways_to_fill(case.variant, case.players[seat].reading) for seat in case.named_lows}

    def table(best: Container[int]) -> Table:
        players = list(case.players)
        for seat, filled in ways.items():
            players[seat] = replace(players[seat], reading=filled[0 if seat in best else -1])
        whole = replace(case, players=tuple(players))
        return whole.table(held.face for held in whole.cards if held.unsuited)

    tables = [table(best) for seat in ways for best in ({seat}, ways.keys() - {seat})]
    outcomes = [_outcome(case, each) for each in tables]
    if case.wilds.cards or outcomes[0][_ODD_CHIP] or any(outcome != outcomes[0] for outcome in outcomes):
        seats = [seat for seat in ways if any(seat in won for each in outcomes for won in each.values())] or list(ways)
        whose = listed(f"{case.names[seat]}’s" for seat in seats)
        raise Refusal(f"The cards not named decide this, so give more of {whose} low.", *seats)
    return tables[0]


def _with_suits(case: Case) -> Table:
    """Tries suits for the ranks. If all give one ruling, it is told with those that claim the least for each hand."""
    every = (case.table(UNSUITED[card] for card in cards) for cards in _suitings(case))
    trials = (table for table in every if not _spoils_a_low(case.variant, table))
    tables = [next(trials, None) or case.table(UNSUITED[card] for card in next(_suitings(case)))]
    first = _outcome(case, tables[0])
    for table in islice(trials, TRIALS if _suits_may_matter(case, first) else FEW_TRIALS):
        if (other := _outcome(case, table)) != first:
            raise _asking_for_suits(case, first, other)
        tables.append(table)
    return min(tables, key=lambda table: _claims(case, table))


def _suits_may_matter(case: Case, outcome: Outcome) -> bool:
    variant, wild = case.variant, case.wilds.cards
    if variant.suits_matter or wild != of_ranks(whole_ranks(wild)):
        return True
    if not case.bring_in or not case.asks_first:
        return variant.house.equal_boards == "suit" if case.asks_first else bool(outcome[_ODD_CHIP])
    doors = [player.reading.up[0].rank for player in case.players if player.live]
    return bool(wild) or variant.has_wilds or len(set(doors)) < len(doors)


def _suitings(case: Case) -> Iterator[Sequence[Card]]:
    """Cards that the ranks given alone might be: every way if there are few, and otherwise always the same sample."""
    rng, known = Random(0), {held.card for held in case.cards}
    groups = [case.shared, *(player.reading.seen for player in case.players)]
    wanted = [(group, held) for group, cards in enumerate(groups) for held in cards if held.unsuited]
    options = [[card for card in held.may_be if card not in known] for _, held in wanted]
    if prod(map(len, options)) <= TRIALS:
        ways = [way for way in product(*options) if len(set(way)) == len(way)]
        yield from rng.sample(ways, len(ways))
        return
    for trial in range(2 * TRIALS):
        # Half the time each seat leans to some suits, which finds the extremes that chance alone would miss.
        leanings = [[rng.uniform(0, 3) if trial % 2 else 0 for _ in Suit] for _ in groups]
        cards: dict[int, Card] = {}
        for place in rng.sample(range(len(wanted)), len(wanted)):
            leaning = leanings[wanted[place][0]]
            free = (card for card in options[place] if card not in cards.values())
            cards[place] = max(free, key=lambda card: leaning[card.suit] + rng.random())
        yield [cards[place] for place in range(len(wanted))]


def _spoils_a_low(variant: Variant, table: Table) -> bool:
    """Whether supposed suits help to make a flush, on a scale where that counts against a hand."""
    for cards in (seat.cards + table.shared for seat in table.seats if variant.low_scale.strict):
        counts = Counter(card.suit for card in cards)
        if any(isinstance(card, Unsuited) and counts[card.suit] >= PLAYED for card in cards):
            return True
    return False


def _claims(case: Case, table: Table) -> tuple[int, int, int]:
    variant = case.variant
    holdings = [variant.cards_of(table, table.seats[seat]) for seat in table.live]
    shares = () if case.asks_first else variant.shares
    scores = [score for share in shares for held in holdings if (score := share.score(variant, held)) is not None]
    return sum(len(held.wilds) for held in holdings), len(scores), sum(scores)


def _asking_for_suits(case: Case, one: Outcome, other: Outcome) -> Refusal:
    point = next(point for point in one if one[point] != other[point])
    if point == _OPENER:
        what = "who brings it in" if case.bring_in else "who acts first"
    elif point == _ODD_CHIP:
        what = "who takes the odd chip"
    else:
        share = next(share for share in case.variant.shares if share.name == point[1])
        what = f"who wins {share_called(share)}" if len(case.variant.shares) > 1 else "who wins"
    vague = [seat for seat, each in enumerate(case.players) if each.reading.lacks_suits]
    seats = [seat for seat in vague if seat in one[point] | other[point]] or vague
    whose = listed(f"{case.names[seat]}’s" for seat in seats) if seats else "the shared"
    return Refusal(f"Suits decide {what} here, so give the suits of {whose} cards.", *seats)


def _contested(variant: Variant, held: SeatCards) -> list[Share]:
    return [share for share in variant.shares if held.seat.declared in (None, BOTH, share.name)]


def _check_declaration(case: Case, showdown: Showdown, seat: int) -> None:
    """A card that bars a player may have come up only after the declare."""
    variant, held, player = case.variant, showdown.holdings[seat], case.players[seat]
    later = takewhile(lambda stage: not stage.moves.declares, reversed(variant.shape.stages))
    shown_since = variant.declares and any(stage.shows_cards for stage in later)
    if not player.declared or shown_since or any(each.up is None for each in player.reading.cards):
        return
    for share in _contested(variant, held):
        if share.bars(held.seat):
            why = share.why_not(variant, held)
            raise Refusal(f"{player.name} cannot declare {player.declared}: that player {why}.", seat)


def _check_five_are_enough(case: Case, table: Table, showdown: Showdown, seat: int) -> None:
    variant, held, name = case.variant, showdown.holdings[seat], case.names[seat]
    needs = ["the rest of a hand can change what is wild in it" for wild in variant.wilds if wild.personal]
    for share in _contested(variant, held):
        if share.not_showing:
            barring = listed((rank.word for rank in share.not_showing), "or")
            needs.append(f"an up {barring} bars a player from {share.name}")
        elif _looks_beyond_five(share, held) and not _hole_card_is_settled(case, table, showdown, share, seat):
            needs.append(f"the {share.brief(variant)} wins")
    if _odd_chip_may_move(variant, table, showdown, seat):
        tied = {other for award in showdown.awards for won in award.winners.values() if seat in won for other in won}
        needs.append(f"{seats_named(sorted(tied), case.names)} tie, and all their cards decide the odd chip")
    if needs:
        raise Refusal(f"Five cards are not enough here, because {needs[0]}. Give the rest of {name}’s hand.", seat)


def _looks_beyond_five(share: Share, held: SeatCards) -> bool:
    if not share.common_rule or share.most_down is not None:
        return True
    return bool((share.without and not share.spoilers(held)) or (share.favours and not share.favoured(held)))


def _hole_card_is_settled(case: Case, table: Table, showdown: Showdown, share: Share, seat: int) -> bool:
    """Whether a share that goes to a down card has the same winners whatever else the seat might hold down."""
    held, scores, winners = showdown.holdings[seat], showdown.scores[share.name], showdown.winners[share.name]
    if share.hole_suit is None or held.seat.declared or len(showdown.awards) > 1:
        return False
    elsewhere = {card for each in table.seats if each is not held.seat for card in each.cards}.union(table.shared)
    showing = {each.card for each in case.players[seat].reading.up}
    for card in (card for card in DECK if card.suit is share.hole_suit and card not in elsewhere | showing):
        richer = held._replace(seat=replace(held.seat, cards=[*held.seat.down, card], up=[]))
        score = share.score(case.variant, richer)
        if score is None or share.winners(dict(sorted({**scores, seat: score}.items()))) != winners:
            return False
    return True


def _odd_chip_may_move(variant: Variant, table: Table, showdown: Showdown, seat: int) -> bool:
    """Whether the best card by suit that the seat could also hold would win it an odd chip."""
    if variant.house.odd_chip != "seven-cards" or not any(award.odd_chips for award in showdown.awards):
        return False
    on_table = {card for each in table.seats for card in each.cards}.union(table.shared)
    held = showdown.holdings[seat]
    for share in variant.shares:
        best = share.by_suit([card for card in DECK if card not in on_table] or held.cards)
        richer = held._replace(seat=replace(held.seat, cards=[*held.seat.cards, best])) if best else held
        supposed = {**showdown.holdings, seat: richer}
        for award in showdown.awards:
            tied, odd = award.winners[share.name], sum(name == share.name for name, _ in award.odd_chips)
            before = odd_chip_order(variant, share, showdown.holdings, tied) if odd else []
            if odd and set(before[:odd]) != set(odd_chip_order(variant, share, supposed, tied)[:odd]):
                return True
    return False


def _check_exposed_river(case: Case, table: Table, seat: int) -> None:
    player, held = case.players[seat], table.seats[seat]
    if player.exposed is None or (river := player.reading.cards[player.exposed]).unseen:
        return
    card = held.cards[sum(not each.unseen for each in player.reading.cards[: player.exposed])]
    seats = [replace(each, up=[*each.up, card]) if each is held else each for each in table.seats]
    if _outcome(case, replace(table, seats=seats)) != _outcome(case, table):
        raise Refusal(
            f"{player.name}: That is {len(player.reading.down) - 1} down cards, and {case.variant.name} deals "
            f"{len(player.reading.down)}. It matters whether {river} counts as down. If it does, mark it as down.",
            seat,
            mishap="river-face-up",
        )

"""Gives a game's trial hands to the judge, and compares its rulings with what the engine did."""

from collections.abc import Iterator

from rulebook.engine.analysis.play_measured_hands import DEEP_STACKS
from rulebook.engine.cards.card import JOKERS, Card
from rulebook.engine.errors import InputError
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.showdown_payouts import Winners
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.running.runner import checking, run
from rulebook.engine.table.events import Opened
from rulebook.engine.table.table import Seat, Table

from ..reading.refusals_and_questions import DEALT_BACK, FIRST_ROUND
from ..reading.stated_wilds import wild_moves
from .text_and_json import ruling_for

TRIAL_HANDS = 4


def disagreements(game: Variant, hands: int = TRIAL_HANDS) -> list[str]:
    """The first board or showdown of some seeded hands on which the two differ, as a fault. None, if they agree."""
    game = game.as_generated
    for seed in range(hands):
        players = min(game.players, 3) if seed % 2 else game.players  # a full table can run the deck out
        hand = run(game, quick_bots(players, seed, folds=False), seed, DEEP_STACKS, habit=checking)
        for fault in filter(None, _compared(hand)):
            return [f"the judge would not rule on this game as it is played. {fault}"]
    return []


def _compared(hand: PlayedHand) -> Iterator[str]:
    """A second round of betting on the bring-in's own cards is left out, since the cards cannot tell the two apart."""
    doors = None
    for event, table in hand.replay():
        showing = [card for seat in table.live for card in table.seats[seat].up]
        if isinstance(event, Opened) and showing and not (doors and set(showing) <= doors):
            doors = set(showing) if event.bring_in else None
            yield _difference(hand.variant, table, opened=event)
    if hand.table.shown_down:
        yield _difference(hand.variant, hand.table, winners=hand.showdown.winners)


def _difference(game: Variant, table: Table, opened: Opened | None = None, winners: Winners | None = None) -> str:
    """The judge is told only of the seats that are still in, so it counts them afresh."""
    if table.tame:  # it cannot be told of a wild that was not paid for, and its ruling says so
        return ""
    # Should the judge ask, a card that would have ended a hand which is still live can only have been dealt back.
    answers = {DEALT_BACK: ["yes"], FIRST_ROUND: ["yes" if opened and opened.bring_in else "no"]}
    live, query = table.live, _query(game, table) | answers
    shown = f"Given {'; '.join(query['hand' if table.shown_down else 'up'])}"
    try:
        ruling = ruling_for(game, query)
    except InputError as error:
        return f"{shown}, it refuses: {error}"
    if any(len(read.up) != len(table.seats[seat].up) for read, seat in zip(ruling.table.seats, live, strict=False)):
        return f"{shown}, it mistakes which cards are up."
    if ruling.showdown:
        ruled = {share: tuple(live[seat] for seat in seats) for share, seats in ruling.showdown.winners.items()}
        agrees = ruled == winners
    else:
        agrees = opened is not None and ruling.first == live.index(opened.seat)
    return "" if agrees and not ruling.redeal else f"{shown}, it wrongly says: {ruling.headline}"


def _query(game: Variant, table: Table) -> dict[str, list[str]]:
    """What someone at the table would type."""
    seats = [table.seats[seat] for seat in table.live]
    query = {"shared": [_typed(card) for card in table.shared]}
    if wild_moves(game):
        query["wild"] = [_typed(card) for card in sorted(game.wild_cards(table) - JOKERS)] or ["none"]
    if ended := [wild.ended_by for wild in game.wilds if wild.ended_by and wild.key in table.called]:
        held = {*table.shared, *table.markers.values(), *(card for seat in seats for card in seat.cards)}
        showing = {card for seat in seats for card in seat.up}
        query["dead"] = [_typed(card) for cards in ended if not cards & showing for card in sorted(cards - held)[:1]]
    if table.shown_down:
        query |= {"hand": [_whole_hand(seat) for seat in seats], "declare": [seat.declared or "" for seat in seats]}
    else:
        query["up"] = [" ".join(map(_typed, seat.up)) or "x" for seat in seats]
    out = sum(map(len, (table.shared, table.dead, table.burns, table.markers, *(seat.cards for seat in table.seats))))
    if len(game.deck) + game.joker - out < len(seats):  # the deck has run out, so every other card is out of play
        query["dead"] = [*query.get("dead", ()), "x " * len(game.deck)]
    return query


def _whole_hand(seat: Seat) -> str:
    def written(cards: list[Card]) -> str:
        down = [f"({_typed(card)})" for card in seat.down if card in cards]
        return " ".join([*down, *(_typed(card) for card in seat.up if card in cards)])

    if not seat.down and not seat.pile:
        return f"/ {written(seat.up)}"  # with nothing marked, they would be read as they are usually dealt
    large = written([card for card in seat.cards if card not in seat.pile])
    return f"{large} / {written(list(seat.pile))}" if seat.pile else large


def _typed(card: Card) -> str:
    return "joker" if card in JOKERS else card.label

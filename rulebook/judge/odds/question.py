"""Reads a query into a position."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulebook.engine.cards.card import HIDDEN, JOKER, SECOND_JOKER, Card, of_ranks, whole_ranks
from rulebook.engine.errors import InputError
from rulebook.engine.odds.limits import why_never, why_not
from rulebook.engine.odds.position import Position
from rulebook.engine.odds.typed import typed_position
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import SEAT_NAMES, counted, did_you_mean, listed, number, quoted
from rulebook.judge.entry import Kind, Tray
from rulebook.judge.forms import Query, QueryForm, Repeated
from rulebook.judge.players import Player
from rulebook.judge.refusal import Refusal
from rulebook.judge.seats import Held, Reading, read_board, read_list, refuse_impossible

from .wilds import rank_given, set_wilds, why_wilds_cannot_be_typed


@dataclass(frozen=True, slots=True)
class Question:
    position: Position
    players: Sequence[Player]
    unsuited: bool  # some cards were given by rank alone
    notes: Sequence[str]  # how anything unusual was read

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]


class OddsForm(QueryForm):
    """The judge's fields, and those of a hand that is still going."""

    dead = Repeated()
    marker = Repeated(lambda texts: read_list(" ".join(texts)), "In the centre")
    street = Repeated(lambda texts: "".join(texts[-1:]).lower())


def no_odds(variant: Variant) -> str:
    """Why typed cards never have odds in a game, or nothing if they can."""
    return why_never(variant) or why_wilds_cannot_be_typed(variant)


def marker_names(variant: Variant) -> list[str]:
    """In the order in which the `marker` parameter gives their cards."""
    return [*variant.markers, *(listener.lays_marker for listener in variant.listeners if listener.lays_marker)]


def read_question(variant: Variant, data: Mapping[str, Any]) -> Question:
    """Raises InputError, naming the cause, unless the query is a position that has odds."""
    if reason := no_odds(variant):
        raise InputError(reason)
    form = OddsForm(data)
    query, values = form.query(), form.cleaned_data
    players = _players(variant, query)
    shared = [held for held in query.shared.cards if not (variant.joker and held.card is JOKER)]
    hands = [held for player in players for held in player.reading.cards]
    dead, markers = _dead(variant, values["dead"]), _markers(variant, values["marker"].cards, form.typed("wild"))
    dead += _folded_up_cards(query.dealt, [*hands, *dead, *shared])
    everything = [*hands, *shared, *dead]
    refuse_impossible([*everything, *markers.values()])
    if 0 < len(variant.deck_jokers) < sum(held.card is JOKER for held in everything):
        raise InputError(f"{variant.name} is played with only {counted(len(variant.deck_jokers), 'joker')}.")
    if len(shared) > variant.shape.shared + 1:
        raise InputError(f"That is {counted(len(shared), 'shared card')}, which is too many for {variant.name}.")

    cards = iter(_with_suits(variant, query, everything))
    table = Table([_seat(player, [next(cards) for _ in player.reading.cards]) for player in players])
    table.shared = [next(cards) for _ in shared]
    table.markers = {name: held.face for name, held in markers.items()}
    table.turned, table.dead, table.street = set(table.markers), list(cards), _street(variant, values["street"])
    notes = set_wilds(variant, table, query, form.typed("wild"), players)
    position = typed_position(variant, table, [player.name for player in players])
    if reason := why_not(position):
        raise InputError(reason)
    return Question(position, players, any(held.unsuited for held in everything), notes)


def _players(variant: Variant, query: Query) -> list[Player]:
    texts = [] if query.asks_first else list(query.texts)
    while texts and not texts[-1]:
        texts.pop()
    if len(texts) > variant.players:
        raise InputError(f"{variant.name} is for at most {number(variant.players)} players, not {len(texts):,}.")
    players = []
    for seat, text in enumerate(texts):
        name = "".join(query.names[seat : seat + 1]) or SEAT_NAMES[seat]
        tray = Tray.of(variant, Kind.HAND, text)
        cards = tray.reading.cards
        if tray.error:
            raise Refusal(f"{name}: {tray.error}", seat)
        if len(cards) > (most := max(variant.hand_sizes[1], *(len(stage.faces) for stage in variant.shape.stages))):
            raise Refusal(f"{name} has {len(cards)} cards, and a hand of {variant.name} has at most {most}.", seat)
        if any(held.up is None for held in cards):
            raise Refusal(f"{name} has more cards than the deal explains. Put the down ones in round brackets.", seat)
        players.append(Player(name, tray.reading, live=bool(cards)))
    if sum(player.live for player in players) < 2:
        raise InputError("Odds need at least two hands. Write x for each card that you cannot see, as in x x K♦.")
    return players


def _dead(variant: Variant, texts: Sequence[str]) -> list[Held]:
    try:
        return list(read_board(variant, " ".join(texts)).cards)
    except InputError as error:
        raise InputError(f"Dead cards: {error}") from None


def _folded_up_cards(dealt: Reading, given: Sequence[Held]) -> list[Held]:
    """An up card that nobody holds now is dead, whether or not it is listed as dead too."""
    unmatched, folded = list(given), []
    for held in sorted(dealt.cards, key=lambda held: held.unsuited):
        if match := next((other for other in unmatched if other.up and other.matches(held)), None):
            unmatched.remove(match)
        elif not any(other.card and other.card == held.card for other in given):
            folded.append(held)
    return folded


def _with_suits(variant: Variant, query: Query, cards: Sequence[Held]) -> list[Card]:
    """A rank alone takes any suit that is free, in a game where that can change nothing."""
    stated = query.wild.cards - {JOKER} if query.wild else frozenset()
    lows = [share.as_low() for share in variant.shares]
    flushes_count = not all(low and not low.scale_in(variant).strict for low in lows)
    bare = [held for held in cards if held.unsuited]
    if bare and (flushes_count or variant.suits_matter or stated != of_ranks(whole_ranks(stated))):
        which = listed(dict.fromkeys(map(str, bare[:4])))
        raise InputError(f"Suits change the odds here, so give one for each card, starting with the {which}.")
    taken, suited = {held.card for held in cards}, []
    for held in cards:
        card = held.card or next((card for card in held.may_be if card not in taken), HIDDEN)
        suited.append(SECOND_JOKER if card is JOKER and JOKER in suited else card)
        taken.add(suited[-1])
    return suited


def _seat(player: Player, cards: list[Card]) -> Seat:
    up = [card for card, held in zip(cards, player.reading.cards, strict=True) if held.up]
    return replace(Seat(cards=cards, up=up), live=player.live)


def _markers(variant: Variant, cards: Sequence[Held], wilds: Sequence[str]) -> dict[str, Held]:
    """A rank alone will do, and the one that makes a rank wild may be given as `wild` instead."""
    names = marker_names(variant)
    if len(cards) > len(names):
        has = f"only the {listed(names)}" if names else "none"
        raise InputError(f"That is {counted(len(cards), 'card')} turned in the centre, and {variant.name} has {has}.")
    markers = dict(zip(names, cards, strict=False))
    for wild in variant.wilds:
        if wild.reads_marker and (ranks := rank_given(variant, wilds)):
            markers.setdefault(wild.reads_marker, Held(rank=ranks[0]))
    return markers


def _street(variant: Variant, name: str) -> str:
    names = [street.name for street in variant.streets]
    if name and name not in names:
        raise InputError(f"{variant.name} has no street named {quoted(name)}. {did_you_mean(name, names)}")
    return name

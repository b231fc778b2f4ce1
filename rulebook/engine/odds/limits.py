"""Which positions have odds, and which of those the deck alone decides."""

from rulebook.engine.rules.mechanics.base import Piece, Supply, Trait, Watcher
from rulebook.engine.rules.variant import Planned, Variant
from rulebook.engine.words import listed, lower_first

from .position import Position, minds_faces


def why_never(variant: Variant) -> str:
    """Why no unfinished hand of a game has odds, or nothing if some do."""
    if variant.no_peek:
        return (
            f"{variant.name} has no odds here. Players turn cards that nobody has seen, so the result depends on "
            "whose turn it is, and the hands alone do not say."
        )
    if last := _last_choice(variant, variant.shape.last_deal):
        return f"{variant.name} has no odds here, because the players’ choices decide the cards. {last}"
    return ""


def why_not(position: Position) -> str:
    """Why a position has no odds, or nothing if it has."""
    variant = position.variant
    if never := why_never(variant):
        return never
    # A round of cards that some seats still lack is not over.
    start = position.start
    if any(owed.up for owed in position.owed):
        start = max((place for place in range(start) if variant.plan[place].step.moves.up), default=start)
    if choice := _last_choice(variant, start):
        return (
            f"There are no odds yet, because the players’ choices will decide the cards. {choice} {from_when(variant)}"
        )
    return ""


def from_when(variant: Variant) -> str:
    """The street from which a game has odds, unless it has them from the start."""
    chosen = [planned.street for planned in variant.plan if _choice_in(variant, planned)]
    if not chosen:
        return ""
    street = lower_first(chosen[-1].heading())
    return f"Odds begin once everyone has chosen on {street}." if chosen[-1].numbered else f"Odds begin after {street}."


def offers_left(position: Position) -> bool:
    """Whether someone may yet be asked to pay for something, or be offered a change of cards."""
    pieces: list[Piece] = [each.step for each in position.steps_left if each.step.moves.dealt]
    pieces += _supplies_left(position)
    pieces += [
        each for each in position.variant.triggers if _cued(position, each) and not any(map(each.upset, each.cues))
    ]
    return not all(Trait.NO_FEES | Trait.NO_CHOICES in piece.promises() for piece in pieces)


def simply_dealt(position: Position) -> bool:
    """Whether each seat will end with just its cards and the next ones off the deck, under wilds that stay put."""
    variant = position.variant
    pieces: list[Piece] = [each.step for each in position.steps_left]
    pieces += [*_supplies_left(position), *variant.watchers, *variant.shares]
    if position.table.waiting or position.markers_by_rank:
        return False
    if not all(Trait.AS_STACKED in piece.promises() for piece in pieces):
        return False
    if not position.up_cards_come:
        return True
    cued = any(_cued(position, watcher) for watcher in variant.watchers)
    return not cued and all(wild.follows for wild in variant.wilds if wild.moves)


def _cued(position: Position, watcher: Watcher) -> bool:
    return position.up_cards_come and not watcher.cues.isdisjoint(position.unseen)


def _supplies_left(position: Position) -> list[Supply]:
    streets = [each.street.name for each in position.steps_left if each.step.moves.up]
    streets += [position.street] if any(owed.up for owed in position.owed) else []
    return [each for each in position.variant.supplies if any(position.variant.supply_on(s) is each for s in streets)]


def _last_choice(variant: Variant, start: int) -> str:
    """The rule of the last choice, from a step on, that cannot simply be turned down."""
    if rules := [each.heading() for each in (*variant.watchers, *variant.shares) if not _needs_no_choice(each)]:
        return f"See the rule for {listed(map(lower_first, rules))}."
    return next(filter(None, (_choice_in(variant, planned) for planned in reversed(variant.plan[start:]))), "")


def _choice_in(variant: Variant, planned: Planned) -> str:
    step, street = planned.step, planned.street.name
    supply = variant.supply_on(street) if step.moves.up else None
    # Which card to turn up is no choice at all where nothing looks at the faces.
    harmless = Trait.AS_STACKED in step.promises() and not minds_faces(variant)
    if (Trait.NO_CHOICES in step.promises() or harmless) and (supply is None or _needs_no_choice(supply)):
        return ""
    return step.describe(variant, street)


def _needs_no_choice(piece: Piece) -> bool:
    """Either it offers none, or a player who does the least is left with the cards as they were dealt."""
    return bool(piece.promises() & (Trait.NO_CHOICES | Trait.AS_STACKED))

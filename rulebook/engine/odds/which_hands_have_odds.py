"""Which positions have odds, and which of those the deck alone decides."""

from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.hooks_and_traits import Listener, Rule, Step, Trait, UpCardSource
from rulebook.engine.rules.variant import Planned, Variant
from rulebook.engine.words import lower_first

from .position import Position
from .street_reached import minds_faces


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
        why = f"There are no odds yet, because the players’ choices will decide the cards. {choice}"
        return f"{why} {from_when(variant)}"
    return ""


def from_when(variant: Variant) -> str:
    """The street from which a game has odds, unless it has them from the start."""
    chosen = [planned.street for planned in variant.plan if _choice_in(variant, planned)]
    if not chosen or why_never(variant):
        return ""
    street = lower_first(chosen[-1].heading())
    return f"Odds begin once everyone has chosen on {street}." if chosen[-1].numbered else f"Odds begin after {street}."


def offers_left(position: Position) -> bool:
    """Whether someone may yet be asked to pay for something, or be offered a change of cards."""
    pieces: list[Rule] = [each.step for each in position.steps_left if each.step.moves.dealt or each.step.moves.swaps]
    pieces += _supplies_left(position)
    cued = (trigger for trigger in position.variant.triggers if _cued(position, trigger))
    pieces += [trigger for trigger in cued if not any(map(trigger.forced_outcome, trigger.trigger_cards))]
    return not all(Trait.NO_FEES | Trait.NO_CHOICES in piece.promises() for piece in pieces)


def simply_dealt(position: Position) -> bool:
    """Whether each seat will end with just its cards and the next ones off the deck, under wilds that stay put."""
    variant = position.variant
    if position.table.waiting or position.markers_by_rank:
        return False
    # Players who make choices can end with other cards than those who do the least.
    if position.players and (variant.small_pile or why_not(position) or offers_left(position)):
        return False
    # Sharing a card, adding a joker, limiting what plays and letting a pot ride leave each seat's own cards alone.
    pieces: list[Rule] = [each.step for each in position.steps_left if not _leaves_hands_alone(variant, each.step)]
    pieces += _supplies_left(position)
    pieces += [wild for wild in variant.wilds if not wild.jokers and (position.up_cards_come or not wild.runs_in_order)]
    pieces += [trigger for trigger in variant.triggers if not trigger.shares_needed]
    pieces += [share for share in variant.shares if share.most_down is None]
    if not all(Trait.AS_STACKED in piece.promises() for piece in pieces):
        return False
    if not position.up_cards_come:
        return True
    cued = any(_cued(position, listener) for listener in variant.listeners)
    return not cued and all(wild.follows for wild in variant.wilds if wild.needs_history)


def _leaves_hands_alone(variant: Variant, step: Step) -> bool:
    return _is_for_sale(variant, step) or (bool(step.moves.shared) and step.moves == Moves(shared=step.moves.shared))


def _is_for_sale(variant: Variant, step: Step) -> bool:
    """A swap that must be paid for, and so is turned down."""
    return bool(step.moves.swaps and step.most_in_fees(variant))


def _cued(position: Position, listener: Listener) -> bool:
    return position.up_cards_come and not listener.trigger_cards.isdisjoint(position.unseen)


def _supplies_left(position: Position) -> list[UpCardSource]:
    streets = [each.street.name for each in position.steps_left if each.step.moves.up]
    streets += [position.street] if any(owed.up for owed in position.owed) else []
    return [each for each in position.variant.supplies if any(position.variant.supply_on(s) is each for s in streets)]


def _last_choice(variant: Variant, start: int) -> str:
    """The rule of the last choice, from a step on, that cannot simply be turned down."""
    for mechanic in (*variant.listeners, *variant.shares):
        if not _needs_no_choice(mechanic):
            return mechanic.short_text(variant) or mechanic.describe(variant)
    return next(filter(None, (_choice_in(variant, planned) for planned in reversed(variant.plan[start:]))), "")


def _choice_in(variant: Variant, planned: Planned) -> str:
    step, street = planned.step, planned.street.name
    supply = variant.supply_on(street) if step.moves.up else None
    # Which card to turn up is no choice at all where nothing looks at the faces.
    harmless = _is_for_sale(variant, step) or (Trait.AS_STACKED in step.promises() and not minds_faces(variant))
    if (Trait.NO_CHOICES in step.promises() or harmless) and (supply is None or _needs_no_choice(supply)):
        return ""
    return step.describe(variant, street)


def _needs_no_choice(piece: Rule) -> bool:
    """Either it offers none, or a player who does the least is left with the cards as they were dealt."""
    return bool(piece.promises() & (Trait.NO_CHOICES | Trait.AS_STACKED))

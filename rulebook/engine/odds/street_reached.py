"""Works out from a table's cards which street the deal has reached, and what each seat is still owed."""

from dataclasses import replace

from rulebook.engine.cards.card import HIDDEN, Card
from rulebook.engine.errors import InputError
from rulebook.engine.rules.hand_shape import Stage
from rulebook.engine.rules.mechanics.hooks_and_traits import Trait
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.table import Seat, Table
from rulebook.engine.words import counted, lower_first, number

from .position import CardsOwed, Position, copied


def position_of(variant: Variant, table: Table) -> Position:
    """A table in play, which names its street. Its chips and declarations are set aside."""
    place = step_reached(variant, table)
    seats = [_bare(seat) for seat in table.seats]
    owed = tuple(_owed(variant, table, seat, variant.shape.stages[place]) for seat in table.seats)
    table = replace(copied(table), seats=seats, dead_money=0, street=variant.plan[place].street.name)
    return Position(variant, table, place + 1, owed)


def _bare(seat: Seat) -> Seat:
    """An up card that is not known is dealt again, so that it can set off whatever it does."""
    seat = replace(seat, stack=0, paid=0, bet=0, declared=None, cards=seat.cards.copy(), up=seat.up.copy())
    while HIDDEN in seat.up:
        seat.give_up(HIDDEN)
    return seat


def extras_earned(variant: Variant, up: list[Card]) -> int:
    """The extra cards that a seat's up cards have earned, whether or not they have come yet."""
    return variant.hand_sizes_showing(up)[1] - variant.hand_sizes_showing([])[1]


def extras_come_up(variant: Variant) -> bool:
    return any(listener.extra_up_cards for listener in variant.listeners)


def _earned_up(variant: Variant, seat: Seat) -> int:
    return extras_earned(variant, seat.up) if extras_come_up(variant) else 0


def _size(variant: Variant, table: Table, seat: Seat) -> int:
    """How many cards of the ordinary deal a seat has had. A shared card may have stood in for one."""
    return len(seat.cards) - extras_earned(variant, seat.up) + len(table.shared) - len(table.on_every_board)


def _owed(variant: Variant, table: Table, seat: Seat, stage: Stage) -> CardsOwed:
    if not seat.live:
        return CardsOwed()
    # Cards that were lost are not replaced, so then a short hand is owed nothing.
    short = 0 if table.banished or variant.no_peek else max(len(stage.faces) - _size(variant, table, seat), 0)
    up = min(short, max(stage.up + _earned_up(variant, seat) - len(seat.up), 0))
    return CardsOwed(short - up, up + seat.up.count(HIDDEN))


def deals_cards_back(variant: Variant) -> bool:
    """Whether a card can take an up card's place without landing, as in a scramble. Such a card sets nothing off."""
    takers = (trigger for trigger in variant.triggers if Trait.UP_CARDS_STAY not in trigger.promises())
    return any(trigger.size_change(None) == (0, 0) for trigger in takers)


def hands_can_grow(variant: Variant) -> bool:
    """Whether a hand can hold extra cards that its own up cards do not explain."""
    return variant.hand_sizes_showing([])[1] > len(variant.faces)


def minds_faces(variant: Variant) -> bool:
    """Whether it can change the odds which cards are up."""
    watched = any(listener.trigger_cards or listener.effects(variant.money) for listener in variant.listeners)
    return watched or variant.faces_matter or variant.hand_sizes != (len(variant.faces),) * 2


def step_reached(variant: Variant, table: Table) -> int:
    """The place in the plan of the earliest step by which all these cards could be out."""
    if variant.no_peek:
        return len(variant.plan) - 1
    stages, seats = variant.shape.stages, [table.seats[seat] for seat in table.live]
    size = max(_size(variant, table, seat) for seat in seats)
    ups = [len(seat.up) - _earned_up(variant, seat) for seat in seats]
    up = max(ups)
    down = max(len(s.cards) - extras_earned(variant, s.up) - shown for s, shown in zip(seats, ups, strict=True))
    places = [place for place in _after_the_centre(variant, table) if table.street in ("", stages[place].street)]
    if not places:
        raise InputError("The cards in the centre come later than that street.")
    showing = [place for place in places if stages[place].up + stages[place].may_be_up >= up]
    if hands_can_grow(variant) and showing:
        if table.street or up < sum(variant.faces):
            return showing[0]
        if size > len(variant.faces):
            raise InputError("Some hands hold extra cards, so say which street it is.")
    fitting = [place for place in showing if stages[place].down + stages[place].may_be_down >= down]
    # A street that begins with a discard has not changed the cards until the players choose.
    just_before = [places[0] - 1] if table.street and places[0] else []
    for choice in (fitting, [] if minds_faces(variant) else places, just_before):
        large = [place for place in choice if len(stages[place].faces) >= size]
        if large:
            return next((place for place in large if len(stages[place].faces) == size), large[0])
    raise InputError(_misfit(variant, table, stages[places[-1]], size, up, down))


def _after_the_centre(variant: Variant, table: Table) -> range:
    """The steps from the one that brought the latest marker or shared card."""
    first, shared = 0, 0
    for place, stage in enumerate(variant.shape.stages):
        lays = stage.moves.shared + stage.moves.joker
        if stage.moves.marker in table.turned or (lays and shared < len(table.on_every_board)):
            first = place
        shared += lays
    return range(first, len(variant.plan))


def _misfit(variant: Variant, table: Table, last: Stage, size: int, up: int, down: int) -> str:
    by = f" by {lower_first(variant.street(table.street).heading())}" if table.street else ""
    if size > len(last.faces):
        return f"A hand has too many cards: {variant.name} deals {number(len(last.faces))}{by}."
    count, way, most = (up, "up", last.up) if up > last.up else (down, "down", last.down)
    return f"A hand has {counted(count, f'{way} card')}, and {variant.name} deals {number(most)}{by}."

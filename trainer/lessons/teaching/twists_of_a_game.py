"""A game's twists: each rule that sets it apart from plain stud, with a test of whether it has happened."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rulebook.engine.cards.card import Card
from rulebook.engine.explain.hand_name_by_each_seat import seat_results, winning_cards
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.rules.hand_shape import Moves
from rulebook.engine.rules.mechanics.hooks_and_traits import Listener, Step, UpCardSource, causing
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild, a_wild_wins
from rulebook.engine.rules.showdown_payouts import Showdown
from rulebook.engine.rules.variant import Variant
from rulebook.engine.table.events import Dealt, Discarded, Event, Exposed, Passed, Redealt, Rolled, WildCalled
from rulebook.engine.table.table import Table
from rulebook.engine.words import listed, number, sentences

Test = Callable[[Sequence[Event], Showdown], object]


class Twist(NamedTuple):
    title: str
    rule: Sequence[str]  # in paragraphs
    happened: Test
    at_showdown: bool = False  # it is shown by the first showdown, whenever it happens
    share: Share | None = None  # whose losers need explaining
    betting: bool = False  # it needs bets or folds
    yours: bool = False  # it is seen from the first seat, with that seat's down cards
    wild: bool = False  # it makes cards wild
    cards: frozenset[Card] = frozenset()  # those that set it off
    keys: frozenset[str] = frozenset()  # of the rules, among those that react to play, that it teaches


def twists_by_screen(variant: Variant) -> list[list[Twist]]:
    """For one screen or two. Each is titled for its first twist.

    Where there are more than two, those that decide who wins have the second screen.
    """
    in_play, endings = _in_play(variant), list(_of_the_showdown(variant))
    # The deal shows the choosing of cards well enough, in a game with other twists.
    twists = [*in_play, *endings] or [twist for twist, _ in _of_steps(variant)]
    twists = twists or [Twist("The showdown", [_who_wins(variant)], _all_won, True, variant.shares[0])]
    cut = len(in_play) if in_play and endings else 1
    return [group for group in (twists[:cut], twists[cut:]) if group]


def _in_play(variant: Variant) -> list[Twist]:
    """In the order in which each rests on the last."""
    laid = {each.lays_marker for each in variant.listeners if each.lays_marker}
    during = [
        each for each in variant.listeners if not (each.shares_needed or each.debt_street or each.reads_marker in laid)
    ]
    steps = _of_steps(variant)
    return [
        *(_of_supply(variant, supply) for supply in variant.supplies),
        *(twist for twist, moves in steps if moves.rolls),
        *(_of_listener(variant, each) for each in sorted(during, key=lambda each: bool(each.trigger_cards))),
        *(twist for twist, moves in steps if not (moves.rolls or moves.expose or moves.discard)),
        *(_of_listener(variant, each)._replace(at_showdown=True) for each in variant.triggers if each.debt_street),
    ]


def _causes(rule: str, kind: type[Event], times: int = 1) -> Test:
    return causing(rule, kind, "", times).happened


def _of_supply(variant: Variant, supply: UpCardSource) -> Twist:
    notable = supply.notable_events(variant)
    happened = notable[0].happened if notable else _causes(supply.key, Dealt)
    order = rules_by_key(variant).get("order")
    return Twist(supply.heading(), [supply.describe(variant), order.words if order else ""], happened)


def _of_listener(variant: Variant, listener: Listener) -> Twist:
    readers = [each for each in variant.listeners if listener.lays_marker and each.reads_marker == listener.lays_marker]
    title, rule = listener.heading(), [each.describe(variant) for each in (listener, *readers)]
    own = [notable for notable in listener.notable_events(variant) if notable.happened is not a_wild_wins]
    wild = next((wild for wild in variant.wilds if wild is listener), None)
    keys = frozenset(each.key for each in (listener, *readers))
    if wild and not own:
        return Twist(title, rule, partial(_plays_in_a_win, wild), at_showdown=True, keys=keys)
    by_count = bool(wild and wild.moves and not (wild.needs_history or wild.ended_by))
    happened = own[0].happened if own else _causes(listener.key, Event)
    if wild and wild.follows:
        happened = partial(_replaces_a_rank, wild)
    betting, cards = by_count or listener.matches_pot, listener.trigger_cards
    return Twist(title, rule, happened, betting=betting, wild=bool(wild or readers), cards=cards, keys=keys)


def _replaces_a_rank(wild: Wild, events: Sequence[Event], showdown: Showdown) -> bool:
    return any(isinstance(each, WildCalled) and each.rule == wild.key and each.ranks and each.ended for each in events)


def _plays_in_a_win(wild: Wild, events: Sequence[Event], showdown: Showdown) -> bool:
    table = Table([])
    for share in showdown.variant.shares:
        for seat in showdown.winners[share.name]:
            made, held = showdown.made_hand(share, seat), showdown.holdings[seat]
            its_own = wild.cards(table, held.seat) if not wild.moves else held.wilds
            if made and made.stand_ins and not made.trumps and set(its_own) & set(made.cards):
                return True
    return False


def _of_steps(variant: Variant) -> list[tuple[Twist, Moves]]:
    """Steps of one kind are one twist, shown at the first of them."""
    found: dict[str, tuple[Twist, Moves]] = {}
    for street, step, *_ in variant.plan:
        if twist := _of_step(variant, street, step):
            found.setdefault(twist.title, (twist, step.moves))
    return list(found.values())


def _of_step(variant: Variant, street: Street, step: Step) -> Twist | None:
    moves, rule, key = step.moves, [step.describe(variant, street.name)], street.key
    if notable := step.notable_events(street.key):
        return Twist("Swapping a card" if moves.swaps else "Up or down?", rule, notable[0].happened)
    if moves.rolls:
        return Twist("Turning your cards", rule, _causes(key, Rolled, times=3))
    if moves.passes:
        return Twist("Passing cards", rule, _causes(key, Passed), yours=True)
    if moves.discard:
        return Twist("Throwing cards away", rule, _causes(key, Discarded), yours=True)
    if moves.expose:
        return Twist("Showing your cards", rule, _causes(key, Exposed), yours=True)
    if moves.joker or moves.shared:
        return Twist("Shared cards", rule, _a_shared_card_wins, at_showdown=True)
    return None


def _a_shared_card_wins(events: Sequence[Event], showdown: Showdown) -> bool:
    own = {card for held in showdown.holdings.values() for card in held.seat.cards}
    return bool(winning_cards(seat_results(showdown, showdown.variant.shares)) - own)


def _of_the_showdown(variant: Variant) -> Iterator[Twist]:
    rules = rules_by_key(variant)
    if riding := next((each for each in variant.triggers if each.shares_needed), None):
        rule = [sentences(*(share.describe(variant) for share in variant.shares)), riding.describe(variant)]
        yield Twist(riding.heading(), rule, _causes(riding.key, Redealt), at_showdown=True)
        return
    piles = [step.describe(variant, street.name) for street, step, *_ in variant.plan if step.moves.pile]
    special = [each for each in variant.shares if _is_special(variant, each)]
    if all(share.place > 1 and share.common_rule for share in special):
        special = special[:1]
    if piles or (len(variant.shares) > 1 and not special and not variant.declares):
        rule = [*piles, *(share.describe(variant) for share in variant.shares)] if piles else [_who_wins(variant)]
        yield Twist("Two piles" if piles else "A split pot", rule, _all_won, at_showdown=True)
    for street, step, *_ in variant.plan:
        if step.moves.declares:
            rule = [_who_wins(variant), "You can win only the half that you declare for."]
            rule += [step.describe(variant, street.name), rules["both-ways"].words]
            yield Twist("Declaring", rule, _all_won, at_showdown=True)
    for share in special:
        notable = share.notable_events(variant)
        rule = [_who_wins(variant), share.short_text(variant)] if share.common_rule else [share.describe(variant)]
        title = notable[-1].label if notable and share.common_rule else f"The {share.brief(variant)}"
        if share is special[0] and share.common_rule and len(variant.shares) > 1 and not (piles or variant.declares):
            title = "A split pot"
        yield Twist(title, rule, notable[-1].happened if notable else _all_won, True, share)


def _is_special(variant: Variant, share: Share) -> bool:
    """The chart has shown each scale of low, so beside another share the news is that the pot is split."""
    if share.as_low() and not share.conditions and len(variant.shares) > 1:
        return False
    return bool(share.notable_events(variant) or share.place > 1 or not share.common_rule)


def _who_wins(variant: Variant) -> str:
    first, *others = prizes = [f"the {share.brief(variant, overruled=False)}" for share in variant.shares]
    if len(others) > 1:
        return f"The pot is cut in {number(len(prizes))}, for {listed(prizes)}."
    return f"Half the pot goes to {first}, and half to {others[0]}." if others else f"The pot goes to {first}."


def _all_won(events: Sequence[Event], showdown: Showdown) -> bool:
    """Each share has one winner of its own, and nobody has failed both ways."""
    winners = [showdown.winners[share.name] for share in showdown.variant.shares]
    apart = len({seats for seats in winners if len(seats) == 1}) >= min(len(winners), 2)
    return apart and all(winners) and not showdown.awards[0].failed

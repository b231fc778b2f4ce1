"""What a game can bring to an evening, told by its traits, and so why it is in a line-up."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import listed


@dataclass(frozen=True, eq=False)
class Idea:
    phrase: str
    present: Callable[[Variant], object]
    covers: "Idea | None" = None  # one that goes without saying beside it


def _any_step(trait: str) -> Callable[[Variant], bool]:
    return lambda variant: any(getattr(moves, trait) for moves in variant.shape.moves)


def _cards(variant: Variant) -> int:
    return len(variant.faces) + variant.shape.shared + variant.joker


def splits(variant: Variant) -> bool:
    return len(variant.shares) > 1 and not variant.shares_needed


_WILDS = Idea("wild cards", lambda variant: variant.has_wilds)

# The most striking first.
_IDEAS = (
    Idea("cards that nobody may look at", lambda variant: variant.no_peek),
    Idea("a say in your own up cards", lambda variant: variant.supplies),
    Idea("passing cards", _any_step("passes")),
    Idea("swapping a card", _any_step("swaps")),
    Idea("a pot that can ride", lambda variant: variant.shares_needed),
    Idea("cards that set things off", lambda variant: any(trigger.trigger_cards for trigger in variant.triggers)),
    Idea("the risk of matching the pot", lambda variant: variant.matches_pot),
    Idea(
        "wilds that differ from player to player", lambda variant: any(wild.personal for wild in variant.wilds), _WILDS
    ),
    Idea("wilds that the deal decides", lambda variant: any(wild.moves for wild in variant.wilds), _WILDS),
    Idea("a joker", lambda variant: variant.joker or variant.deck_jokers, _WILDS),
    _WILDS,
    Idea("the declare", lambda variant: variant.declares),
    Idea("two hands made from one", lambda variant: variant.small_pile),
    Idea("a prize for a suit in the hole", lambda variant: any(share.hole_suit for share in variant.shares)),
    Idea("a split pot", splits),
    Idea("playing for low", lambda variant: variant.low_share),
    Idea("a low that has to qualify", lambda variant: variant.low_share and variant.low_share.qualifier),
    Idea("playing for second place", lambda variant: any(share.place > 1 for share in variant.shares)),
    Idea("a choice of what to show", lambda variant: _any_step("expose")(variant) or variant.shape.flips),
    Idea("a choice of what to keep", _any_step("discard")),
    Idea("four-card straights and flushes", lambda variant: variant.high.four_card),
    Idea("shared cards", lambda variant: variant.shape.shared),
    Idea("hands of fewer than seven cards", lambda variant: _cards(variant) < 7),
    Idea("hands of more than seven cards", lambda variant: _cards(variant) > 7),
    Idea("the cardroom bring-in", lambda variant: variant.bring_in),
)


def _present(variant: Variant) -> tuple[Idea, ...]:
    return tuple(idea for idea in _IDEAS if idea.present(variant))


def ideas_in(variant: Variant) -> tuple[Idea, ...]:
    return variant.derived(_present)


def ideas_among(games: Iterable[Variant]) -> set[Idea]:
    return {idea for game in games for idea in ideas_in(game)}


def new_ideas(variant: Variant, seen: Container[Idea]) -> list[Idea]:
    """What it brings that earlier games have not, less what goes without saying."""
    fresh = [idea for idea in ideas_in(variant) if idea not in seen]
    covered = [idea.covers for idea in fresh]
    return [idea for idea in fresh if idea not in covered]


def reasons(games: Sequence[Variant], newcomers: bool = False) -> list[str]:
    """A sentence for each game, true of it and said of no other. Only newcomers are told every new idea."""
    said: list[str] = []
    for place in range(len(games)):
        said.append(next(reason for reason in _true_of(games, place, newcomers) if reason not in said))
    return said


def _true_of(games: Sequence[Variant], place: int, newcomers: bool) -> Iterator[str]:
    """The best first. The last gives the game's number, so it is never taken."""
    game, earlier = games[place], games[:place]
    phrases = [idea.phrase for idea in new_ideas(game, ideas_among(earlier))]
    fresh = phrases if newcomers else phrases[:1]
    if not earlier:
        yield f"Starts the night with {listed(fresh)}." if fresh else "A game to settle in with."
        return
    if fresh:
        yield f"Adds {listed(fresh)}."
    if any(other is game.parent for other in earlier):
        yield f"Builds on {game.parent and game.parent.name}, which you will have played by then."
    others = [*earlier, *games[place + 1 :]]
    if len(others) > 1:
        if all(game.difficulty < other.difficulty for other in others):
            yield "The quickest of these games to explain."
        if all(game.wildness > other.wildness for other in others):
            yield "The wildest game of the night."
        if all(game.difficulty > other.difficulty for other in others):
            yield "The most to take in, for a table that has warmed up."
    last = earlier[-1]
    if back := [idea.phrase for idea in ideas_in(game) if idea not in ideas_in(last)]:
        yield f"After {last.name}, it brings back {back[0]}."
    if gone := [idea.phrase for idea in ideas_in(last) if idea not in ideas_in(game)]:
        yield f"After {last.name}, a rest from {gone[0]}."
    if kept := [idea.phrase for idea in ideas_in(game) if idea in ideas_in(last)]:
        yield f"Carries on from {last.name} with {kept[0]}."
    yield f"Game {place + 1} keeps things simple."

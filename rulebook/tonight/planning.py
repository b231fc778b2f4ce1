"""Chooses games for an evening, and says why each is there."""

from collections.abc import Callable, Sequence
from random import Random

from rulebook.catalogue.figures.summary import figures_for
from rulebook.catalogue.registry import children_of, variants
from rulebook.engine.explain.rule_text import wilds_in_brief
from rulebook.engine.rules.amounts import amounts_of
from rulebook.engine.rules.mechanics.triggers import Redeal
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import lower_first

GAMES_PLANNED = 5
EXPERIENCE = {"new": "New to stud", "some": "Played a bit", "seasoned": "Seasoned"}
MOODS = {"classic": "Classic", "wild": "Wild", "low-risk": "Low-risk"}

_HARDEST = {"new": 2.5, "some": 4.5, "seasoned": 7}

# What a game can bring to an evening, the most striking first.
_IDEAS: dict[str, Callable[[Variant], object]] = {
    "cards that nobody may look at": lambda variant: variant.no_peek,
    "a say in your own up cards": lambda variant: variant.supplies,
    "cards that set things off": lambda variant: any(trigger.effects() for trigger in variant.triggers),
    "a wild rank that moves": lambda variant: any(wild.moves for wild in variant.wilds),
    "wild cards": lambda variant: variant.has_wilds,
    "the declare": lambda variant: variant.declares,
    "a split pot": lambda variant: len(variant.shares) > 1,
    "playing for low": lambda variant: variant.low_share,
    "a choice of what to keep or show": lambda variant: any(s.expose or s.discard for s in variant.streets),
    "playing for second place": lambda variant: any(share.place > 1 for share in variant.shares),
    "the cardroom bring-in": lambda variant: variant.bring_in,
}


def _ideas(variant: Variant) -> list[str]:
    return [idea for idea, present in _IDEAS.items() if present(variant)]


def is_low_risk(variant: Variant) -> bool:
    """Whether a hand costs no more than five rounds of ordinary betting."""
    fees = any(amount.field != "face" for amount in amounts_of(variant)) or variant.supplies
    redeals = any(isinstance(trigger, Redeal) for trigger in variant.triggers)
    return not (variant.matches_pot or variant.no_peek or variant.declares or fees or redeals)


def _misfit(variant: Variant, mood: str) -> float:
    if mood == "wild":
        return 0 if variant.has_wilds else 3 if variant.triggers else 6
    if mood == "classic":  # the classics are the games that others are variations of
        return 3 * (not children_of(variant)) + 1.5 * bool(variant.has_wilds or variant.supplies)
    return 0


def _best(
    players: int, experience: str, mood: str, others: Sequence[Variant], difficulty: float, rng: Random
) -> Variant | None:
    """The game nearest a difficulty that suits the table and least repeats the others."""
    seen = {idea for other in others for idea in _ideas(other)}

    def cost(variant: Variant) -> float:
        kin = sum(
            (other.family == variant.family) + (other is variant.parent or variant is other.parent) for other in others
        )
        stale = not set(_ideas(variant)) - seen
        too_hard = 10 * (variant.difficulty > _HARDEST[experience])
        return (
            abs(variant.difficulty - difficulty) + _misfit(variant, mood) + kin + stale + too_hard + 1.5 * rng.random()
        )

    fitting = [v for v in variants().values() if v.players >= players and (mood != "low-risk" or is_low_risk(v))]
    return min((variant for variant in fitting if variant not in others), key=cost, default=None)


def plan(players: int, experience: str, mood: str, rng: Random) -> list[Variant]:
    games: list[Variant] = []
    for place in range(GAMES_PLANNED):
        difficulty = _HARDEST[experience] * place / (GAMES_PLANNED - 1)
        if game := _best(players, experience, mood, games, difficulty, rng):
            games.append(game)
    return sorted(games, key=lambda game: game.difficulty)


def substitute(
    games: Sequence[Variant], place: int, players: int, experience: str, mood: str, rng: Random
) -> Variant | None:
    return _best(players, experience, mood, games, games[place].difficulty, rng)


def reason(games: Sequence[Variant], place: int, players: int) -> str:
    game, seen = games[place], {idea for earlier in games[:place] for idea in _ideas(earlier)}
    fresh = [idea for idea in _ideas(game) if idea not in seen]
    idea = f"wild cards ({lower_first(wilds_in_brief(game))})" if fresh[:1] == ["wild cards"] else next(iter(fresh), "")
    if not place:
        why = f"Starts the night with {idea}." if idea else "A plain game, to settle in."
    elif idea:
        why = f"Adds {idea}."
    else:
        why = "A fresh twist on ideas that the table already knows." if _ideas(game) else "A plain game, as a breather."
    figures = figures_for(game, players) if players <= game.players else None
    return f"{why} {figures.headline}".strip() if figures else why

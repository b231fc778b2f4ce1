"""What the coach's figures take for granted."""

from math import ceil

from rulebook.engine.players.good_bot.choosing import Choosing
from rulebook.engine.players.good_bot.judgement import Judgement, RuleOfThumb
from rulebook.engine.players.good_bot.trials import Trials
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import listed, sentences


def leaves_out(seen: Observation) -> list[str]:
    """The rules that may yet change a hand, and that the trial deals do not play."""
    variant = seen.variant
    if seen.place > variant.shape.last_showing and not any(s.moves.marker for s in variant.shape.stages[seen.place :]):
        return []
    coming = [stage.moves for stage in variant.shape.stages[seen.place :]]
    rules = {
        "no up card changes what is wild": any(
            wild.moves and wild.reads_marker not in variant.markers for wild in variant.wilds
        ),
        "no card still to come sets anything off": variant.has_events,
        "nobody gains by choosing their later cards": bool(variant.supplies)
        or (variant.faces_matter and any(moves.expose or moves.flip_fee is not None for moves in coming)),
    }
    return [words for words, applies in rules.items() if applies]


def assumptions(trials: Trials, judgement: Judgement) -> str:
    if isinstance(judgement, RuleOfThumb):
        return ""
    seen = trials.seen
    equity = judgement.ways[0].equity if isinstance(judgement, Choosing) else judgement.equity
    taken = ["everyone still in stays to the showdown"]
    if any(seen.rounds) and trials.ranges:
        taken.append("players bet their better hands and seldom bluff")
    else:
        taken.append("the cards that you cannot see could be anything")
    if seen.variant.declares and not seen.table.seats[seen.seat].declared:
        taken.append("each player declares the one way that looks best")
    if seen.variant.small_pile:
        taken.append("the others set their piles in the obvious way")
    return sentences(
        f"A percentage is your share of the pot over many trial deals, give or take {5 * ceil(40 * equity.error)} "
        "points.",
        f"The coach assumes {listed(f'that {each}' for each in [*taken, *leaves_out(seen)])}.",
    )

"""What the coach's figures take for granted."""

from math import ceil
from typing import Any

from rulebook.engine.players.good_bot.choosing import Choosing
from rulebook.engine.players.good_bot.judgement import Judgement, RuleOfThumb
from rulebook.engine.players.good_bot.trials import Trials
from rulebook.engine.rules.choices import Choice, Offer, OfferChoice, TargetChoice
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import listed, sentences


def leaves_out(seen: Observation) -> list[str]:
    """The rules that may yet change the result, and that the trial deals do not play."""
    variant = seen.variant
    now, *later = [stage.moves for stage in variant.shape.stages[seen.place :]]
    coming = [now, *later]
    shows = any(moves.shows_cards or moves.marker for moves in coming)
    moving = [wild for wild in variant.wilds if wild.moves and wild.reads_marker not in variant.markers]
    picks = variant.faces_matter and any(moves.expose or moves.flip_fee is not None for moves in coming)
    rules = {
        "the wild cards stay as they are": any(shows or not wild.needs_history for wild in moving),
        "no card still to come sets anything off": shows and variant.has_events,
        "later cards come at random, with no choosing": shows and bool(variant.supplies or picks),
        "the others keep the cards that they hold": any(moves.swaps or moves.passes for moves in coming),
        "you make no later exchange": any(moves.swaps or moves.passes for moves in later),
        "a pot that rides is shared evenly": bool(variant.shares_needed),
    }
    return [words for words, applies in rules.items() if applies]


def assumptions(choice: Choice[Any], trials: Trials, judgement: Judgement) -> str:
    if isinstance(judgement, RuleOfThumb):
        return ""
    seen = trials.seen
    equity = judgement.ways[0].equity if isinstance(judgement, Choosing) else judgement.equity
    taken = ["everyone still in stays to the showdown"]
    if any(seen.rounds) and trials.ranges and not seen.variant.knocks_out:
        taken.append("players bet their better hands and seldom bluff")
    elif trials.ranges:
        taken.append("players keep their better cards")
    else:
        taken.append("the cards that you cannot see could be anything")
    if seen.variant.declares and not seen.table.seats[seen.seat].declared:
        taken.append("each player declares the one way that looks best")
    if seen.variant.small_pile:
        taken.append("the others set their piles in the obvious way")
    if isinstance(choice, OfferChoice) and choice.offer is Offer.MORE_CARDS:
        taken.append("the offer puts you one card ahead of the rest")
    if isinstance(choice, TargetChoice):
        taken.append("the other hand is no worse for its loss")
    return sentences(
        f"A percentage is your share of the pot over many trial deals, give or take {5 * ceil(40 * equity.error)} "
        "points.",
        f"The coach assumes {listed(f'that {each}' for each in [*taken, *leaves_out(seen)])}.",
    )

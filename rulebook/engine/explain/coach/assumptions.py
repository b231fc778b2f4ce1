"""What the coach's figures take for granted."""

import re
from collections.abc import Iterable
from math import ceil
from typing import Any

from rulebook.engine.players.good_bot.choosing import Choosing
from rulebook.engine.players.good_bot.judgement import Judgement, RuleOfThumb
from rulebook.engine.players.good_bot.trials import Trials
from rulebook.engine.rules.choices import Choice, Offer, OfferChoice, TargetChoice
from rulebook.engine.running.observation import Observation
from rulebook.engine.words import listed, sentences

_UNREAD = "the cards that you cannot see could be anything"
_READ = ("players bet their better hands and seldom bluff", "players keep their better cards")
_PARAGRAPH = re.compile(r"A percentage .* give or take (\d+) points\. The coach assumes that (.*)\.")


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
        "later cards come at random rather than by choice": shows and bool(variant.supplies or picks),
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
        taken.append(_READ[0])
    elif trials.ranges:
        taken.append(_READ[1])
    else:
        taken.append(_UNREAD)
    if seen.variant.declares and not seen.table.seats[seen.seat].declared:
        taken.append("each player declares the one way that looks best")
    if seen.variant.small_pile:
        taken.append("the others set their piles in the obvious way")
    if isinstance(choice, OfferChoice) and choice.offer is Offer.MORE_CARDS:
        taken.append("the offer puts you one card ahead of the rest")
    if isinstance(choice, TargetChoice):
        taken.append("the other hand is no worse for its loss")
    return _paragraph([5 * ceil(40 * equity.error)], [*taken, *leaves_out(seen)])


def merged(paragraphs: Iterable[str]) -> str:
    """One paragraph for all the choices of a hand. A review is stored as its text, so this starts from the text."""
    margins: list[int] = []
    taken: dict[str, None] = {}
    others: dict[str, None] = {}
    for paragraph in paragraphs:
        if found := _PARAGRAPH.fullmatch(paragraph):
            margins.append(int(found[1]))
            taken |= dict.fromkeys(re.split(r"(?:,| and) that ", found[2]))
        else:
            others[paragraph] = None
    if any(each in taken for each in _READ):
        taken.pop(_UNREAD, None)  # that holds only until there is something to read
    return sentences(_paragraph(margins, taken) if margins else "", *others)


def _paragraph(margins: list[int], taken: Iterable[str]) -> str:
    margin = " to ".join(map(str, sorted({min(margins), max(margins)})))
    return sentences(
        f"A percentage is your share of the pot over many trial deals, give or take {margin} points.",
        f"The coach assumes {listed(f'that {each}' for each in taken)}.",
    )

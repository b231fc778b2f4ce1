"""With one card to come, how many would put the trailing hand in front?"""

from collections.abc import Sequence

from rulebook.engine.cards.card import Card, shown
from rulebook.engine.explain import Reason
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.words import SEAT_NAMES, number

from ..question import Answer, Explanation, Question, choice_part, chosen_in
from ..toolkit.question_builder import QuestionBuilder, Unsuitable, has_high, has_low, skill
from ..toolkit.two_hand_duels import FOLDED, Duel, duels, has_duels, percent, stage_before

OPTIONS = 4
FEWEST = OPTIONS  # so that the right number can stand in any place among its neighbours
MOST = {1: 12, 2: 15, 3: 18}


def _dead_outs(duel: Duel, share: Share, seat: int) -> list[Card]:
    """The cards that would be outs, if they were not already in view."""
    return sorted(duel.passing(share, seat, among=[*duel.hands[1 - seat], *duel.folded]), reverse=True)


def _suits_level(duel: Duel, share: Share, seat: int, outs: Sequence[Card], level: int) -> bool:
    """First a plain draw, then one with dead cards, and last several draws at once. No card only ties."""
    if not FEWEST <= len(outs) <= MOST[level] or duel.passing(share, seat, level=True):
        return False
    if level > 1 and not _dead_outs(duel, share, seat):
        return False
    kinds = len(duel.by_kind(share, seat, outs))
    return share.as_low() is not None or {1: kinds == 1, 2: kinds <= 2, 3: kinds >= 2}[level]


def _deal(builder: QuestionBuilder, shares: Sequence[Share]) -> Question:
    share, seat = builder.pick(shares), builder.pick((0, 1))
    for duel in duels(builder, stage_before(builder.variant, 1), [share], FOLDED[builder.level]):
        outs = duel.passing(share, seat) if duel.behind(share, seat) else []
        if _suits_level(duel, share, seat, outs, builder.level):
            return _ask(duel, share, seat, outs, len(outs) - builder.pick(range(OPTIONS)))
    raise Unsuitable


def _ask(duel: Duel, share: Share, seat: int, outs: Sequence[Card], lowest: int) -> Question:
    counts, who = range(lowest, lowest + OPTIONS), SEAT_NAMES[seat]

    def explain(answer: Answer) -> Explanation:
        over, dead = counts[chosen_in(answer, "outs")] - len(outs), _dead_outs(duel, share, seat)
        listing = f"{duel.outs_told(share, seat, outs)}."
        gone = f"{shown(dead)} would do, but {'it is' if len(dead) == 1 else 'they are'} dead."
        if over > 0:
            lead = f"{gone} That leaves {listing}" if dead else f"Only these put it ahead: {listing}"
        else:
            lead = f"You missed {number(-over)}. The outs are {listing}" if over else f"The outs are {listing}"
        unseen = len(duel.unseen)
        chance = f"That is {len(outs)} of the {unseen} unseen cards, or {percent(len(outs) / unseen)}."
        reasons = [*duel.so_far([share]), *([Reason(gone)] if dead and over <= 0 else []), Reason(chance)]
        return Explanation(reasons, point=Reason(lead, cards=tuple(dead) if over > 0 else ()))

    way = duel.way(share)
    return Question(
        prompt=f"How many outs has {who}{way}?",
        view=duel.view(),
        parts=(choice_part("outs", [str(count) for count in counts], str(len(outs))),),
        explain=explain,
        facts=(f"An out is a last card that would win{way}, if {SEAT_NAMES[1 - seat]} does not improve.",),
        switches=duel.switches,
        focus=seat,
    )


@skill("high-outs", "Counting outs for high", "outs", has_duels, has_high)
def high_outs(builder: QuestionBuilder) -> Question:
    return _deal(builder, [share for share in builder.variant.shares if share.ranks_high])


@skill("low-outs", "Counting outs for low", "outs", has_duels, has_low)
def low_outs(builder: QuestionBuilder) -> Question:
    return _deal(builder, [share for share in builder.variant.shares if share.as_low()])

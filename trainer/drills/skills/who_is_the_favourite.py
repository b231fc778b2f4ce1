"""Which of two unfinished hands can expect more of the pot?"""

from collections.abc import Iterable

from rulebook.engine.explain import Reason
from rulebook.engine.odds.equity import Odds
from rulebook.engine.rules.variant import Variant
from rulebook.engine.words import SEAT_NAMES, counted, listed, upper_first

from ..question import Answer, Explanation, Question, seats_in, seats_part
from ..toolkit.question_builder import QuestionBuilder, Unsuitable, require, skill
from ..toolkit.two_hand_duels import FOLDED, HAND, Duel, duels, has_duels, percent, percents_apart, stage_before

CLEAR = 0.58  # the least that a favourite is found to have
LOPSIDED = {1: 0.96, 2: 0.92, 3: 0.87}  # the most, by level
LIVE_DRAW = 0.4  # the part of the unseen cards that puts a hand in front, where it may well be the favourite
# How much better one hand should look to a bot, at least and at most, for the gap to be worth measuring
_STARTS_APART = {1: (1.2, 9.0), 2: (1.05, 1.9), 3: (0.95, 1.5)}
_FROM_JUNK = (0.75, 9.0)
_DRAWS_APART = (0.6, 1.5)
_LOW_BESIDE_HIGH = 0.4  # the weight of a low's looks, in a game that has both


def _looks_apart(duel: Duel, least: float, most: float) -> bool:
    variant, gap = duel.variant, 0.0
    for share in variant.shares:
        weight = _LOW_BESIDE_HIGH if share.as_low() and len(variant.shares) > 1 else 1
        gap += weight * (share.outlook(variant, duel.held(0)) - share.outlook(variant, duel.held(1)))
    return least <= abs(gap) <= most


def _has_a_live_draw(duel: Duel) -> bool:
    return any(
        duel.behind(share, seat) and len(duel.passing(share, seat)) >= LIVE_DRAW * len(duel.unseen)
        for share in duel.variant.shares
        for seat in (0, 1)
    )


def _leads_every_way(duel: Duel, seat: int) -> bool:
    return all(duel.leads(share, seat) for share in duel.variant.shares)


def _why(duel: Duel, found: Odds, best: int, picked: int) -> str:
    shares = duel.variant.shares
    if len(shares) > 1:
        parts = listed(f"{percent(found.seats[picked].shares[s.name], found.exact)} for {s.name}" for s in shares)
        return f"{'Its' if picked == best else SEAT_NAMES[picked] + '’s'} chances are {parts}."
    (share,), other = shares, 1 - best
    whole = len(duel.hands[0]) >= HAND
    if duel.leads(share, other):
        if not whole:
            return f"{SEAT_NAMES[other]} leads for now, but {SEAT_NAMES[best]} has more to draw to."
        outs = f"{len(duel.passing(share, best))} of the {len(duel.unseen)} unseen cards"
        return f"{SEAT_NAMES[other]} leads for now, but {outs} would put {SEAT_NAMES[best]} ahead."
    if not duel.leads(share, best):
        return "They are level for now, but it has more to draw to."
    if whole and picked != best:
        count, leads = len(duel.passing(share, other)), f"It leads with {duel.phrase(share, best)}"
        outs = f"of the {len(duel.unseen)} unseen cards"
        if count >= LIVE_DRAW * len(duel.unseen):
            return f"{leads}. {SEAT_NAMES[other]} would pass that with {count} {outs}, but both hands can improve."
        return f"{leads}, and {f'only {count}' if count else 'none'} {outs} would put {SEAT_NAMES[other]} ahead."
    return f"It leads with {duel.phrase(share, best)}, against {duel.phrase(share, other)}."


def _method(found: Odds) -> str:
    if found.exact:
        return f"That counts all {found.deals:,} ways that the cards can fall. A tie counts as half."
    margin = counted(max(round(100 * found.margin), 1), "point")
    return f"That is from {found.deals:,} sample deals, give or take {margin}. A tie counts as half."


def _ask(builder: QuestionBuilder, candidates: Iterable[Duel]) -> Question:
    """At the first level, the favourite is also the hand that leads."""
    plain = builder.level == 1
    duel = next((d for d in candidates if not plain or _leads_every_way(d, 0) or _leads_every_way(d, 1)), None)
    if duel is None:
        raise Unsuitable
    found = duel.odds()
    best = int(found.seats[1].equity > found.seats[0].equity)
    require(CLEAR <= found.seats[best].equity <= LOPSIDED[builder.level])
    require(not plain or _leads_every_way(duel, best))

    def explain(answer: Answer) -> Explanation:
        shares = duel.variant.shares
        gap = percents_apart(found.seats[best].equity, found.exact)
        why = _why(duel, found, best, seats_in(answer, "favourite")[0])
        lead = Reason(f"{SEAT_NAMES[best]} is the favourite, by {gap}. {why}")
        named = [share for share in shares if len(duel.hands[0]) >= HAND or not share.may_go_unwon(duel.variant)]
        return Explanation([lead, Reason(_method(found)), *duel.so_far(named)])

    to_come = upper_first(counted(len(duel.variant.faces) - len(duel.hands[0]), "card"))
    split = " Who can expect more of the pot?" if len(duel.variant.shares) > 1 else ""
    return Question(
        prompt="Who is the favourite?",
        view=duel.view(),
        parts=(seats_part("favourite", (0, 1), [best]),),
        explain=explain,
        facts=(f"{to_come} each to come, and both stay to the end.{split}",),
        switches=duel.switches,
    )


def _has_starts(variant: Variant) -> bool:
    return has_duels(variant) and len(variant.shape.bets[0].faces) < HAND


@skill("starting-hands", "Weighing two starting hands", "favourite", _has_starts)
def starting_hands(builder: QuestionBuilder) -> Question:
    """Where the pot is split, two playable starts nearly always run too close to ask about."""
    split = len(builder.variant.shares) > 1
    pairs = duels(builder, builder.variant.shape.bets[0], junk=split)
    apart = _FROM_JUNK if split else _STARTS_APART[builder.level]
    return _ask(builder, (duel for duel in pairs if _looks_apart(duel, *apart)))


@skill("made-or-draw", "A made hand against a draw", "favourite", has_duels)
def made_or_draw(builder: QuestionBuilder) -> Question:
    variant, level = builder.variant, builder.level
    earlier = stage_before(variant, 2)
    stage = earlier if earlier and level > 1 else stage_before(variant, 1)
    pairs = duels(builder, stage, folded=FOLDED[level - 1] if level > 1 else 0)
    if stage and len(stage.faces) >= HAND and builder.chance((level - 1) * 0.4):
        return _ask(builder, filter(_has_a_live_draw, pairs))
    return _ask(builder, (duel for duel in pairs if _looks_apart(duel, *_DRAWS_APART)))

"""With the cards face up and no more betting to come, does a call pay?"""

from collections.abc import Sequence

from rulebook.engine.explain import Reason
from rulebook.engine.words import SEAT_NAMES

from ..question import Answer, Explanation, Question, choice_part, chosen_in
from ..toolkit.question_builder import QuestionBuilder, Unsuitable, require, skill
from ..toolkit.two_hand_duels import FOLDED, Duel, duels, has_duels, percent, stage_before

CALL, FOLD = CHOICES = ("Call", "Fold")
HALF_BETS = range(7, 14)  # in the pot, the bet among them
# By level, how many times the larger of the chance and the price is the smaller, at least and at most
GAP = {1: (1.8, 9.0), 2: (1.6, 4.0), 3: (1.5, 2.6)}
MOST_COUNTED = 6  # deals, for one question
STANDS_UP = 0.8  # roughly how often a hand that catches an out is not beaten again


def _verdict(equity: float, needed: float, level: int) -> str:
    """Nothing, where it is too close or too easy."""
    least, most = GAP[level]
    if not equity or not least <= max(equity / needed, needed / equity) <= most:
        return ""
    return CALL if equity > needed else FOLD


def _rough_equity(duel: Duel, seat: int) -> float:
    """Good enough to pass over most deals without counting them. The caller is behind in every share."""
    shares = duel.variant.shares
    if not all(duel.behind(share, seat) for share in shares):
        return 0
    return STANDS_UP * sum(len(duel.passing(share, seat)) for share in shares) / len(shares) / len(duel.unseen)


@skill("pot-odds", "Calling at the right price", "call", has_duels)
def call_or_fold(builder: QuestionBuilder) -> Question:
    """The pot and the answer are chosen before the cards, so that neither hints at the other."""
    stage, stakes, level = stage_before(builder.variant, 1), builder.variant.house.stakes, builder.level
    bet = stakes.small if stage and stage.moves.bet == "small" else stakes.big
    pot, right, seat = bet * builder.pick(HALF_BETS) // 2, builder.pick(CHOICES), builder.pick((0, 1))
    needed, counted = bet / (pot + bet), 0
    for dealt in duels(builder, stage, folded=FOLDED[level]):
        duel = dealt if dealt.behind(builder.variant.shares[0], seat) else dealt.swapped
        if _verdict(_rough_equity(duel, seat), needed, level) == right:
            found, counted = duel.odds(), counted + 1
            if found.exact and _verdict(found.seats[seat].equity, needed, level) == right:
                return _ask(duel, seat, bet, pot, found.seats[seat].equity)
            require(counted < MOST_COUNTED)
    raise Unsuitable


def _outs(duel: Duel, seat: int) -> Sequence[Reason]:
    reasons, shares = [], duel.variant.shares
    for share in shares:
        outs, way = duel.passing(share, seat), duel.way(share)
        told = duel.outs_told(share, seat, outs)
        count = f"{len(outs)} out{'' if len(outs) == 1 else 's'}{way} among {len(duel.unseen)} unseen cards: {told}"
        reasons.append(Reason(f"{SEAT_NAMES[seat]} has {count if outs else f'no outs{way}'}."))
    return reasons


def _ask(duel: Duel, seat: int, bet: int, pot: int, equity: float) -> Question:
    who, bettor = SEAT_NAMES[seat], SEAT_NAMES[1 - seat]
    gain = equity * (pot + bet) - bet
    right = CALL if gain > 0 else FOLD
    table, money = duel.table(), duel.variant.money
    cost, prize = money.spoken(bet), money.spoken(pot)
    table.dead_money = pot - bet
    table.seats[1 - seat].stack, table.seats[1 - seat].bet, table.seats[1 - seat].paid = 0, bet, bet

    def explain(answer: Answer) -> Explanation:
        price = f"It costs {cost} to win {prize}, so {who} needs {percent(bet / (pot + bet))}"
        does = "gains" if gain > 0 else "loses"
        if CHOICES[chosen_in(answer, "call")] == FOLD != right:
            average = f"Folding gives up {money.on_average(gain)}, on average."
        else:
            average = f"Calling {does} {money.on_average(abs(gain))}, on average."
        lead = Reason(f"{price}, and has {'' if gain > 0 else 'only '}{percent(equity)}. {average}")
        halves = ", and for winning only part of the pot" if len(duel.variant.shares) > 1 else ""
        exact = Reason(f"The {percent(equity)} allows for {bettor}’s last card too{halves}.")
        return Explanation([lead, *duel.so_far(duel.variant.shares), *_outs(duel, seat), exact])

    return Question(
        prompt=f"Should {who} call or fold?",
        view=duel.view(table),
        parts=(choice_part("call", CHOICES, right),),
        explain=explain,
        facts=(f"{bettor} bets {cost}, making the pot {prize}, and is all-in: one card to come, and no more betting.",),
        switches=duel.switches,
        focus=seat,
        money="bets",
    )

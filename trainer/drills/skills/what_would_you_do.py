"""What would you do? One turn of a played hand, at which the coach finds one option clearly best.

The seed alone picks the turn, and the coach only accepts it and names the answer. So after the coach is retuned, a link
gives the same question, even one that is no longer so clear. It is out of date only if the best answer has changed.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from rulebook.engine.cards.card import shown
from rulebook.engine.explain import Reason
from rulebook.engine.explain.coach import Advice, Assessment, Priced, assess
from rulebook.engine.explain.coach.spot import Spot
from rulebook.engine.explain.hand_move_by_move import moves
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.players.deciding.pricing import price
from rulebook.engine.players.deciding.reading_opponents import move_of, usual_chances
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.choices import Choice, Wager, WagerChoice
from rulebook.engine.rules.mechanics.hooks_and_traits import PLAIN
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.hand_record import PausedHand
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.running.runner import resume, run
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Action
from rulebook.engine.table.you_or_name import YOU
from rulebook.engine.words import SEAT_NAMES, sentences

from .. import work_limit
from ..question import Answer, Explanation, Part, Question
from ..toolkit.question_builder import QuestionBuilder, require, skill

OPTION = "option"  # the answer's field
GLANCE, EFFORT = 0.03, 0.3  # of the coach's. Most turns are passed over at a glance.
A_GLANCE, A_PRICING = 100, 300  # of work
# In big bets, what the next best option must cost. The pot is small in the first round, and so are the mistakes.
CLEAR_START, CLEAR = 0.04, 0.15
# A move that a sound player makes less often than this is hardly ever clearly best, so its turn is not priced at all.
USUAL_START, USUAL = 0.7, 0.1
TRIES = 200  # as few as one seed in twenty gives a clear spot
TABLE = {1: 4, 2: 5, 3: 8}  # players, by level

Leanings = tuple[Action, ...]
FOLDS, CALLS, BETS = (Action.FOLD,), (Action.CALL,), (Action.BET,)


def question_about(then: PausedHand, assessment: Assessment) -> Question:
    """For a choice of any kind. An option that is too close to call against the best is right too."""
    choice, seen, you = then.choice, then.seen, then.choice.seat
    names = [YOU if seat == you else name for seat, name in enumerate(SEAT_NAMES)]
    advice = Advice(choice, seen, names, assessment)
    options = _options(choice, assessment)
    part = Part(
        OPTION,
        "choice",
        {value: advice.order(option.answer) for value, option in options.items()},
        answer_for(choice, assessment, advice.answer)[OPTION],
        also_right=lambda given: options[given[0]].grade is Grade.GOOD,
    )
    own = advice.cards.intersection(seen.cards)

    def explain(answer: Answer) -> Explanation:
        costs = [
            Reason(f"“{label}” costs about {advice.in_money(option)}, on average.", "betting")
            for label, option in advice.figures
            if option.grade is not Grade.GOOD
        ]
        return Explanation([Reason(advice.reason, cards=tuple(sorted(advice.cards - own))), *costs], lifted=own)

    betting = [acted for acted in Spot(choice, seen).actions if acted.action is not Action.FOLD]
    folded = [card for cards in then.folded_up_cards()[-1].values() for card in cards]
    facts = (
        *(acted.tell(names, then.variant.money) for acted in betting[-5:]),
        "" if isinstance(choice, WagerChoice) else choice.prompt,
        f"Folded: {shown(folded)}." if folded else "",
    )
    story = [
        sentences(f"{move.heading}." * bool(move.heading), move.text) for move in moves(then, names, len(then.events))
    ]
    return Question(
        prompt=f"You are {SEAT_NAMES[you]}. What would you do?",
        view=view_of(then.variant, then.table, holes=[you], names=names, events=then.events),
        parts=(part,),
        explain=explain,
        facts=tuple(filter(None, facts)),
        focus=you,
        money="bets",
        story=sentences(*story[1:]) if len(seen.rounds) > 1 else "",
    )


def _options(choice: Choice[Any], assessment: Assessment) -> dict[str, Priced]:
    """By their values in the form. They stand as the table's buttons do, from folding up."""

    def place(option: Priced) -> tuple[bool, int]:
        if isinstance(option.answer, Wager):
            return option.answer.action is not Action.FOLD, option.answer.total
        return True, choice.options.index(option.answer)

    return {str(value): option for value, option in enumerate(sorted(assessment.options, key=place))}


def answer_for(choice: Choice[Any], assessment: Assessment, answer: Any) -> Answer:
    """One of the choice's answers, as an answer to the question about it."""
    return {OPTION: tuple(value for value, each in _options(choice, assessment).items() if each.answer == answer)}


def _leaning(wager: Wager) -> Action:
    """A fold, a call or a bet. A check counts as a call, and a raise as a bet."""
    return Action.BET if wager.action.aggressive else Action.FOLD if wager.action is Action.FOLD else Action.CALL


class _Scout:
    """Plays every seat as a quick bot would, but for the first few `folding`, and notes the turns that suit a theme."""

    def __init__(self, seed: int, suits: Callable[[Spot], bool], folding: int, only_starts: bool) -> None:
        self._bot, self._suits, self._folding = QuickBot(str(seed)), suits, folding
        self._only_starts = only_starts
        self.turns: dict[int, Action] = {}  # with how the bot leant

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        answer = self._bot.answer(choice, seen)
        if 0 < seen.turn <= self._folding:
            return next((wager for wager in choice.options if wager.action is Action.FOLD), answer)
        if self._only_starts and len(seen.rounds) > 1:
            return choice.options[-1]  # a bet and then folds, which end the hand soonest
        if choice.least.action is not Action.BRING_IN and self._suits(Spot(choice, seen)):
            self.turns[seen.turn] = _leaning(answer)
        return answer


def _ask(
    builder: QuestionBuilder,
    suits: Callable[[Spot], bool],
    wanted: Leanings,
    folding: int = 0,
    only_starts: bool = False,
) -> Question:
    """With some players `folding`, the table is full, and the turn is the one after theirs."""
    variant, scout = builder.variant, _Scout(builder.seed, suits, folding, only_starts)
    seats = variant.players if folding else min(TABLE[builder.level], variant.players)
    hand = work_limit.counted(run(variant, [scout] * seats, builder.seed))
    turn = builder.pick(list(scout.turns)[:1] if folding else [at for at, did in scout.turns.items() if did in wanted])
    then = resume(variant, [None] * seats, builder.seed, hand.answers[:turn])
    assert isinstance(then, PausedHand)
    if not builder.reopened:
        _require_promising(then, wanted)
    work_limit.spend(A_PRICING)
    assessment = _assessed(variant, seats, builder.seed, then.answers)
    clear = all(each.grade is not Grade.GOOD and each.cost >= _margin(then) for each in assessment.options[1:])
    require(clear or builder.reopened)
    return question_about(then, assessment)


@lru_cache(64)
def _assessed(variant: Variant, seats: int, seed: int, answers: tuple[Any, ...]) -> Assessment:
    """A question is dealt once to be found, again to be shown and again to be marked, but is priced only once."""
    then = resume(variant, [None] * seats, seed, answers)
    assert isinstance(then, PausedHand)
    return assess(then.choice, then.seen, effort=EFFORT)


def _margin(then: PausedHand) -> float:
    return CLEAR_START if Spot(then.choice, then.seen).first_round else CLEAR


def _require_promising(then: PausedHand, wanted: Leanings) -> None:
    """Raises Unsuitable unless one option, of the kind wanted, looks clearly best at a glance."""
    usual = USUAL_START if Spot(then.choice, then.seen).first_round else USUAL
    require(usual_chances(then.seen)[list(map(move_of, wanted))].max() > usual)
    work_limit.spend(A_GLANCE)
    best, second, *_ = price(then.choice, then.seen, effort=GLANCE).options
    require(_leaning(best.answer) in wanted and second.cost >= _margin(then))


def _seldom_a_fold(builder: QuestionBuilder, one_in: int) -> Leanings:
    """A clear fold is far the easiest to find, so it is sought the least, or the answer could be guessed."""
    return FOLDS if builder.chance(1 / one_in) else CALLS + BETS


def _has_only_bets(variant: Variant) -> bool:
    """Whether its only choices are fixed-limit bets, and its hands are quick to price."""
    choices = variant.has_card_choice or variant.declares or variant.small_pile or variant.supplies or variant.no_peek
    events = variant.triggers or any(wild.moves or wild.personal for wild in variant.wilds)
    plain = variant.promises(PLAIN) and not any(share.conditions or share.wants_suits for share in variant.shares)
    return plain and len(variant.shape.bets) > 2 and not (choices or events or variant.house.spread)


def _has_steals(variant: Variant) -> bool:
    return _has_only_bets(variant) and bool(variant.bring_in and variant.house.stakes.ante) and variant.players > 4


@skill("play-start", "Choosing a hand to play", "decide", _has_only_bets, tries=TRIES)
def starting(builder: QuestionBuilder) -> Question:
    return _ask(builder, lambda spot: spot.first_round, _seldom_a_fold(builder, 8), only_starts=True)


@skill("play-steal", "Position and stealing", "decide", _has_steals, tries=TRIES)
def stealing(builder: QuestionBuilder) -> Question:
    """It is folded round to one of the last seats or, for a fold, to one of the first."""
    wanted = builder.pick((FOLDS, BETS, BETS))
    folding = 1 if wanted == FOLDS else builder.variant.players - builder.pick((2, 3, 3, 4))
    return _ask(builder, lambda spot: spot.first_round and spot.bettor is None, wanted, folding, only_starts=True)


@skill("play-on", "Facing a bet with cards to come", "decide", _has_only_bets, tries=TRIES)
def facing_a_bet(builder: QuestionBuilder) -> Question:
    return _ask(
        builder,
        lambda spot: not (spot.first_round or spot.last_round) and spot.bettor is not None,
        _seldom_a_fold(builder, 6),
    )


@skill("play-bet", "Betting or checking", "decide", _has_only_bets, tries=TRIES)
def betting_first(builder: QuestionBuilder) -> Question:
    return _ask(
        builder,
        lambda spot: not (spot.first_round or spot.last_round) and spot.bettor is None,
        builder.pick((CALLS, BETS, BETS)),
    )


@skill("play-end", "The last betting round", "decide", _has_only_bets, tries=TRIES)
def at_the_end(builder: QuestionBuilder) -> Question:
    return _ask(builder, lambda spot: spot.last_round, _seldom_a_fold(builder, 3))

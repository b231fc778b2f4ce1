import re
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.coach import MISTAKES, Coach, coach
from rulebook.engine.money import read_money
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.choices import IllegalAnswer
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Action
from rulebook.engine.table.house import House
from tests.positions import BEATEN, LOCK, SURE_LOW, facing_a_bet, position


def verdict(situation, action):
    choice, seen = situation
    review = Coach().review(choice, seen, next(wager for wager in choice.wagers if wager.action is action))
    return review.mistake and review.mistake.key


def test_it_gives_the_price_in_the_tables_own_money():
    # Two antes and two bring-ins make 6, and the bet 16. Calling 10 needs 10 in 26.
    situation = facing_a_bet("seven-card-stud", "Ac Ad 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d 9h")
    choice, seen = situation
    in_dollars = seen.variant.under(House(money=read_money("$1")))
    advice = Coach().advise(choice, seen._replace(variant=in_dollars))
    assert re.match(r"(Call|Fold)\. It costs \$10 to win \$16, so you need 38%; you have about \d+%\.", advice.text)
    assert "stays to the showdown" in advice.assumes


def test_a_short_stack_is_priced_on_what_it_can_win():
    situation = facing_a_bet("seven-card-stud", "Ac Ad 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d 9h", stacks=(7, 100))
    assert Coach().advise(*situation).reason.startswith("It costs 4 to win 10, so you need 29%")


def test_calling_when_beaten_by_the_board_is_a_mistake_and_a_bluff_is_not():
    situation = facing_a_bet(*BEATEN)
    advice = Coach(names=("You", "Seat 2")).advise(*situation)
    assert advice.text == "Fold. What Seat 2 has showing already beats you, and there are no cards to come."
    assert [verdict(situation, each) for each in (Action.CALL, Action.RAISE, Action.FOLD)] == [
        "called-beaten",
        None,
        None,
    ]


def test_a_hand_beaten_for_high_is_not_beaten_while_it_has_a_low():
    situation = facing_a_bet("eight-or-better", "Ac 2d 3h 4s Kc Qd 6h", "5c 6d Kh Ks Jc Jd Qh")
    assert verdict(situation, Action.CALL) is None
    assert Coach().advise(*situation).answer.action is Action.CALL


def test_folding_a_hand_that_cannot_lose_is_a_mistake_and_only_calling_is_not():
    situation = facing_a_bet(*LOCK)
    assert (verdict(situation, Action.FOLD), verdict(situation, Action.CALL)) == ("folded-lock", None)


def test_chasing_trips_with_nothing_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "2c 7d 9h 4s Jc 3d", "5c 6d Kh Ks Kc Ad", street="sixth")
    assert verdict(situation, Action.CALL) == "called-against-odds"


def test_folding_a_strong_hand_to_one_bet_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "Ac Ad As 4s Jc 3d", "5c 6d Kh 9s 2c 7d", street="sixth")
    assert verdict(situation, Action.FOLD) == "folded-with-odds"


def test_neither_side_of_a_close_call_is_a_mistake():
    situation = facing_a_bet("seven-card-stud", "9c 9d 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d Ah")
    assert (verdict(situation, Action.CALL), verdict(situation, Action.FOLD)) == (None, None)


def test_declaring_away_from_a_sure_half_is_a_mistake():
    choice, seen = position(*SURE_LOW, kind="declare")
    reviews = {way: Coach().review(choice, seen, way) for way in choice.ways}
    assert reviews["low"].agrees
    assert reviews["high"].mistake == reviews["both"].mistake == MISTAKES["declared-wrong-way"]


def test_an_answer_that_was_not_on_offer_is_refused():
    with pytest.raises(IllegalAnswer):
        Coach().review(*position(*SURE_LOW, kind="declare"), "sideways")


def figures(text):
    """The share that it says the player has, and the one that it says is needed."""
    text = text.replace("almost no chance", "about 0%").replace("close to 100%", "about 100%")
    needs = re.findall(r"(?:you need|or about|even share [\w ]+ is) (\d+)%", text)
    return int(re.search(r"ou have about (\d+)%", text)[1]), int(needs[-1])


@pytest.mark.parametrize("variant", variants().values(), ids=list(variants()))
def test_every_choice_gets_legal_advice_that_its_own_figures_support(variant, monkeypatch):
    monkeypatch.setattr(coach, "EFFORT", 30)
    rng, bots = Random(1), quick_bots(3, 2, folds=False)

    class Pupil:
        def answer(self, choice, seen):
            if choice.seat == 0:
                review = Coach().review(choice, seen, rng.choice(choice.options))
                advice = review.advice
                assert choice.checked(advice.answer) == advice.answer
                assert not (review.agrees and review.mistake)
                assert all(re.fullmatch(r"[A-Z0-9].*\.", each) for each in (advice.action, advice.reason, review.text))
                assert not re.search(r"None|\?\?|hidden card|rule of thumb", advice.text)
                action = getattr(advice.answer, "action", None)
                if action and action.aggressive:
                    have, even = figures(advice.reason)
                    assert have > even
                elif action in (Action.CALL, Action.FOLD) and "showing" not in advice.reason:
                    have, need = figures(advice.reason)
                    assert (have >= need) == (action is Action.CALL)
            return bots[choice.seat].answer(choice, seen)

    run(variant, [Pupil()] * 3, 2)

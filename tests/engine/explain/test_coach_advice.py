"""What the coach says, and how it names a mistake."""

import re
from dataclasses import replace
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.coach import Advice, Assessment, Priced, assess
from rulebook.engine.explain.coach.betting_reasons import Wagering
from rulebook.engine.explain.coach.card_choice_reasons import card_reasons
from rulebook.engine.explain.coach.mistake_kinds import Leak
from rulebook.engine.explain.coach.opponents_and_who_leads import Suggests
from rulebook.engine.explain.coach.rules_of_thumb import Thumb
from rulebook.engine.explain.coach.spot import Spot
from rulebook.engine.money import read_money
from rulebook.engine.players.deciding.costs_and_grades import Grade
from rulebook.engine.players.deciding.pricing import price
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.choices import IllegalAnswer
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Action
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes
from tests.games import COVERING
from tests.positions import BEATEN, LOCK, SURE_LOW, advise, facing_a_bet, position


def leak(situation, action):
    choice, seen = situation
    return assess(choice, seen, next(wager for wager in choice.wagers if wager.action == action)).leak


def test_a_hand_beaten_by_the_board_is_told_so_and_the_cards_are_pointed_at():
    situation = facing_a_bet(*BEATEN)
    advice = advise(*situation, ("Me", "Ada"))
    assert advice.text == (
        "Fold. You have a pair of nines. But Ada bet with a pair of kings showing, which already beats you. "
        "No price is good enough when you cannot win."
    )
    assert {card.code for card in advice.cards} == {"9h", "9s", "Kh", "Ks"}
    assert (leak(situation, "call"), leak(situation, "fold")) == (Leak.CALLED_BEATEN, None)


def test_a_name_is_spelt_as_given_wherever_it_stands():
    assert " But Ada bet " in advise(*facing_a_bet(*BEATEN), ("Me", "Ada")).reason
    assert ". de Vries bet " in advise(*facing_a_bet(*LOCK), ("Me", "de Vries")).reason


def test_a_price_is_in_the_tables_own_money():
    choice, seen = facing_a_bet("seven-card-stud", "Ac Ad 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d 9h", stacks=(7, 100))
    in_dollars = seen.variant.under(House(money=read_money("$1")))
    # The bettor's other 6 go back to them.
    assert "It costs $4 to win $10" in advise(choice, seen._replace(variant=in_dollars)).reason


def test_the_ace_of_spades_in_the_hole_is_never_folded_in_chicago():
    situation = facing_a_bet("chicago", "As 2d 7h 9c Jd", "5c 6d Kh Ks Qc", street="fifth")
    assert "You have A♠ in the hole, and nobody can beat A♠ for the spade share." in advise(*situation).reason
    assert leak(situation, "fold") is Leak.FOLDED_LOCK


def reasons_to(action, situation):
    """What would be said for an action, whichever is best. Nobody is read, and nobody ever folds."""
    prices = price(*situation, effort=0.02)
    prices = replace(prices, options=(replace(prices.best, takes_it=0),), reads={})
    return Wagering(Spot(*situation), prices, action).reasons()


def test_a_call_with_half_the_pot_safe_is_to_keep_the_others_in():
    situation = facing_a_bet("chicago", "As 2d 7h 9c Jd", "5c 6d Kh Ks Qc", "3c 4d 8h Th 2c", street="fifth")
    assert reasons_to(Action.CALL, situation)[1] is Thumb.KEEP_THEM_IN


def test_a_bet_that_neither_leads_nor_bluffs_still_ends_with_a_reason():
    assert reasons_to(Action.RAISE, facing_a_bet(*BEATEN))[1] is Thumb.THIN_BET


def test_a_made_low_is_not_said_to_have_caught_badly():
    situation = facing_a_bet("razz", "5d 2s 4d 8c 7h Kd", "2c 3c 7c 5s 4s Ah", street="sixth")
    assert reasons_to(Action.FOLD, situation)[1] is not Thumb.BOARDS_DRIVE


def test_a_draw_is_not_said_to_be_glad_of_callers_heads_up():
    situation = facing_a_bet("seven-card-stud", "Ah 9h 4h Jh 6s", "5c 6d Kd 7s 3c", street="fifth")
    assert reasons_to(Action.RAISE, situation)[1] is Thumb.BET_A_DRAW


@pytest.mark.parametrize(("theirs", "said"), [("9d Td 3d 6d", False), ("9d Th 3s 6d", True)])
def test_a_small_pair_does_not_look_better_than_four_of_a_suit(theirs, said):
    situation = facing_a_bet("seven-card-stud", "Ah Ad 4h 4s Jc 8c", f"5c 2h {theirs}", street="sixth")
    claims, _ = reasons_to(Action.CALL, situation)
    assert any(claim.kind is Suggests.WORSE_BOARD for claim in claims) == said


@pytest.mark.parametrize(("theirs", "said"), [("7c 7h Qh 3d", False), ("7c 4h Ah 3d", True)])
def test_the_bettor_catches_well_only_with_more_low_cards_showing(theirs, said):
    situation = facing_a_bet("razz", "Kh 2d 5h 5s Jc 7d", f"6c 8h {theirs}", street="sixth")
    assert (reasons_to(Action.FOLD, situation)[1] is Thumb.BOARDS_DRIVE) == said


def said(action, situation):
    claims, thumb = reasons_to(action, situation)
    assessment = assess(*situation, effort=0.02)
    best = next(option for option in assessment.options if option.answer.action is action)
    return Advice(*situation, ("Me", "Ada", "Ben", "Cy"), Assessment((best,), claims, thumb)).reason


@pytest.mark.parametrize(
    ("action", "situation", "words"),
    [
        (
            Action.FOLD,
            ("chicago", "5d Js 8s", "5c 6d Qd", "3c 4d Ks", "third"),
            "You have J♠ in the hole, but only jack high (J-8-5), and Q♠ or A♠ can beat J♠.",
        ),
        (
            Action.FOLD,
            ("eight-or-better", "Tc 3h 4h 5c 5s Qd", "2c 9d 7d Kd Ks Qh", "sixth"),
            "already beats you for high. With no other way to win, do not chase a better hand.",
        ),
        (
            Action.CALL,
            ("razz", "8d 6s Ad Ks", "2c 4d Tc 3c", "fourth"),
            "Ada bet with a bad card showing (10♣), but your K♠ is worse. But it costs",
        ),
        (Action.FOLD, ("razz", "6h 8c 4h 4d", "2c 7d 3c 5s", "fourth"), "(8-6-4), but also a second four."),
        (Action.FOLD, ("razz", "5h Jd 5c", "2c 4d 3c", "6c 7c Kd", "third"), "a bad one (J♦) and a second five."),
        (Action.CALL, ("razz", "5d 2s 4d", "2c 4c 3c", "6c 7c Kd", "third"), "A start this good is well worth"),
        (
            Action.FOLD,
            ("follow-the-queen", "Jh 8s 3h 9s 7d", "5c 6d Qd Kc 4h", "3c 4d Ah 2s 6c", "fifth"),
            "a straight draw that needs a ten or a wild card",
        ),
        (Action.FOLD, ("follow-the-queen", "Jh 8s 3h 9s 7d", "5c 6d 2d Ah Kc", "fifth"), "that needs a ten. But"),
        (Action.CALL, ("deuces-wild", "Jh 8s 3h 9s 7d", "5c 6d 2d Ah Kc", "fifth"), "ten or a wild card. Ada"),
    ],
)
def test_the_reason_names_the_real_cause(action, situation, words):
    *dealt, street = situation
    assert words in said(action, facing_a_bet(*dealt, street=street))


ROUGH_EIGHT = ("razz", "5d 7d 8c", "Ac 6d 2c", "3c 9d 4s", "3d 9h Kd")  # first to act after the bring-in


def test_a_rough_start_is_folded_for_its_exposed_card_and_the_lower_ones_behind():
    assert said(Action.FOLD, position(*ROUGH_EIGHT)).startswith(
        "You have three low cards (8-7-5), but 8♣ makes it a rough low, and it is showing. "
        "Two better up cards (2♣ and 4♠) are still to act. Three low cards are not always enough"
    )


@pytest.mark.parametrize(("cost", "made"), [(0, False), (0, True), (1, True)])
def test_a_limp_that_is_close_or_was_made_is_given_the_rule(cost, made):
    choice, seen = position(*ROUGH_EIGHT)
    assessment = assess(choice, seen, effort=0.02)
    options = {option.answer.action: option for option in assessment.options}
    limp = replace(options[Action.CALL], cost=cost, error=0, grade=Grade.GOOD)
    assessment = Assessment((options[Action.FOLD], limp), assessment.claims, Thumb.WAIT, limp if made else None)
    reason = Advice(choice, seen, ("Me", "Ada", "Ben", "Cy"), assessment).reason
    assert reason.endswith("first in, the rule is to complete or fold.")


@pytest.mark.parametrize(
    ("hand", "passed", "words"),
    [
        ("6s Kd Qc 3h 9s Jc Ts", "6s 3h 9s", "That breaks up a straight, king high, but you may keep only four cards."),
        ("2s 2d Ah Kh 9h Jh 7c", "2s 2d 7c", "That breaks up a pair of twos, but what is left has the better chance."),
        ("2s 2d Ah Kh 9h Jh 7c", "9h Jh 7c", None),
    ],
)
def test_a_pass_that_breaks_up_a_made_hand_says_why(hand, passed, words):
    choice, seen = position("anaconda", hand, "5c 6d Kc Ks Jd 4c 4d", kind="select")
    prices = price(choice, seen, effort=0.02)
    answer = choice.checked([place for place in choice.places if seen.cards[place].code in passed.split()])
    claims, thumb = card_reasons(Spot(choice, seen), replace(prices, options=(replace(prices.best, answer=answer),)))
    assessment = Assessment((Priced(answer, 0, 0, Grade.GOOD, 0, 0),), claims, thumb)
    reason = Advice(choice, seen, ("Me", "Ada"), assessment).reason
    assert words in reason if words else "breaks up" not in reason


def test_a_high_hand_that_does_not_qualify_is_told_what_it_needs():
    situation = facing_a_bet("double-qualifier", "Ac Ad Kh Ks 9c Jd 3h", "5c 6d 7h 2s 8c 2d Qh")
    assert "kings, short of the three of a kind that high needs" in advise(*situation).reason


def test_a_bare_high_card_is_never_probably_ahead_with_cards_to_come():
    situation = facing_a_bet("seven-card-stud", "Ac Kd 3h 9s", "5c 6d 7h 2s", street="fourth")
    prices = price(*situation, effort=0.05)
    for action in (Action.RAISE, Action.CALL):
        claims, _ = Wagering(Spot(*situation), prices, action).reasons()
        assert not {claim.kind for claim in claims} & {Suggests.LIKELY_BEHIND, Suggests.LIKELY_AHEAD}


def test_a_hole_spade_is_told_which_cards_beat_it_and_that_it_plays_for_half():
    reason = said(Action.CALL, facing_a_bet("chicago", "Qs 2d 7h 9c Jd 3c 4h", "5c 6d Kh Ks 8c 2h Qh"))
    assert reason.startswith("You have Q♠ in the hole, and only A♠ can beat Q♠.")
    assert "to play for half of a pot" in reason


def test_a_call_with_a_draw_is_explained_by_its_price():
    situation = facing_a_bet("seven-card-stud", "Ah 9h 4h Jh 6s", "5c 6d Kd 7s 3c", street="fifth")
    assert "It costs" in said(Action.CALL, situation)


def test_a_made_low_is_measured_against_the_other_low():
    situation = facing_a_bet("eight-or-better", "8c 7d 6h 4s 2c Kd Jh", "5c 6d Ah 2s 3c 4d Qh")
    assert "probably" in (reason := advise(*situation).reason)
    assert "for high" not in reason


def test_each_mistake_is_named_by_its_kind():
    chasing = facing_a_bet("seven-card-stud", "2c 7d 9h 4s Jc 3d", "5c 6d Kh Ks Kc Ad", street="sixth")
    assert (leak(chasing, "call"), leak(chasing, "raise")) == (Leak.CHASED, Leak.WEAK_BET)
    assert leak(facing_a_bet(*LOCK), "fold") is Leak.FOLDED_TOO_SOON
    assert leak(facing_a_bet(*LOCK), "call") is Leak.MISSED_BET
    choice, seen = position(*SURE_LOW, kind="declare")
    assert [assess(choice, seen, way).leak for way in ("low", "both")] == [None, Leak.WRONG_WAY]


def test_a_discard_that_the_coach_never_thought_of_is_graded():
    choice, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", kind="select")
    aces = [place for place in choice.places if seen.cards[place].code[0] == "A"][:2]
    assert assess(choice, seen, aces).leak is Leak.WRONG_CARDS
    assert advise(choice, seen).text.startswith("Throw away 2♦ and 7♠. That leaves you three aces.")


def test_an_answer_that_was_not_on_offer_is_refused():
    with pytest.raises(IllegalAnswer):
        assess(*position(*SURE_LOW, kind="declare"), "sideways")


QUICK = ("eight-or-better", "wall-street", "anaconda-high-low")


@pytest.mark.parametrize(
    "slug",
    [pytest.param(slug, marks=() if slug in QUICK else pytest.mark.slow) for slug in sorted({*COVERING, *QUICK})],
)
def test_every_kind_of_choice_gets_two_or_three_sentences_with_no_percentage(slug, monkeypatch):
    monkeypatch.setattr("rulebook.engine.explain.coach.advice.EFFORT", 0.02)
    variant, rng, heard = variants()[slug], Random(1), {}

    class Listener(QuickBot):
        def answer(self, choice, seen):
            kind = choice.kind, getattr(choice, "offer", None), getattr(choice, "purpose", None)
            if kind not in heard or rng.random() < 0.03:
                heard[kind] = advice = advise(choice, seen)
                assert len(re.findall(r"\.(?: |$)", advice.reason)) in (2, 3), advice.text
                assert not re.search(r"%|hidden card|None\b(?! of)|  | ,", advice.text), advice.text
            return super().answer(choice, seen)

    run(variant, [Listener("a", folds=False)] * min(variant.players, 3), 4)
    assert heard


def test_a_choice_that_is_too_close_to_call_says_so_and_keeps_its_rule_of_thumb():
    choice, seen = facing_a_bet(*BEATEN)
    clear = assess(choice, seen)
    close = replace(clear, options=(clear.best, replace(clear.best, answer=choice.least)))
    assert Advice(choice, seen, ("Me", "Ada"), close).reason.endswith(
        ". No price is good enough when you cannot win; it is close, and you could also call."
    )


@pytest.mark.parametrize(("stakes", "move"), [(Stakes(1, 2, 5, 10), "complete"), (Stakes(1, 1, 1, 2), "raise")])
@pytest.mark.parametrize("best", [Action.CALL, Action.FOLD])
def test_the_rule_against_limping_names_the_bet_on_offer(stakes, move, best):
    choice, seen = position(*ROUGH_EIGHT, stakes=stakes)
    options = {option.answer.action: option for option in assess(choice, seen, effort=0.02).options}
    thumb = Thumb.LIMP if best is Action.CALL else Thumb.WAIT
    advice = Advice(choice, seen, ("Me", "Ada", "Ben", "Cy"), Assessment((options[best],), (), thumb, options["call"]))
    assert f"irst in, the rule is to {move} or fold" in advice.reason


@pytest.mark.parametrize(("hand", "grows"), [("Kc 8d Kd", False), ("2d 8d Jd", True)])
def test_only_a_draw_is_called_a_start_that_can_grow(hand, grows):
    situation = facing_a_bet("seven-card-stud", hand, "5c 6d Ah", "3c 9s 2c", street="third")
    prices = price(*situation, effort=0.02)
    behind = prices.showing._replace(share=0.3)
    _, thumb = Wagering(Spot(*situation), replace(prices, showing=behind), Action.CALL).reasons()
    assert thumb is (Thumb.CHEAP_LOOK if grows else None)


def test_a_board_with_three_low_cards_is_told_by_them_and_not_by_its_one_bad_card():
    text = advise(*facing_a_bet("razz", "Ac 2d 3h 4s 5c Kd", "7d 8d 4h Ts Ah 6c", street="sixth")).text
    assert ("three low cards showing (6-4-A)" in text, "bad card" in text) == (True, False)

"""Every drill of every variant deals, and its answers agree with what can be worked out from the cards shown."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.table.house_rule_switches import House
from rulebook.engine.table.stakes import Stakes
from tests import brute
from tests.games import sweep
from tests.own_files import mixtures
from tests.pages import as_form, wrong_answer
from trainer.drills.drills_for_each_game import SKILLS, drills_of, skills_of
from trainer.drills.link_tokens import Outdated, _code, read_ref
from trainer.drills.pick_skill_and_seed import NoQuestion, new_ref
from trainer.drills.toolkit.question_builder import Unsuitable

OTHER_RULES = House("suit", "off", "4", "five-cards", "deuce-to-seven", "face-value", "on", "shares")
SCALES = ("ace-to-five", "ace-to-six", "deuce-to-seven")


def dealt(slug, drill, count=30, level=2, skill="", house=None):
    rng, variant = Random(5), variants()[slug].under(house or House())
    return [new_ref(variant, drill, level, rng, skill).question for _ in range(count)]


def shown(question, faces=(True, False)):
    shared = [spot.seen.card.code for spot in question.view.centre if spot.shared]
    return {
        seat.index: [seen.card.code for seen in seat.cards if seen.card and seen.up in faces]
        + shared * (False in faces)
        for seat in question.view.seats
        if seat.live
    }


def best(scores, pick=max):
    scores = {seat: score for seat, score in scores.items() if score is not None}
    return tuple(str(seat) for seat, score in scores.items() if score == pick(scores.values()))


def with_wilds(cards, ranks):
    naturals = [card for card in cards if card[0] not in ranks]
    return naturals, len(cards) - len(naturals)


def scales_of(variant):
    return {str(low.scale_in(variant)) for share in variant.shares if (low := share.as_low())}


def check_prompt(ref):
    """No two choices or shares read alike, and a low names any scale that is not plain."""
    question = ref.question
    assert len({part.label for part in question.parts}) == len(question.parts)
    for part in question.parts:
        assert len(set(part.options.values())) == len(part.options), question.prompt
        assert part.many or part.kind == "chips" or len(part.right) == 1, question.prompt
    if ref.drill in ("hand", "low", "board") and " low" in question.prompt:
        named = [scale for scale in SCALES if scale in question.prompt]
        assert named or scales_of(ref.variant) == {"ace-to-five"}, question.prompt


def exercise(ref):
    question = ref.question
    assert read_ref(ref.variant, ref.drill, ref.token) == ref
    check_prompt(ref)
    for answer, right in ((question.right_answer, True), (wrong_answer(question), False)):
        assert question.is_right(question.read_answer(as_form(question, answer))) == right, question
        assert all(reason.text.endswith(".") for reason in question.explain(answer).reasons)
    return ref


@sweep("variant")
def test_every_skill_of_every_drill_deals_grades_and_explains(variant):
    rng, found = Random(1), {}
    for rules in (variant, variant.under(OTHER_RULES)):
        for drill in drills_of(rules):
            for skill in skills_of(rules, drill.name):
                ref = None
                if drill.name == "decide" and skill in found:  # a clear spot is slow to find, and mostly stays clear
                    with suppress(Unsuitable):
                        ref = replace(found[skill], variant=rules)
                found[skill] = ref or new_ref(rules, drill.name, rng.choice((1, 2, 3)), rng, skill.name)
                assert exercise(found[skill]).skill is skill


def test_the_drills_of_a_tables_own_mixtures_deal_or_say_that_they_cannot():
    rng, outcomes = Random(1), Counter()
    for _, variant in mixtures(60):
        for drill in drills_of(variant):
            try:
                outcomes[bool(exercise(new_ref(variant, drill.name, rng.choice((2, 3)), rng)))] += 1
            except NoQuestion:
                outcomes[False] += 1
    assert outcomes[True] > 50 * outcomes[False]


def test_drills_are_offered_where_the_variant_has_the_matter():
    def offering(drill):
        return {slug for slug, variant in variants().items() if skills_of(variant, drill)}

    everything = set(variants())
    assert (
        offering("winners") == offering("hand") == offering("bet") == offering("pot") == offering("deal") == everything
    )
    assert everything - offering("first") == {"b"}
    assert {"razz", "kentrel", "juneau", "kings"} <= offering("low")
    assert not offering("low") & {"seven-card-stud", "chicago", "choose-your-own"}
    assert {"kankakee", "chicago-taxi", "change-the-diaper"} <= offering("wild")
    assert not offering("wild") & {"kankakee-no-joker", "blind-cowboys"}
    assert {"baseball", "twister", "linoleum", "auction", "juneau", "guillotine"} <= offering("ruling")
    assert not offering("ruling") & {"razz", "woolworth"}


@pytest.mark.parametrize(("slug", "wild"), [("seven-card-stud", ""), ("baseball", "39"), ("night-baseball", "39")])
def test_high_winners_agree_with_brute_force_on_the_cards_shown(slug, wild):
    for question in dealt(slug, "winners", 25):
        scores = {seat: brute.high(*with_wilds(cards, wild)) for seat, cards in shown(question).items() if cards}
        assert question.right_answer == {"high": best(scores)}


def test_split_winners_and_qualifying_lows_agree_with_brute_force():
    for question in dealt("eight-or-better", "winners", level=3):
        lows = {seat: brute.eight_or_better(cards) for seat, cards in shown(question).items()}
        assert question.right_answer["low"] == best(lows, min)
    answers = []
    for question in dealt("eight-or-better", "low"):
        answers.append(tuple(str(seat) for seat, cards in shown(question).items() if brute.eight_or_better(cards)))
        assert question.right_answer == {"low": answers[-1]}
    assert {min(len(answer), 2) for answer in answers} == {0, 1, 2}


def test_the_best_low_follows_the_house_scale():
    for question in dealt("high-low-split", "low", house=OTHER_RULES):
        lows = {seat: brute.low(cards, 0, "deuce-to-seven") for seat, cards in shown(question).items()}
        assert question.right_answer == {"low": best(lows, min)}


def test_openers_agree_with_brute_force_and_no_hole_card_is_shown():
    for question in dealt("razz", "first", skill="opener"):
        assert shown(question, faces=[False]).keys() == shown(question).keys()
        assert not [seen for seat in question.view.seats for seen in seat.cards if seen.card and not seen.up]
        boards = {seat: brute.low(cards) for seat, cards in shown(question, faces=[True]).items()}
        assert question.right_answer == {"first": best(boards, min)[:1]}


def test_any_equally_good_five_is_right_and_no_other():
    several = 0
    for question in dealt("woolworth", "hand", 12, skill="best-five"):
        (cards,) = shown(question).values()
        fives = {five: brute.high(*with_wilds(five, "5T")) for five in combinations(cards, 5)}
        rights = [five for five in fives if question.is_right({"hand": five})]
        assert rights == [five for five in fives if fives[five] == max(fives.values())]
        several += len(rights) > 1
    assert several


def test_the_five_that_play_for_low_are_the_best_on_the_scale_that_the_prompt_names():
    asked = set()
    for variant in variants().values():
        if not scales_of(variant) - {"ace-to-five"} or variant.has_wilds:
            continue
        rng = Random(0)
        for _ in range(4 * (SKILLS["best-five"] in skills_of(variant, "hand"))):
            question = new_ref(variant, "hand", 2, rng, "best-five").question
            if " low" in question.prompt:
                (part,), (scale,) = question.parts, (scale for scale in SCALES if scale in question.prompt)
                best = brute.low(list(part.options), scale=scale)
                for five in combinations(part.options, 5):
                    assert part.accepts(five) == (brute.low(list(five), scale=scale) == best), (variant.slug, five)
                asked.add(variant.slug)
    assert "razzdeucey" in asked


def test_the_wild_rank_agrees_with_following_the_queens_on_the_table():
    for question in dealt("follow-the-queen", "wild"):
        boards = list(shown(question, faces=[True]).values())
        order = "".join(card[0] for street in zip(*boards, strict=True) for card in street)
        followers = re.findall("Q([^Q])", order)
        cancelled = order.endswith("Q") and len(boards[0]) == 4
        assert question.told(question.right_answer) == (
            brute.plural(followers[-1]) if followers and not cancelled else "Nothing"
        )


def test_baseball_rulings_follow_the_card_that_landed():
    expected = {"3": "match the pot or fold", "4": "extra card, face up"}
    for question in dealt("baseball", "ruling", skill="events"):
        assert expected.get(question.spotlight.code[0], "Nothing") in question.told(question.right_answer)


def test_wall_street_prices_follow_the_place_in_line():
    for question in dealt("wall-street", "ruling", skill="market-prices"):
        line = [spot.seen.card for spot in question.view.centre]
        assert (
            question.told(question.right_answer)
            == ["1 chip", "2 chips", "4 chips", "8 chips", "Nothing"][line.index(question.spotlight)]
        )
        assert not any("Costs" in spot.label or "Free" in spot.label for spot in question.view.centre)


def test_bets_agree_with_the_limits_and_the_action_shown():
    kinds = set()
    for question in dealt("razz", "bet", 60):
        small, big = map(int, re.findall(r"\d+", question.facts[0])[:2])
        wagers = [int(total) for total in re.findall(r"(?:bets|completes to|raises to) (\d+)", question.facts[-1])]
        step, told = (
            small if question.view.street in ("Third street", "Fourth street") else big,
            question.told(question.right_answer),
        )
        assert told == "Only call or fold" if len(wagers) == 4 else told.endswith(f" {max(wagers, default=0) + step}")
        kinds.add(told.split()[0])
    assert kinds == {"Put", "Make", "Bet", "Raise", "Only"}


@pytest.mark.parametrize(("small", "big"), [(1, 5), (2, 3), (5, 500)])
def test_spread_limit_bets_agree_with_the_action_shown(small, big):
    house, kinds = House(betting="spread", stakes=Stakes(1, 1, small, big)), set()
    for question in dealt("razz", "bet", 40, house=house):
        bets = [0, *map(int, re.findall(r"(?:in for|bets|raises to) (\d+)", question.facts[-1].replace(",", "")))]
        least = bets[-1] + (bets[-1] - bets[-2] if bets[1:] else small)
        told = question.told(question.right_answer)
        allowed = [] if len(bets) == 5 else sorted({least, bets[-1] + big})
        assert [int(total.replace(",", "")) for total in re.findall(r"\d[\d,]*", told)] == allowed
        kinds.add(told.split()[0])
    assert kinds >= {"Bet", "Raise", "Only"}


def test_a_bring_in_of_a_whole_small_bet_is_never_completed():
    questions = dealt("razz", "bet", 20, skill="completing", house=House(stakes=Stakes(1, 1, 1, 2)))
    assert {question.told(question.right_answer) for question in questions} == {"Put in 1", "Raise to 2"}


def test_side_pots_agree_with_paying_one_layer_of_chips_at_a_time():
    for question in dealt("seven-card-stud", "pot", skill="side-pots"):
        paid, hands = {seat.index: seat.paid for seat in question.view.seats}, shown(question)
        scores, won = {seat: brute.high(cards) for seat, cards in hands.items()}, Counter()
        for layer in range(1, max(paid.values()) + 1):
            players = [seat for seat in paid if paid[seat] >= layer]
            winners = best({seat: scores[seat] for seat in players})
            won.update({int(seat): len(players) / len(winners) for seat in winners})
        assert [int(chips) for chips in question.right_answer["chips"]] == pytest.approx(
            [won[seat] for seat in hands], abs=1
        )


def test_a_whole_hand_calls_each_deal_and_opener_and_ends_in_the_showdown():
    ref, fields = new_ref(variants()["seven-card-stud"], "deal", 1, Random(1)), []
    while ref:
        fields.append(ref.question.parts[0].field)
        ref = ref.following
    assert fields == ["deal", "first"] * 5 + ["high"]


def test_levels_run_from_two_plain_hands_to_a_full_table_of_close_ones():
    easy, hard = (dealt("seven-card-stud", "winners", 40, level) for level in (1, 3))
    assert ({len(shown(q)) for q in easy}, min(len(shown(q)) for q in hard) >= 5) == ({2}, True)

    def same_kind(questions):
        return sum(len({kind for kind, _ in sorted(map(brute.high, shown(q).values()))[-2:]}) == 1 for q in questions)

    assert same_kind(easy) <= 4 < 15 <= same_kind(hard)


def test_a_ticket_is_outdated_by_a_change_that_alters_its_question():
    refs = [new_ref(variants()["lowball"], "low", 3, Random(seed), "best-low") for seed in range(20)]
    other, outdated = variants()["lowball"].under(OTHER_RULES), 0
    for ref in refs:
        try:
            again = read_ref(other, "low", ref.token).question
            assert (again.view.seats, again.right_answer) == (ref.question.view.seats, ref.question.right_answer)
        except Outdated:
            outdated += 1
    assert outdated


def test_skills_have_different_codes_in_a_ticket():
    assert len({_code(skill) for skill in SKILLS.values()}) == len(SKILLS)


def test_the_dealer_calls_a_shared_card_when_the_deck_cannot_go_round():
    rng, shared = Random(1), 0
    for _ in range(25):
        ref = new_ref(variants()["cowboys"], "deal", 3, rng)
        while ref:
            question, ref = ref.question, ref.following
            if question.parts[0].field == "deal":
                held = [len(seat.cards) for seat in question.view.seats if seat.live]
                short = 0 < 52 - sum(held) - len(question.view.centre) < len(held)
                assert ("shared" in question.told(question.right_answer)) == short
                shared += short
    assert shared


@pytest.mark.parametrize(("slug", "effect"), [("chase-the-queen", "Nothing"), ("follow-the-queen", "cancels")])
def test_a_last_queen_is_not_said_to_wait_for_another_card(slug, effect):
    def is_last(question):
        boards = shown(question, faces=[True])
        return all(len(boards[seat]) == 4 for seat in (boards if effect == "cancels" else [question.focus]))

    last = [q for q in dealt(slug, "ruling", 500) if q.spotlight.code[0] == "Q" and is_last(q)]
    if effect == "cancels":
        assert all("Nothing" in q.told(q.right_answer) for q in last if "Nothing is wild." in q.view.notes)
        last = [q for q in last if "Nothing is wild." not in q.view.notes]
    assert last
    assert all(effect in question.told(question.right_answer) for question in last)


def test_play_is_not_said_to_go_on_after_a_rollers_last_card():
    for question in dealt("blind-cowboys", "ruling", 200, skill="events"):
        if "Nothing" in question.told(question.right_answer):
            assert not all(seen.up for seen in question.view.seats[question.focus].cards)

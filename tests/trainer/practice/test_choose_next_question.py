"""Simulated learners, answering real deals."""

import re
from datetime import datetime, timedelta
from math import exp
from random import Random

import pytest

from rulebook.engine.table.house_rule_switches import STANDARD
from tests.pages import practise
from trainer.models.attempts import Attempt
from trainer.practice.choose_next_question import choose
from trainer.practice.chosen_options import Scope
from trainer.progress.running_totals import Tally

FIRST_GAMES = {"seven-card-stud", "razz", "eight-or-better"}


def difficulty(ref):
    """From what is on the table, and not from the level that the trainer meant."""
    question = ref.question
    hands = sum(seat.live for seat in question.view.seats)
    return 0.25 * hands + 0.6 * (len(question.parts) - 1) + 0.8 * ref.skill.trap + 0.7 * ref.variant.has_wilds


def of_ability(ability):
    return lambda ref: 1 / (1 + exp(difficulty(ref) - ability))


def practised(tally, chance, count, rng, scope=Scope()):  # noqa: B008 (it is immutable)
    """Thirty questions a day. Gives each ticket, with whether it was answered rightly."""
    results = []
    for _ in range(count):
        ref = choose(scope, tally, STANDARD, rng)
        right, day = rng.random() < chance(ref), datetime(2027, 1, 1) + timedelta(days=tally.answers // 30)
        tally.add(
            Attempt(variant=ref.variant.slug, skill=ref.skill.name, level=ref.level, right=right, answered_at=day)
        )
        results.append((ref, right))
    return results


def mean(values):
    values = list(values)
    return sum(values) / len(values)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scope", [Scope(), Scope(("eight-or-better",), ("winners",))], ids=["mixed", "one drill"])
@pytest.mark.slow
def test_learners_of_three_abilities_each_settle_between_70_and_90_percent_right(scope, seed):
    levels, head_start = [], 0.7 if scope.games else 0  # every question of that drill is a split pot
    for ability in (1.9, 2.8, 3.7):
        settled = practised(Tally(), of_ability(ability + head_start), 260, Random(seed), scope)[60:]
        assert 0.7 <= mean(right for _, right in settled) <= 0.9, ability
        levels.append(mean(ref.level for ref, _ in settled))
    assert levels == sorted(levels)
    assert levels[2] - levels[0] > 1


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("weak", ["bring-in", "top-down", "high-hands"])
@pytest.mark.slow
def test_a_weak_skill_comes_up_more_often_until_it_improves_and_then_less(weak, seed):
    rng, able = Random(seed), of_ability(3)

    def who_gets_it(chance):
        return lambda ref: chance if ref.skill.name == weak else able(ref)

    def share(results):
        return mean(ref.skill.name == weak for ref, _ in results)

    usual, learner = share(practised(Tally(), who_gets_it(0.95), 250, rng)[100:]), Tally()
    practised(learner, who_gets_it(0.3), 100, rng)
    practised(learner, who_gets_it(0.3), 3, rng, Scope(skill=weak))  # a rare skill may not have come up yet
    while_weak = practised(learner, who_gets_it(0.3), 150, rng)
    once_improved = practised(learner, who_gets_it(0.95), 200, rng)[50:]
    assert share(while_weak) > 1.5 * max(usual, share(once_improved))
    assert 0.7 <= mean(right for _, right in while_weak) <= 0.9


def test_a_miss_on_one_bad_skill_among_good_ones_lowers_the_level_half_as_much():
    def fall(others_right):
        tally, day = Tally(), datetime(2027, 1, 1)
        for skill, right in [("wheel", False)] * 2 + [("opener", each) for each in others_right]:
            tally.add(Attempt(variant="razz", skill=skill, right=right, answered_at=day))
        tally.level_steps = 25
        tally.add(Attempt(variant="razz", skill="wheel", right=False, answered_at=day))
        return 25 - tally.level_steps

    assert (fall([True] * 10), fall([True, False] * 5)) == (2, 4)


@pytest.mark.parametrize("chance", [0.3, 1])
def test_a_new_learner_gets_stud_razz_and_eight_or_better_and_no_pots_to_cut(chance):
    refs = [ref for ref, _ in practised(Tally(), lambda _: chance, 50, Random(1))]
    assert {ref.variant.slug for ref in refs} <= FIRST_GAMES
    assert ("pot" in {ref.drill for ref in refs}, refs[0].level) == (False, 1)


def test_an_expert_reaches_a_full_table_in_the_first_set_and_other_games_later():
    refs = [ref for ref, _ in practised(Tally(), lambda _: 1, 120, Random(1))]
    assert [ref.level for ref in refs[:10]] == [1, 1, 1, 2, 2, 2, 2, 2, 3, 3]
    assert {ref.variant.slug for ref in refs[:50]} == FIRST_GAMES
    assert len({ref.variant.slug for ref in refs[50:]}) > 10


def test_a_game_that_has_been_taken_up_joins_the_mix():
    tally, rng = Tally(), Random(1)
    practised(tally, lambda _: 1, 5, rng, Scope(("chicago",)))
    assert {t.variant.slug for t, _ in practised(tally, lambda _: 1, 40, rng)} == FIRST_GAMES | {"chicago"}


@pytest.mark.django_db
@pytest.mark.parametrize(("query", "levels"), [("", [1, 1, 1, 2, 2, 1]), ("level=2", [2] * 6)])
def test_on_the_site_the_level_follows_the_learner_unless_they_fix_it(client, query, levels):
    practise(client, f"/train/next/?{query}", [True, True, True, True, False, True])
    assert list(Attempt.objects.order_by("id").values_list("level", flat=True)) == levels


@pytest.mark.parametrize("seed", range(4))
def test_a_first_set_asks_nothing_that_has_not_been_shown(seed):
    taught = practised(Tally(), lambda _: 1, 10, Random(seed), Scope(("follow-the-queen",)))
    assert {ref.drill for ref, _ in taught}.isdisjoint({"pot", "bet"})
    untaught = [ref for ref, _ in practised(Tally(), lambda _: 1, 10, Random(seed))]
    assert {ref.variant.slug for ref in untaught[:5]} == {"seven-card-stud"}
    assert {ref.drill for ref in untaught} <= {"winners", "hand", "low"}


@pytest.mark.django_db
def test_a_new_games_rule_stands_above_the_table_and_stays_there_for_the_verdict(client):
    rule, places = "the lowest hand takes the whole pot", []
    for _ in range(6):
        asked = client.get("/train/razz/winners/?level=1", follow=True)
        form = {"low": "0"} | dict(re.findall(r'name="(introduced)" value="(\w+)"', asked.text))
        marked = client.post(asked.redirect_chain[-1][0], form)
        places.append(
            [rule in page.text.partition('class="table ')[0].partition('id="prompt"')[2] for page in (asked, marked)]
        )
    assert places == [[True, True]] * 5 + [[False, False]]

from collections import Counter
from random import Random

import pytest

from rulebook.engine import variants
from tests.trainer.drills import own_trap_checks  # noqa: F401 (it adds its checks)
from tests.trainer.drills.trap_checks import CHECKS, STUD, Deal
from trainer.drills.drills_for_each_game import SKILLS
from trainer.drills.pick_skill_and_seed import new_ref


@pytest.fixture(scope="module", params=CHECKS)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def deals(name):
    """Gives a trap's first so many questions at a level. Its tests run together, and share them."""
    slug, drill, _, _ = CHECKS[name]
    levels = {level: (Random(name), []) for level in (1, 3)}

    def first(level, count):
        rng, refs = levels[level]
        refs += [new_ref(variants()[slug], drill, level, rng, name) for _ in range(count - len(refs))]
        assert {ref.skill.name for ref in refs} == {name}
        return [ref.question for ref in refs[:count]]

    return first


def test_there_are_at_least_thirty_traps_and_each_is_checked_here():
    assert set(CHECKS) == {name for name, skill in SKILLS.items() if skill.trap}
    assert len(CHECKS) >= 30


def test_the_deals_hold_the_trap_and_its_typical_mistake_is_explained(name, deals):
    _, _, aimed, check = CHECKS[name]
    sprung = [(q, check(Deal(q))) for q in deals(1, 24) + deals(3, 12) if not q.near_miss]
    assert sum(not lure for _, lure in sprung) <= 2  # a bystander's cards can hide the trap from its check
    sprung = [(question, lure) for question, lure in sprung if lure]
    assert len(sprung) >= 9
    explained = 0
    for question, lure in sprung:
        answer = question.right_answer | lure
        assert not question.is_right(answer)
        text = " ".join([*(reason.text for reason in question.explain(answer).reasons), question.lesson])
        explained += all(any(phrase in text for phrase in choice.split("|")) for choice in aimed)
    assert explained == len(sprung)


@pytest.mark.parametrize("level", [1, 3])
@pytest.mark.slow
def test_the_answer_cannot_be_guessed_from_the_skill_and_level(deals, level):
    """The best fixed guess, such as "Seat 1" or "they tie", does little better than a coin, even between two hands."""
    answers = Counter(question.told(question.right_answer) for question in deals(level, 120))
    assert answers.most_common(1)[0][1] / 120 <= 0.68


def test_near_misses_are_mixed_in_wherever_the_lure_can_be_right(name, deals):
    if name in ("bring-in-ace", "razz-ace", "hole-ace", "wrong-way"):
        assert not any(question.near_miss for question in deals(1, 40))
    else:
        assert 8 <= sum(bool(CHECKS[name][3](Deal(question))) for question in deals(1, 40)) <= 34


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize(("slug", "drill"), [STUD, ("razz", "first"), ("razz", "low")])
def test_no_seat_is_favoured(slug, drill, level):
    rng, actual, expected = Random(level), Counter(), Counter()
    for _ in range(400):
        question = new_ref(variants()[slug], drill, level, rng).question
        part = question.parts[0]
        actual.update(part.right)
        expected.update(dict.fromkeys(part.options, len(part.right) / len(part.options)))
    assert all(abs(actual[seat] - due) < 4 * due**0.5 for seat, due in expected.items())

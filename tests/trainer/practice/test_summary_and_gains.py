"""What a summary says has improved is true of the answers."""

from datetime import timedelta

import pytest

from tests.pages import practise
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner
from trainer.progress.running_totals import tally_of

pytestmark = pytest.mark.django_db

FIVE = "/train/razz/first/?skill=bring-in&level=1&length=5"


def gains(client, url):
    return client.get(url).context["summary"].gains


def test_a_first_set_tells_of_the_level_and_of_new_skills(client):
    _, end = practise(client, "/train/next/?skill=high-hands&length=5", [True] * 5)
    assert gains(client, end) == [
        "You climbed from level 1 to level 2.",
        "You got “Comparing high hands” right for the first time.",
    ]


def test_a_better_set_says_what_was_better_and_a_worse_one_claims_nothing(client):
    practise(client, FIVE, [True, True, False, True, False])
    _, better = practise(client, FIVE, [True] * 5)
    _, worse = practise(client, FIVE, [True, True, True, True, False])
    assert gains(client, better) == [
        "You missed “Finding the bring-in” last time, and were right with new cards.",
        "You got 5 right, up from 3 in your previous 5 answers.",
    ]
    assert gains(client, worse) == []


@pytest.mark.parametrize(
    ("target", "told"),
    [(2, ["“Who acts first?” took you 3.0 s, down from 4.0 s for the same kind of question."]), (9, [])],
)
def test_pace_is_compared_only_between_questions_of_one_kind(client, target, told):
    practise(client, FIVE, [True] * 5)
    Attempt.objects.update(milliseconds=4000, target=2)
    _, end = practise(client, FIVE, [True] * 5)
    Attempt.objects.filter(milliseconds=None).update(milliseconds=3000, target=target)
    assert gains(client, end) == told


def test_the_running_tally_is_what_the_stored_attempts_add_up_to(client, clock):
    client.cookies["clock"] = "-300"
    for day in range(4):
        practise(client, "/train/next/", [True, True, bool(day % 2), True, False])
        practise(client, "/train/next/?mode=review", [True, True])
        clock.now += timedelta(hours=17)
    kept = Learner.objects.get().tally
    Learner.objects.update(tally=None)
    tally_of(Learner.objects.get())
    assert Learner.objects.get().tally == kept

"""A miss outlives its game and its dealing."""

import json
from dataclasses import replace
from importlib import import_module
from itertools import combinations
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.utils import timezone

from rulebook.engine import variants
from rulebook.library.models import Device, Visitor
from rulebook.library.visitors import hashed
from tests.own_files import DR_PEPPER
from tests.pages import answer, deal, question_at, verdict, words, wrong_answer
from trainer.drills.drills_for_each_game import SKILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner
from trainer.progress import stored_miss
from trainer.progress.save_answer import attempt_at

FIXTURES = Path(__file__).parents[2] / "fixtures"
MIGRATION = import_module("trainer.migrations.0010_one_form_of_miss")
REPLAY = "/train/next/?mode=review"


def refs():
    """Each skill of each drill, in a few of the games that have it."""
    rng = Random(1)
    for skill in SKILLS.values():
        for drill in skill.drills:
            games = [variant for variant in variants().values() if skill in skills_of(variant, drill)]
            for variant in rng.sample(games, min(len(games), 3)):
                yield new_ref(variant, drill, rng.choice((2, 3)), rng, skill.name)


def learner_with(client, attempts):
    """Under tokens that no dealing gives."""
    client.cookies["learner"] = "a" * 32
    learner = Learner.objects.create(visitor=Visitor.objects.create())
    Device.objects.create(key=hashed("a" * 32), visitor=learner.visitor)
    for number, attempt in enumerate(attempts):
        learner.attempts.create(token=f"gone{number}", **attempt | {"answered_at": timezone.now()})
    MIGRATION.give_replays(apps, SimpleNamespace(connection=connection))


@pytest.mark.slow
def test_every_kind_of_question_comes_back_from_json_the_same():
    for ref in refs():
        question = ref.question
        kept = json.loads(json.dumps(attempt_at(ref, wrong_answer(question)).question, sort_keys=True))
        again = stored_miss.read_miss(Attempt(question=kept, answer={})).question
        assert replace(again, parts=question.parts, explain=question.explain) == question
        told, retold = (each.explain(question.right_answer) for each in (question, again))
        assert replace(told, reasons=list(told.reasons), hands=list(told.hands)) == replace(
            retold, hands=list(retold.hands)
        )
        for part, twin in zip(question.parts, again.parts, strict=True):
            assert replace(twin, also_right=part.also_right) == part
            assert list(twin.options) == list(part.options)
            for given in combinations(part.options, len(part.right)):
                assert twin.accepts(given) == part.accepts(given)


@pytest.mark.django_db
def test_a_side_pot_miss_is_asked_and_marked_again_after_its_game_has_gone(client, own_variants, tmp_path):
    book = own_variants(ours=DR_PEPPER).variants
    url = deal(client, "/train/ours/pot/?skill=side-pots&level=3")
    question = question_at(url, book)
    client.post(url, {"chips": ["1"] * len(question.parts[0].options)})
    before = words(client.get(deal(client, REPLAY)))
    (tmp_path / "variants" / "ours.md").unlink()
    own_variants()
    again = deal(client, REPLAY)
    page = client.get(again)
    assert (client.get(url).status_code, page.text.count("data-all-in") > 0) == (404, True)
    assert words(page).partition("Check")[0] == before.partition("Check")[0]
    right = client.post(again, question.right_answer)
    assert (verdict(right), verdict(client.post(again, {"chips": ["2"] * len(question.parts[0].options)}))) == (
        "right",
        "wrong",
    )
    assert (Attempt.objects.count(), Attempt.objects.waiting().count()) == (1, 0)


@pytest.mark.django_db
def test_a_miss_that_now_deals_with_other_chips_is_replayed_as_it_was(client):
    answer(client, deal(client, "/train/razz/bet/"), right=False)
    miss = Attempt.objects.get()
    miss.question["replay"]["question"]["view"]["pot"] = 987
    miss.save()
    assert "987" in words(client.get(deal(client, REPLAY)))


@pytest.mark.django_db
def test_misses_kept_by_this_format_can_always_be_answered_again(client):
    misses = json.loads((FIXTURES / "stored-misses.json").read_text(encoding="utf-8"))
    learner_with(client, [miss["attempt"] for miss in misses])
    for miss in reversed(misses):
        url = deal(client, REPLAY)
        assert verdict(client.post(url, miss["attempt"]["answer"])) == "wrong"
        assert verdict(client.post(url, miss["right"])) == "right"
    assert not Attempt.objects.waiting()


@pytest.mark.django_db
def test_each_miss_of_format_1_shows_its_cards_and_both_answers(client):
    attempts = json.loads((FIXTURES / "format-1.json").read_text(encoding="utf-8"))["export"]["attempts"]
    misses = [attempt | {"right": False} for attempt in attempts]
    learner_with(client, misses)
    for miss in reversed(misses):
        page = client.get(url := deal(client, REPLAY))
        held = " ".join(f"{seat['down']} {seat['up']}" for seat in miss["question"]["seats"]).replace("??", "").split()
        assert [code for code in held if f'data-card="{code}"' not in page.text] == []
        said = f"You said {miss['answer_text']} The answer {miss['question']['right_answer']}"
        assert said.replace(" ", "") in words(page).replace(" ", "")
        client.post(url)
    assert not Attempt.objects.waiting()


@pytest.mark.django_db
def test_a_miss_with_nothing_kept_is_still_shown_and_only_to_its_owner(client):
    learner_with(client, [{"variant": "long-gone", "drill": "first", "question": {}, "answer": {}, "right": False}])
    url = deal(client, REPLAY)
    assert ("long-gone" in words(client.get(url)), Client().get(url).status_code) == (True, 404)

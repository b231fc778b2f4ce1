"""A question's link outlives any change of wording, and never opens another hand."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from rulebook.engine import variants
from trainer.drills.link_tokens import Outdated, read_ref
from trainer.drills.pick_skill_and_seed import new_ref

FIXTURES = Path(__file__).parents[2] / "fixtures"


def links(format_number):
    """As that release made them, each with the cards and the answer that it gave."""
    return map(json.loads, (FIXTURES / f"format-{format_number}-questions.jsonl").read_text("utf-8").splitlines())


def opened(slug, drill, token):
    ref = read_ref(variants()[slug], drill, token)
    dealt = " / ".join(f"{seat['down']} {seat['up']}".strip() for seat in ref.question.snapshot()["seats"])
    return ref.token, dealt, [list(part.right) for part in ref.question.parts]


def test_a_link_of_format_2_to_each_skill_gives_the_same_cards_and_answer():
    """If this fails after a question is reworded, give its old words in old_links.py."""
    for slug, drill, skill, token, cards, right in links(2):
        assert opened(slug, drill, token) == (token, cards, right), skill


def test_a_link_of_format_1_gives_its_own_hand_or_has_expired():
    outcomes = Counter()
    for slug, drill, skill, token, cards, right in links(1):
        try:
            assert opened(slug, drill, token) == (token, cards, right), skill
            outcomes["opens"] += 1
        except Outdated:
            outcomes["expired"] += 1
    assert min(outcomes["opens"], outcomes["expired"]) >= 20


@pytest.mark.parametrize("drill", ["winners", "hand", "bet", "ruling"])
def test_a_token_follows_the_cards_and_the_answer_and_not_the_words(drill):
    ref = new_ref(variants()["baseball"], drill, 1, Random(0))
    token, question = ref.token, ref.question
    (part,) = question.parts
    reworded = replace(part, options=dict.fromkeys(part.options, "Other"), label="Other")
    view = replace(question.view, notes=("Other.",), street="Other")
    ref.question = replace(question, prompt="Other?", facts=("Other.",), view=view, parts=(reworded,))
    assert ref.token == token
    for change in ({"parts": (replace(part, right=()),)}, {"view": replace(view, seats=view.seats[1:])}):
        ref.question = replace(question, **change)
        assert ref.token != token

"""A question's link outlives any change of wording."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from rulebook.engine import variants
from trainer.drills.link_tokens import read_ref
from trainer.drills.pick_skill_and_seed import new_ref

KEPT = (Path(__file__).parents[2] / "fixtures" / "format-2-questions.jsonl").read_text(encoding="utf-8").splitlines()


def test_a_link_of_format_2_to_each_skill_gives_the_same_cards_and_answer():
    for slug, drill, skill, token, cards, right in map(json.loads, KEPT):
        ref = read_ref(variants()[slug], drill, token)
        seats = ref.question.snapshot()["seats"]
        dealt = " / ".join(f"{seat['down']} {seat['up']}".strip() for seat in seats)
        assert (ref.token, dealt, [list(part.right) for part in ref.question.parts]) == (token, cards, right), skill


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

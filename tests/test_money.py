"""At a table that plays for money, nothing generated is a bare count of chips."""

import re
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.outline.rules_in_order import outline, rules_by_key
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.players.quick_bot import QuickBot
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.rules.house_rules_from_link import read_house
from rulebook.engine.running.runner import run
from tests.positions import advise
from trainer.drills.drills_for_each_game import DRILLS, skills_of
from trainer.drills.pick_skill_and_seed import new_ref

# Every amount has a euro sign, and every game's matching of the pot has a cap.
CAPS = {each.name: "20" for game in variants().values() for each in amounts_of(game) if each.value == "none"}
HOUSES = {
    betting: read_house({"chip": "€0.25", "stakes": "1,1,3,6", "betting": betting} | CAPS, variants())
    for betting in ("fixed", "spread")
}
NOT_CHIPS = re.compile(
    r"""€[\d,]+(\.\d\d)? | Seat\ \d | \d+[♣♦♥♠%] | [\dAKQJ]+(-[\dAKQJ]+)+ | so\ far:\ \d+ | \d+(st|nd|rd|th)\b
    | \w+\ beats\ \w+ | Seats\ \d\ to\ \d
    | [\d,]+\ (outs?|unseen|cards|points?|pips?|redeals|dots|times|sample|deals|ways|of\ the|or\ lower)\b
    | above\ 8 | \d+(\ \+\ \d+)+ | \bscore\ \d.* | start\ at\ 0""",
    re.VERBOSE,
)


def bare(texts):
    sentences = {sentence for text in texts for sentence in text.split(". ")}
    return sorted({text for text in sentences if re.search(r"\d", NOT_CHIPS.sub("", text))})


class Listening(QuickBot):
    """Notes what it is asked and, once for each kind of choice, what the coach says."""

    def __init__(self, seat, heard, coached):
        super().__init__(str(seat), folds=False)
        self.heard, self.coached = heard, coached

    def answer(self, choice, seen):
        self.heard.append(choice.prompt.replace("from 0 ", "from "))
        if (
            kind := (choice.kind, getattr(choice, "offer", None), bool(getattr(choice, "to_call", 0)))
        ) not in self.coached:
            self.coached.add(kind)
            self.heard.append(advise(choice, seen).text)
        return super().answer(choice, seen)


@pytest.mark.parametrize("betting", HOUSES)
def test_rules_cards_hands_and_the_coach_speak_in_money(betting):
    said, coached = [], set()
    for game in variants().values():
        variant = game.under(HOUSES[betting])
        said += [
            spoken_summary(variant),
            *(each for item in outline(variant) for each in item.rulings),
            *(rule.text for rule in rules_by_key(variant).values()),
        ]
        said += [effect for listener in variant.listeners for effect in listener.effects(variant.money)]
        hand = run(variant, [Listening(seat, said, coached) for seat in range(min(4, variant.players))], len(betting))
        for frame in frames(hand):
            said += [frame.text, *(spot.label for spot in frame.view.centre)]
    assert not (left := bare(said)), "\n".join(left)


@pytest.mark.parametrize("drill", DRILLS)
def test_every_drill_speaks_in_money(drill):
    said, asked = [], {}
    for place, game in enumerate(variants().values()):
        variant = game.under(HOUSES[("fixed", "spread")[place % 2]])
        for skill in skills_of(variant, drill):
            asked[skill] = asked.get(skill, 0) + 1
            if asked[skill] > 2 and (skill.trap or drill not in ("ruling", "deal") or not amounts_of(variant)):
                continue
            question = new_ref(variant, drill, 2, Random(place), skill.name).question
            told = question.explain(question.right_answer)
            said += [question.prompt, question.story, *question.facts, *(reason.text for reason in told.reasons)]
            said += [label for part in question.parts for label in part.options.values() if drill != "outs"]
            said += [question.told(question.right_answer)] if drill == "pot" else []
            assert question.view.money == variant.money
    assert not (left := bare(said)), "\n".join(left)


@pytest.mark.parametrize("text", ["Pay 1 to push it", "It is 10 to call", "up to the cap of 20", "Bet 5"])
def test_a_bare_count_is_noticed(text):
    assert bare([text]) == [text]

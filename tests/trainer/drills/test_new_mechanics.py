"""A new wild, trigger or step is a class and a line in the registry. The rest of the site assumes nothing of it."""

from random import Random

import pytest

from rulebook.engine import parse_cards, variants
from rulebook.engine.loading.unplayable_rules import faults_in
from rulebook.engine.rules.mechanics.hooks_and_traits import Step, Trigger
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.wilds.what_is_wild import Wild
from rulebook.engine.table.events import Noted
from tests.own_files import child
from tests.pages import words
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.pick_skill_and_seed import new_ref


class BlackSevens(Wild):
    def cards(self, table, seat):
        return frozenset(parse_cards("7c 7s"))

    def brief(self):
        return "the black sevens"

    def describe(self, variant):
        return "The black sevens are wild."


class Toast(Trigger):
    def effects(self, money):
        return ("The player proposes a toast",)

    def on_landing(self, game, seat, card, up):
        if up and card.code[0] == "A":
            self.announce(game, seat, card)

    def heading(self):
        return "An up ace"

    def describe(self, variant):
        return "Whoever gets an up ace proposes a toast."


class Knock(Step):
    def run(self, game):
        game.emit(Noted(game.rule, "The dealer knocks."))

    def describe(self, variant, street):
        return "Knock on the table."


RULES = """wild.black-sevens = {}
trigger.toast = {}
street.sixth = { steps = ["knock", { kind = "deal", up = 1 }, { kind = "bet", limit = "big" }] }"""
SENTENCES = ("The black sevens are wild.", "proposes a toast.", "nock on the table.")


@pytest.fixture
def ours(monkeypatch, own_variants):
    for group, word, kind in (
        ("wild", "black sevens", BlackSevens),
        ("trigger", "toast", Toast),
        ("step", "knock", Knock),
    ):
        monkeypatch.setitem(KINDS[group], word, kind)
    return own_variants(ours=child(RULES)).variants["ours"]


@pytest.mark.parametrize("url", ["/variants/ours/", "/variants/ours/card/", "/compare/?game=ours&with=razz"])
def test_the_page_the_card_and_the_comparison_tell_of_them(client, ours, url):
    text = words(client.get(url))
    assert (faults_in(ours), [sentence for sentence in SENTENCES if sentence not in text]) == ([], [])


def test_the_judge_rules_by_the_new_wild(client, ours):
    """The wild has not promised to ignore faces, so the judge needs to know which cards are down."""
    unmarked = client.get("/judge.json", {"variant": "ours", "hand": ["Kc Kd 7h 7d 2c 3d 9s", "7s Ac Ad 4h 5d Jc Qs"]})
    assert "which cards are down" in unmarked.json()["error"]
    hands = ["(Kc Kd) 7h 7d 2c 3d (9s)", "(7s Ac) Ad 4h 5d Jc (Qs)"]
    reply = client.get("/judge.json", {"variant": "ours", "hand": hands}).json()
    assert (reply["winners"], [seat["high"]["ranks"] for seat in reply["seats"]]) == ({"high": [1]}, ["KK779", "AAAQJ"])


def test_the_drills_ask_about_them(ours):
    rng = Random(1)
    wilds = [new_ref(ours, "wild", 2, rng).question.right_answer["wild"] for _ in range(20)]
    assert {code for codes in wilds for code in codes} == {"7c", "7s"}
    for question in (new_ref(ours, "ruling", 2, rng).question for _ in range(10)):
        assert ("toast" in question.told(question.right_answer)) == (question.spotlight.code[0] == "A")


def test_mechanics_that_promise_nothing_get_no_stacked_deals(ours):
    assert any(skill.trap for skill in skills_of(variants()["home-stud"], "winners"))
    assert not any(skill.trap for skill in skills_of(ours, "winners"))

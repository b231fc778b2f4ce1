"""A street can list its steps in any order."""

import pytest

from rulebook.engine import play, variants
from rulebook.engine.errors import InputError
from rulebook.engine.explain.deal_picture import picture
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.loading.unplayable_rules import faults_in
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.table.events import Dealt, Discarded, Opened
from tests.own_files import built, child
from tests.stacking import stacked

BET_THEN_DISCARD = """street.third = { steps = [
  { kind = "deal", down = 3, up = 1 }, { kind = "bet", limit = "small" }, "discard", { kind = "bet", limit = "big" },
] }"""


def test_steps_run_in_the_order_listed():
    hand = stacked(built(child(BET_THEN_DISCARD)), "", "")
    kinds = [type(event) for event in hand.events((Dealt, Opened, Discarded))]
    assert kinds[:13] == [Dealt] * 8 + [Opened, Discarded, Discarded, Opened, Dealt]
    assert (hand.limits, len(hand.table.seats[0].cards)) == ("sBsBBB", 7)


def test_listed_steps_are_described_drawn_and_written_out():
    variant = built(child(BET_THEN_DISCARD))
    assert "5 chips at a time. Each player throws away one down card of their choice. Bet 10 chips" in (
        rules_by_key(variant)["street-third"].text
    )
    assert [(column.cards, column.actions, column.bet) for column in picture(variant)[:2]] == [
        (["down", "down", "down", "up"], [], "small"),
        ([], ["drop 1"], "big"),
    ]
    assert built(written(variant)).spec == variant.spec


def test_the_short_keys_are_a_way_to_write_steps():
    long = 'street.third.steps = [{ kind = "deal", down = 4 }, "discard", "expose", { kind = "bet", limit = "small" }]'
    assert play(built(child(long)), 4, 3).events == play(variants()["boston"], 4, 3).events


def test_a_table_can_set_the_fee_of_a_listed_step():
    variant = built(child('street.seventh = { steps = [{ kind = "deal", down = 1, flip_fee = 1 }] }'))
    hand = stacked(variant, "", "", house={"amounts": (("ours.seventh-flip-fee", "6"),)}, accepts={0: [True]})
    assert hand.fees == [(0, 6)]


@pytest.mark.parametrize(
    ("steps", "told"),
    [
        ('["discrad"]', "Did you mean “discard”"),
        ('[{ kind = "bet" }]', "limit: this key is required"),
        ("[{}]", "a kind"),
    ],
)
def test_a_faulty_step_is_named(steps, told):
    with pytest.raises(InputError, match=rf"street\.third\.steps: .*{told}"):
        built(child(f"street.third = {{ steps = {steps} }}"))


def test_steps_and_short_keys_cannot_be_mixed():
    assert "both steps and short keys" in faults_in(built(child('street.sixth = { up = 1, steps = ["expose"] }')))[0]

from typing import Annotated, Literal

import pytest

from rulebook.builder.checks_before_saving import read
from rulebook.builder.form.game_form import GameForm
from rulebook.builder.new_version_or_copy import form_starting_from
from rulebook.engine import variants
from rulebook.engine.loading.writing_variant_files import file_with, keys_of
from rulebook.engine.rules.mechanics.key_types import Fee, Ranks, key
from rulebook.engine.rules.mechanics.kinds import KINDS
from tests.builder.building import Form


def test_every_book_game_can_be_saved_and_passes_through_the_form_unchanged():
    for slug, game in variants().items():
        sheet = form_starting_from(game)
        assert (slug, sheet.unfinished(), read(sheet.source).faults) == (slug, {}, ())
        assert sheet.source.splitlines()[3:] == [f'extends = "{slug}"', "+++"]


@pytest.mark.parametrize(
    "slug", ["heinz-57", "football-points", "linoleum", "black-mariah", "one-eyed-jacks", "anaconda", "guillotine"]
)
def test_a_browser_sends_back_just_what_it_was_shown(client, slug):
    assert Form.of(client, slug).press().changes == []


def test_every_kind_of_mechanic_can_be_added_and_has_a_control_for_each_key(client):
    form = Form.of(client, "home-stud")
    for group, kinds in KINDS.items():
        for word, kind in kinds.items():
            sheet = form_starting_from(variants()["home-stud"])
            row = sheet.add(group, "new", {"kind": word})
            assert {name.partition(".")[0] for name in row.controls} >= set(kind.model_fields) - {"name"}
            assert not [name for name, each in row.controls.items() if type(each).__name__ == "AsInAFile"]
            assert (f'value="{word}"' if group == "step" else f'value="add:{group}:{word}"') in form.response.text


def test_a_new_mechanic_appears_in_the_form_unaided(client, monkeypatch):
    class Toll(KINDS["trigger"]["fold"]):
        """An up card stops at the toll gate."""

        spared: Annotated[Ranks, key("Spared ranks", "Those that pass free")]
        toll: Annotated[Fee, key("Toll", "What the gate costs")] = 3
        gate: Annotated[Literal["north", "south"], key("Gate", "Which one")] = "north"
        odds: Annotated[float, key("Odds", "A type with no control of its own")] = 0.5

    monkeypatch.setitem(KINDS["trigger"], "toll", Toll)
    form = Form.of(client, "home-stud")
    assert "An up card stops at the toll gate." in form.response.text
    form = form.press("add:trigger:toll")
    assert all(words in form.response.text for words in ("Spared ranks", "What the gate costs", "South"))
    form = form.set("toll", on="7", spared=["2", "K"], toll="4", gate="south", odds="0.25").press()
    assert form.changes == ['trigger.toll = { on = "7", spared = "2 K", toll = 4, gate = "south", odds = 0.25 }']


def test_the_file_says_only_what_differs_from_the_parent(client):
    form = Form.of(client, "baseball").set("fixed", ranks=["3", "9", "K"]).set("three", fee="5")
    form.fields["table-players"] = "5"
    assert form.press(f"remove:{form.row('four')}").changes == [
        "players = 5",
        'wild.fixed = { ranks = "3 9 K" }',
        'trigger.three = { kind = "pay or fold", on = "3", fee = 5 }',
        "trigger.four = false",
    ]


def test_untapping_every_wild_leaves_nothing_wild(client):
    assert Form.of(client, "baseball").set("fixed", ranks=[]).press().changes == ["wild.fixed = false"]


def test_a_rank_and_a_single_card_can_set_off_one_rule(client):
    form = Form.of(client, "baseball").set("four", on=["4", "Qs"]).press()
    assert form.changes == ['trigger.four = { kind = "extra", on = "4c 4d 4h 4s Qs" }']
    assert GameForm.of_game(read(form.source).game).rows[-2].form["on"].data == ["4", "Qs"]


@pytest.mark.parametrize("order", ["abcde", "edcba", "xabcde", "bxa", "cyaxe", "xy", "eabcd"])
def test_streets_can_be_put_in_any_order(order):
    parent = variants()["home-stud"]
    names = dict(zip("abcdexy", [*(street.name for street in parent.streets), "x", "y"], strict=True))
    streets = {names[letter]: {"up": 1, "bet": "small"} for letter in order}
    source = file_with(keys_of(parent) | {"street": streets}, "", parent)
    assert [street.name for street in read(source).game.streets] == list(streets)


def test_a_replacement_goes_before_the_declare_and_the_declare_can_be_dropped(client):
    form = Form.of(client, "high-low-split").press("recipe:swap")
    assert [street.name for street in read(form.source).sound.streets][-2:] == ["replacement", "declare"]
    game = read(form.press("speak").source).sound
    assert (game.declares, game.streets[-1].name) == (False, "replacement")


def test_a_step_added_to_a_plain_street_goes_before_its_bet(client):
    form = Form.of(client, "home-stud").set("fifth", new="swap")
    assert form.press(f"step:{form.row('fifth')}").changes == [
        'street.fifth = { steps = [{ kind = "deal", up = 1 }, { kind = "swap" }, { kind = "bet", limit = "big" }] }'
    ]


def test_a_fault_is_shown_at_its_field_and_keeps_what_was_typed(client):
    form = Form.of(client, "baseball").set("three", fee="lots").set("four", on=[])
    refused = form.post("save")
    again = Form(client, refused)
    assert refused.status_code == 400
    assert again.faults == {
        f"{form.row('three')}-fee": "Write a whole number from 0 to 1,000.",
        f"{form.row('four')}-on": "Tap a card.",
    }
    assert again.fields[f"{form.row('three')}-fee"] == "lots"


def test_a_rule_that_cannot_be_dealt_is_shown_at_its_street_without_the_files_words(client):
    form = Form.of(client, "razz").set("third", up="2", down="1").press()
    assert "third street" in form.faults["table-bring_in"]
    assert not {"street.third", "false"} & set(form.faults["table-bring_in"].rstrip(".").split())
    form = Form.of(client, "home-stud").set("fourth", discard="3").press()
    assert form.faults == {form.row("fourth"): "It discards or exposes 3 of only two down cards."}


def test_the_preview_follows_the_form_and_leaves_its_controls_alone(client):
    form = Form.of(client, "home-stud").set("fixed", ranks="2")
    headers = {"HX-Request": "true", "HX-Target": "live"}
    reply = client.post("/build/", dict(form.fields.lists()) | {"do": "next"}, headers=headers).text
    assert "Twos are always wild" in reply
    assert 'name="step" value="3"' in reply
    assert 'name="row"' not in reply


@pytest.mark.parametrize("row", ["r1|wild|nonsense|x", "r1|step|bet|", "r1|about||", "<b>"])
def test_a_damaged_form_is_refused(client, row):
    assert client.post("/build/", {"row": row, "do": "show"}).status_code == 400


def test_the_example_hand_is_dealt_at_the_first_tap_and_not_before(client):
    form = Form.of(client, "baseball")
    assert ("Deal an example" in form.response.text, "frame" in form.response.context) == (True, False)
    assert form.press("example").response.context["step"] == 2

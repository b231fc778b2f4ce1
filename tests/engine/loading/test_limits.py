"""What the check refuses, and what it must not."""

import pytest

from rulebook.engine import play
from rulebook.engine.loading.slugs_parents_and_folders import Library
from rulebook.engine.players import quick_bot
from rulebook.engine.ranking.badugi import best_badugi
from rulebook.engine.ranking.low import Scale, low_score
from tests import brute
from tests.own_files import built, child
from tests.stacking import cards, is_whole


def faults(folder, **files):
    for name, text in files.items():
        (folder / (name if "." in name else f"{name}.md")).write_text(text)
    return {fault.path.name: fault.message for fault in Library(folder).faults}


def test_eight_can_play_a_game_with_a_declare_after_the_last_card(tmp_path):
    text = child("players = 8", "high-low-split")
    assert faults(tmp_path, ours=text) == {}
    assert len(play(built(text), 8, 0, folds=False).table.shared) == 1


def test_an_endless_redeal_is_blamed_on_the_redeal(tmp_path):
    text = child('trigger.again = { kind = "redeal", on = "2 5 6 7 8 10 J Q K" }', "night-baseball")
    assert faults(tmp_path, ours=text)["ours.md"].startswith("trigger.again: nearly every deal")


def test_a_file_that_an_editor_renamed_is_reported_and_other_files_are_not(tmp_path):
    found = faults(tmp_path, **{"ours.md.txt": child(""), "notes.txt": "Buy crisps."})
    assert found == {"ours.md.txt": "only files ending in .md are read. Rename it ours.md."}


@pytest.mark.parametrize(
    ("rules", "advice"),
    [
        ("aliases = 5", "Write a list in square brackets"),
        ("supply.push = { fees = { a = 1 } }", "Write a list in square brackets"),
        ('players = "many"', "Write a whole number."),
        ("players = 1", "It must be at least 2."),
        ('burns = "perhaps"', "Write true or false"),
        ("family = 3", "Write some text, in quotes."),
        ('wild = "2"', "Write its settings in braces."),
        ('share.high = { trumped_by = "7" }', "Write its settings in braces."),
        ('family = ""', "It cannot be empty."),
    ],
)
def test_a_value_of_the_wrong_kind_is_explained_without_jargon(tmp_path, rules, advice):
    message = faults(tmp_path, ours=child(rules))["ours.md"]
    assert advice in message
    assert not any(word in message for word in ("tuple", "valid", "Input", "dictionary"))


@pytest.mark.parametrize(
    "name", ["g{:04}".format, lambda n: f"g{9999 - n:04}"], ids=["parents first", "children first"]
)
def test_a_chain_of_parents_is_sound_up_to_twenty_whatever_its_files_are_called(tmp_path, name):
    chain = {name(n): child("", name(n - 1) if n else "home-stud") for n in range(1100)}
    found = faults(tmp_path, **chain)
    assert {f"{name(n)}.md" for n in range(20, 1100)} == set(found)
    assert all("longer than 20" in message for message in found.values())


def test_a_bot_does_not_try_every_way_to_split_twenty_four_cards(monkeypatch):
    tried, balance = [], quick_bot._balance
    monkeypatch.setattr(quick_bot, "_balance", lambda *given: tried.append(1) or balance(*given))
    rules = """players = 2
street.third = { down = 13, up = 7, bet = "small" }
street.piles = { after = "seventh", arrange = 12, declare = true }"""
    hand = play(built(child(rules, "pai-gow-split")), 2, 0, folds=False)
    assert (is_whole(hand), [len(seat.pile) for seat in hand.table.seats], len(tried)) == (True, [12, 12], 48)


@pytest.mark.parametrize(
    "text",
    ["2c 3c 4c 5c 6c 7c 7d Kc", "Ac 2c 3c 4c 5c 6c 2d 3d 4d", "2h 3h 4h 5h 7h 8h 9h", "2c 2d 3c 3d 4c 4d 5c 5d 6c"],
)
def test_the_short_cuts_for_long_hands_change_no_low(text):
    for scale in (Scale.ACE_TO_SIX, Scale.DEUCE_TO_SEVEN):
        score = low_score(cards(text), 0, scale)
        assert (score >> 20, tuple(score >> shift & 15 for shift in (16, 12, 8, 4, 0))) == brute.low(
            text.split(), 0, scale
        )


def test_the_short_cut_for_long_hands_changes_no_badugi():
    text = "Ac 2c 3c 4c 5c 6c Ad 2d 3d 4d 5d Ah 2h 3h 9h Ks As 2s"
    assert list(best_badugi(cards(text))[1]) == brute.badugi(text.split())[1]

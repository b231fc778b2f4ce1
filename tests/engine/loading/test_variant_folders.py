import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulebook.engine import play, variants
from rulebook.engine.analysis.play_measured_hands import rules_digest
from rulebook.engine.errors import InputError
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.outline.rules_in_order import outline
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.loading.key_reference import keys_page
from rulebook.engine.loading.slugs_parents_and_folders import BOOK, Library
from rulebook.engine.loading.unplayable_rules import faults_in
from tests.own_files import DR_PEPPER, built, child, mixtures
from tests.stacking import is_whole, stacked

DOC = BOOK.parents[1] / "docs" / "variants.md"


def load(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.md").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Library(folder)


def test_the_book_has_the_names_aliases_parents_and_families_of_the_sheet(shared):
    listed, family = {}, ""
    for line in (shared("variants.md") + shared("more-variants.md")).splitlines():
        family = line[3:] if line.startswith("## ") else family
        if row := re.match(r"\| ([a-z0-9-]+) \| ([^|]+) \|([^|]*)\|", line):
            listed[row[1]] = (row[2], row[3].strip(), family)
    assert set(listed) == set(variants())
    for slug, (names, parent, family) in listed.items():
        variant, (name, _, aliases) = variants()[slug], names.partition("; ")
        assert (variant.name, variant.parent.slug if variant.parent else "", variant.family) == (name, parent, family)
        assert set(filter(None, aliases.split(", "))) <= set(variant.aliases)


@pytest.mark.parametrize(
    "saved",
    [
        DR_PEPPER,
        "\ufeff" + DR_PEPPER,
        DR_PEPPER.replace("\n", "\r\n"),
        DR_PEPPER.replace("\n", "\r"),
        "\n  \n" + DR_PEPPER.replace("\n", "  \n\n "),
        DR_PEPPER.replace('"10 2 4"', '["10", 2, "4"]').replace("home-stud", " Home Stud "),
        DR_PEPPER.replace(" = ", "\u00a0= "),
    ],
)
def test_dr_pepper_works_however_it_was_saved(tmp_path, saved):
    library = load(tmp_path, **{"Dr Pepper": saved})
    variant = library.variants["dr-pepper"]
    assert (library.faults, variant.name, variant.prose[:11]) == ([], "Dr Pepper", "Why play it")
    assert stacked(variant, "Tc 2d 4h Ks Kd 7c 8d", "").ranks(0) == "KKKKK"


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (child('wlid.fixed = { ranks = "2" }'), ["wlid", "“wild”"]),
        (child('wild.fixd = { ranks = "2" }'), ["wild.fixd", "“fixed”"]),
        (child('wild.fixed = { rank = "2" }'), ["wild.fixed.rank", "“ranks”"]),
        (child('wild.fixed = { ranks = "2 X" }'), ["wild.fixed.ranks", "“X” is not a rank"]),
        (child('wild.fixed = "2"'), ["wild.fixed", "braces"]),
        (child('opener = "hihg board"'), ["opener", "“high board”"]),
        (child('share.low = { scale = "ace-to-sx" }'), ["share.low.scale", "“ace-to-six”"]),
        (child('share.x = { kind = "hole card", suit = "spaeds" }'), ["share.x.suit", "“spades”"]),
        (child('share.high = { trumped_by = { rnak = "7" } }'), ["trumped_by.rnak", "“rank”"]),
        (child("players = 12"), ["players", "8"]),
        (child("share.hihg = false"), ["share.hihg", "“high”"]),
        (child("street.fouth = { up = 1 }"), ["street.fouth", "“fourth”"]),
        (child('street.x = { after = "sevnth", up = 1 }'), ["street.x.after", "“seventh”"]),
        (child("", parent="home-stdu"), ["extends", "“home-stud”"]),
        (child("", parent="ours"), ["cycle", "ours → ours"]),
        (child("share.high = false"), ["nobody can win"]),
        (child('street.seventh = { down = 4, bet = "big" }'), ["street.seventh", "7 players need"]),
        (child('street.third = { down = 2, discard = 3, bet = "small" }'), ["street.third", "only two down cards"]),
        (child('street.x = { after = "seventh", declare = true }'), ["exactly two shares"]),
        (child('wild.marker = { marker = "God" }', "good-bad-ugly"), ["wild.marker", "“Good”"]),
        (child('trigger.x = { kind = "redeal", on = "2 3 4 5 6 7 8 9 10" }'), ["trigger.x", "cannot finish"]),
        (child('street.third = { down = 3, bet = "small" }', "razz"), ["bring_in", "exactly one up card"]),
        (child("supply.push = {}", "linoleum"), ["only one"]),
        (child("players = "), ["not valid TOML", "line 5"]),
        (child("family = “Ours”"), ["straight quotes"]),
        ('name = "Ours"', ["must start with a line of +++"]),
        (DR_PEPPER.encode("utf-16"), ["not UTF-8"]),
        (DR_PEPPER + "x" * 70_000, ["limit of 64 KB"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_a_fault_names_the_file_the_key_and_the_nearest_word_and_the_rest_still_load(tmp_path, text, told):
    library = load(tmp_path, ours=text)
    (fault,) = map(str, library.faults)
    assert [part for part in ["ours.md", *told] if part not in fault] == []
    assert len(library.variants) == len(variants())


def test_two_files_that_extend_each_other_are_both_reported(tmp_path):
    faults = load(tmp_path, one=child("", "two"), two=child("", "one")).faults
    assert sorted(fault.path.name for fault in faults) == ["one.md", "two.md"]
    assert "one → two → one" in " ".join(map(str, faults))


def test_a_file_cannot_take_the_place_of_one_in_the_book(tmp_path):
    library = load(tmp_path, razz=child(""))
    assert (library.variants["razz"].name, "already a variant" in str(library.faults[0])) == ("Razz", True)


def test_the_manuals_keys_are_those_of_the_schemas():
    page = DOC.with_name("variant-keys.md").read_text(encoding="utf-8")
    assert page == keys_page(), "Run: python -m rulebook.engine.loading.key_reference > docs/variant-keys.md"


def test_the_docs_worked_example_reprices_linoleum():
    variant = built(re.search(r"```markdown\n(.*?)```", DOC.read_text(encoding="utf-8"), re.S)[1])
    hand = stacked(variant, "", "", take={1: [None]})
    assert (faults_in(variant), hand.fees[:2]) == ([], [(0, 1), (1, 5)])
    marked = {item.key for item in set(outline(variant)) - set(outline(variant.parent))}
    assert marked == {"supply-market"}
    assert rules_digest(variant) != rules_digest(variants()["linoleum"])


@given(st.text(max_size=60), st.integers(0, len(DR_PEPPER)), st.integers(0, 12))
def test_odd_text_in_a_file_is_a_fault_and_never_a_crash(odd, at, cut):
    try:
        outcome = faults_in(built(DR_PEPPER[:at] + odd + DR_PEPPER[at + cut :]))
    except InputError as error:
        outcome = [str(error)]
    assert all(isinstance(fault, str) and fault for fault in outcome)


def test_any_mixture_of_rules_that_passes_the_check_plays_and_describes_itself():
    sound = list(mixtures(400))
    assert len(sound) > 100
    for text, variant in sound:
        assert outline(variant), text
        assert all([spoken_summary(variant), *(each for item in outline(variant) for each in item.rulings)]), text
        for seed in range(4):
            hand = play(variant, variant.players if seed else 2, seed, folds=seed == 3)
            assert is_whole(hand), text
        assert frames(hand), text

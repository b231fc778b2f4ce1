"""What a game's file says in its own words is shown at every table, so it may not state what a table can change."""

import re

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.outline.rules_in_order import outline
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.table.house_rule_switches import STANDARD
from rulebook.library.figures.by_the_numbers_section import figures_for

PRICES = (
    r"\b(free|cheap\w*|dear(er|est)|expensive|costs? (nothing|more|less)|(small|top|low|high) prices?|prices fall"
    r"|(pays?|costs?|saving) (\d+|a chip|one|two)|(match\w*|doubles|whole) (the )?pot)\b"
)
FEES = r"\b(pay|pays|paid|fee)\b"
BONUS_FACE = r"\b(extra|bonus|another|earns an?) (up|down) card|\b(extra|bonus) cards? (\w+ )?face"
LOW_SCALE = r"\bwheel|\bace (is |counts |for )?low\b|\baces are (low|high)|5-4-3-2-A|straights? (and|or) flush"
ARGUING = r"also (described|played)|though (some|the game|later)|“[^”]+” means"


def said(variant, pattern):
    text = f"{variant.summary} {variant.prose}".replace("\n", " ")
    return [found[0] for found in re.finditer(pattern, text, re.I)]


def can_be(amount, text):
    try:
        amount.set_to(text)
    except ValueError:
        return False
    return True


PRICED = [variant for variant in variants().values() if amounts_of(variant)]


@pytest.mark.parametrize("variant", PRICED, ids=lambda variant: variant.slug)
def test_prices_caps_and_a_bonus_cards_face_are_left_to_the_generated_text(variant):
    assert said(variant, PRICES) + said(variant, BONUS_FACE) == []
    if any(
        can_be(amount, re.sub(r"\d+", "0", amount.value)) for amount in amounts_of(variant) if amount.value[0].isdigit()
    ):
        assert said(variant, FEES) == []


def test_a_game_on_the_tables_low_scale_assumes_none():
    other = STANDARD.switched("home-low", "deuce-to-seven")
    following = [v for v in variants().values() if v.low_share and v.under(other).low_scale != v.low_scale]
    following.append(variants()["choose-your-own"])  # its picking order goes by low boards
    assert len(following) > 10
    assert {variant.slug: found for variant in following if (found := said(variant, LOW_SCALE))} == {}


def test_no_advice_assumes_that_a_tie_sinks_a_player_who_goes_both_ways():
    declaring = [variant for variant in variants().values() if variant.declares]
    assert {v.slug: found for v in declaring if (found := said(v, r"both ways[^#]*\btie"))} == {}


def test_no_ruling_argues_with_a_source_that_the_reader_never_saw():
    every_ruling = {ruling for variant in variants().values() for item in outline(variant) for ruling in item.rulings}
    assert [ruling for ruling in every_ruling if re.search(ARGUING, ruling)] == []


def test_the_books_rulings_all_come_from_mechanics_so_that_no_child_inherits_a_false_one():
    assert [slug for slug, variant in variants().items() if variant.spec.rulings] == []


@pytest.mark.parametrize("slug", ["anaconda", "b", "baseball", "deuces-wild", "dr-pepper"])
def test_the_hand_that_advice_says_usually_wins_at_a_full_table_is_the_measured_one(slug):
    variant = variants()[slug]
    assert said(variant, rf"usually (\w+ ){{0,2}}{figures_for(variant, variant.players).spreads[0].typical}")


def test_advice_is_short_enough_to_leave_room_for_the_rules():
    assert [slug for slug, variant in variants().items() if len(variant.prose.split()) > 150] == []

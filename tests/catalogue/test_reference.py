"""The common rules, the hand chart and the glossary."""

import re

import pytest
from pokerkit import RegularLowHand, StandardHighHand, StandardLowHand

from rulebook.engine.table.house_rule_switches import SWITCHES
from rulebook.library.markdown_pages import sections
from tests.pages import words

SUITS = str.maketrans("♣♦♥♠", "cdhs", " *")


@pytest.mark.parametrize(("name", "value"), [(name, value) for name in SWITCHES for value in SWITCHES[name].values])
def test_the_common_rules_state_each_house_rule_as_the_table_has_it_and_no_other_way(client, name, value):
    text = words(client.get("/rules/", {name: value})).replace(" ,", ",")
    assert [each for each, sentence in SWITCHES[name].values.items() if sentence in text] == [value]
    assert text.count("House rule ") == (value != SWITCHES[name].default)
    assert not re.search(r"[{}]|asked:", text)


def test_the_detail_of_a_rule_goes_when_the_rule_is_off(client):
    assert "may be raised to 20 or to 30" in words(client.get("/rules/"))
    assert "may be raised to 20 or to 30" not in words(client.get("/rules/?open-pair=off"))


def test_a_short_bring_in_leaves_the_others_owing_all_of_it(client):
    assert "the others still owe all of it" in words(client.get("/rules/"))


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("", "The wheel 5♠"),
        ("home-low=deuce-to-seven", "The best low 7♠"),
        ("home-low=deuce-to-seven&low=ace-to-six", "The best low 6♠"),
        ("home-low=ace-to-six&low=nonsense", "The best low 6♠"),
    ],
)
def test_the_charts_low_scale_is_the_tables_unless_the_link_names_one(client, query, best):
    assert best in words(client.get(f"/hands/?{query}"))


@pytest.mark.parametrize(
    ("anchor", "kind"),
    [("high", StandardHighHand), ("ace-to-five", RegularLowHand), ("deuce-to-seven", StandardLowHand)],
)
def test_pokerkit_ranks_the_charts_examples_in_the_order_shown(anchor, kind):
    chart = next(section.text for section in sections("hands") if section.anchor == anchor)
    rows = [row for row in re.findall(r"\| ([^|]*[♣♦♥♠][^|]*) \|", chart) if "Jk" not in row]
    hands = [kind(row.replace("10", "T").translate(SUITS)) for row in rows]
    assert len(hands) >= 5
    assert hands == sorted(set(hands), reverse=True)


def test_the_glossary_is_in_order_and_no_word_has_two_entries():
    titles = [section.title.lower() for section in sections("glossary")]
    first = [title.partition(",")[0].replace("-", " ") for title in titles]
    names = [name for title in titles for name in title.split(", ")]
    assert (first, len(names)) == (sorted(first), len(set(names)))


@pytest.mark.parametrize("path", ["/rules/", "/glossary/", "/hands/"])
def test_a_low_is_said_to_need_different_ranks(client, path):
    page = words(client.get(path))
    assert "different ranks" in page
    assert not re.search(r"five lowest cards(?! of different)", page)


def test_the_section_on_spread_limit_says_whether_this_table_plays_it(client):
    assert "Your table plays fixed limit, so this section does not apply" in words(client.get("/rules/"))
    spread = words(client.get("/rules/", {"betting": "spread"}))
    assert ("Your table plays spread limit." in spread, "plays fixed limit" in spread) == (True, False)

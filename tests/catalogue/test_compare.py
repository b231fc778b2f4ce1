import re
from html import unescape
from itertools import combinations
from random import Random

import pytest

from rulebook.catalogue.views import compare
from rulebook.engine import variants
from rulebook.engine.explain.outline.rules_in_order import outline
from tests.pages import words

# Every game with its parent, where most is shared, and a seeded draw of the rest.
PAIRS = [(game.slug, game.parent.slug) for game in variants().values() if game.parent]
PAIRS += Random(1).sample(list(combinations(variants(), 2)), 120)


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]+>|\ufe0e", "", html)).split())


def read(client, first, second):
    """What the page prints for both games, and its pairs of cells."""
    html = client.get("/compare/", {"game": first, "with": second}).text
    both = [plain(text) for text in re.findall(r"data-both>(.*?)</li>", html)]
    sides = re.findall(r'class="sides">\s*<td[^>]*>(.*?)</td>\s*<td[^>]*>(.*?)</td>', html)
    cells = [(plain(one), plain(other)) for one, other in sides]
    return both, cells, re.findall(r'scope="rowgroup">(.*?)<|<h3>(.*?)<', html)


def sentences(text):
    return set(re.split(r"(?<=\.) ", text))


@pytest.mark.slow
def test_a_comparison_is_the_same_from_either_side_and_both_is_what_each_game_says_alone(client, monkeypatch):
    monkeypatch.setattr(compare, "with_yours", lambda *_: {})  # its two menus are half of the page, and are not read
    alone = {slug: sentences(" ".join(read(client, slug, slug)[0])) for slug in variants()}
    for first, second in PAIRS:
        both, cells, headings = read(client, first, second)
        assert read(client, second, first) == (both, [cell[::-1] for cell in cells], headings), (first, second)
        assert len(cells) > 1, (first, second)
        same_table = min(6, variants()[first].players) == min(6, variants()[second].players)
        assert not same_table or sentences(" ".join(both)) - {""} <= alone[first] & alone[second], (first, second)


@pytest.mark.parametrize(("first", "second"), PAIRS[::12])
def test_no_rule_of_either_game_is_left_out(client, first, second):
    both, cells, _ = read(client, first, second)
    said = " ".join([*both, *(ours for ours, _ in cells)])
    for item in outline(variants()[first]):
        assert item.absence or item.text in said


def test_high_takes_the_whole_pot_in_stud_and_only_half_in_eight_or_better(client):
    both, cells, _ = read(client, "seven-card-stud", "eight-or-better")
    assert not any("takes the pot" in text or "half the pot" in text for text in both)
    assert any("high hand takes the pot" in stud and "high hand takes half" in eight for stud, eight in cells)


def test_a_game_that_does_not_exist_is_pointed_out_at_its_field(client):
    response = client.get("/compare/?game=razz&with=basebal")
    assert (response.status_code, "Did you mean “baseball”?" in words(response)) == (404, True)
    assert 'value="razz" selected' in response.text

"""The page of mishaps can be found, and found one's way around."""

import re

import pytest
from django.urls import reverse

from rulebook.library.which_mishaps_apply import mishaps


@pytest.fixture
def html(client):
    return client.get(reverse("mishaps")).text


def test_every_mishap_is_listed_by_what_happened_and_every_link_lands(html):
    contents = html.partition('id="what-happened"')[2].partition("</nav>")[0]
    assert re.findall(r'href="#([\w-]+)"', contents) == list(mishaps())
    ids = re.findall(r' id="([\w-]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([\w-]+)"', html)) <= set(ids)


def test_the_ruling_comes_first_and_the_authority_after(html):
    section = html.partition('id="both-hole-cards-exposed"')[2].partition("</section>")[0]
    places = [section.index(words) for words in ("That hand is dead", "Authority", "Others differ", "misdeal")]
    assert places == sorted(places)


def test_each_ruling_has_an_authority_or_is_marked_as_this_books(html):
    assert all(mishap.authority or mishap.ruling.startswith("**Ruling:**") for mishap in mishaps().values())
    assert ">Ruling<" in html.partition('id="home-table"')[2].partition("</section>")[0]


def test_the_page_says_so_wherever_the_authorities_disagree():
    disputed = {"hole-card-exposed", "both-hole-cards-exposed", "card-dealt-early", "river-face-up"}
    disputed |= {"river-face-up-heads-up", "player-away", "burn", "misdeal", "out-of-turn"}
    disputed |= {"boxed-card", "mucked-winner", "wrong-winner"}
    assert {anchor for anchor, mishap in mishaps().items() if mishap.differences} == disputed


def test_the_words_for_search_are_not_shown(html):
    assert all(mishap.aliases for mishap in mishaps().values())
    assert "Also asked" not in html


@pytest.mark.parametrize(
    ("query", "anchor"),
    [
        ("misdeal", "misdeal"),
        ("dealer dealt last card face up", "river-face-up"),
        ("what if someone has 8 cards", "too-many-cards"),
        ("forgot to burn", "burn"),
    ],
)
def test_search_finds_a_mishap_by_what_players_call_it(client, query, anchor):
    first = re.search(r"<a [^>]*data-result[^>]*>", client.get(reverse("games"), {"q": query}).text)[0]
    assert f'href="/mishaps/#{anchor}"' in first


def test_the_page_leads_to_its_drill_and_the_verdict_cites_the_page(client, html, db):
    question = client.get(re.search(r'href="([^"]+)"[^>]*>Practise', html)[1]).url
    verdict = client.post(question, {"ruling": "0"}, follow=True).text
    assert re.search(r'href="/mishaps/#([\w-]+)"', verdict)[1] in mishaps()

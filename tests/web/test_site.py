import gzip
import logging
import re
from functools import cache
from urllib.parse import urlsplit

import pytest
from django.test import Client
from django.urls import resolve
from django.utils.crypto import salted_hmac
from hypothesis import given
from hypothesis import strategies as st

from rulebook.engine import parse_cards, variants
from rulebook.engine.errors import InputError
from rulebook.engine.table.house_rule_switches import SWITCHES
from rulebook.library.visitors import keyed_hash
from tests.pages import deal, links, words

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("hasty_bots")]

PAGES = [
    "/", "/variants/", "/variants/kings/", "/variants/kings/card/", "/compare/?game=razz&with=kings",
    "/rules/", "/hands/", "/mishaps/", "/variants/?q=what+beats+a+flush",
    "/glossary/", "/house-rules/", "/judge/", "/tonight/", "/tonight/?players=6", "/train/",
    "/train/kings/winners/?level=3", "/learn/", "/learn/lows/", "/progress/", "/quiz/", "/sprint/",
    "/play/", "/play/kings/",
]  # fmt: skip


@cache
def served(asset):
    """Its Cache-Control, and its size as sent."""
    response = Client().get(asset, headers={"Accept-Encoding": "gzip"})
    return response["Cache-Control"], len(response.getvalue())


@pytest.mark.parametrize("url", PAGES)
def test_each_page_is_described_locked_down_and_light(client, url):
    response = client.get(url, follow=True)
    html = response.text
    assert re.search(r'<title>.+ · Studbook</title>\s+<meta name="description" content=".+">', html)
    assert '<link rel="canonical" href="http://testserver/' in html
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on[a-z]+=", html)
    assert html.count('role="status"') + html.count('role="alert"') + html.count("aria-live") == 1
    assert all(cookie["httponly"] and cookie["samesite"] for cookie in client.cookies.values())
    weight = len(gzip.compress(response.content))
    for asset in re.findall(r'"(/static/[^"]+)"', html):
        caching, size = served(asset)
        ours = "django_htmx" not in asset
        assert ("immutable" in caching, "?v=" in asset) == (ours, ours)
        assert ours or "max-age=86400" in caching
        weight += size
    assert weight <= 80_000


@pytest.mark.slow
def test_every_link_between_the_books_pages_leads_somewhere(client):
    paths = [urlsplit(url).path for url in re.findall(r"<loc>(.*?)</loc>", client.get("/sitemap.xml").text)]
    pages = {path: client.get(path) for path in paths}
    assert {f"/variants/{slug}/" for slug in variants()} | {"/learn/lows/", "/glossary/"} <= set(pages)
    targets = {
        (urlsplit(link).path or path, urlsplit(link).fragment) for path, page in pages.items() for link in links(page)
    }
    # The trainer's own sweeps follow every game's links to its drills, and play every game. Here one game's will do.
    dealing = re.compile(rf"/(train|play)/(?!baseball/)({'|'.join(variants())})/(?:[a-z-]+/)?")
    for path, anchor in targets:
        if dealing.fullmatch(path):
            assert resolve(path).url_name in ("drill", "play"), path
            continue
        page = pages.get(path) or client.get(path)
        assert page.status_code in (200, 302), path
        assert not anchor or f'id="{anchor}"' in page.text, (path, anchor)


def test_crawlers_are_kept_out_of_the_endless_urls(client):
    assert {"Disallow: /train/", "Disallow: /quiz/", "Allow: /train/$"} <= set(
        client.get("/robots.txt").text.splitlines()
    )


def test_a_get_stores_nothing(client, django_assert_max_num_queries):
    with django_assert_max_num_queries(200) as queries:
        for url in [*PAGES, "/progress/export.json", "/train/next/?mode=review", "/train/next/?mode=misses"]:
            assert client.get(url, follow=True).status_code == 200
    assert {query["sql"].split()[0] for query in queries} <= {"SELECT"}


def test_every_write_needs_its_csrf_token():
    client = Client(enforce_csrf_checks=True)
    writes = [
        "/house-rules/",
        "/variants/kings/amounts/",
        "/sprint/",
        "/progress/code/",
        "/progress/join/",
        "/progress/delete/",
    ]
    assert {client.post(url).status_code for url in [*writes, deal(client)]} == {403}


def test_an_unknown_host_is_refused(client):
    response = client.get("/", headers={"Host": "evil.example"})
    assert (response.status_code, "STUDBOOK_HOSTS" in response.text) == (400, True)


def test_the_404_page_suggests_the_nearest_game(client):
    response = client.get("/variants/basebal/")
    assert (response.status_code, "Did you mean “baseball”?" in words(response)) == (404, True)
    assert "/variants/baseball/" in links(response)


def test_a_crash_is_logged_and_gets_a_helpful_page(monkeypatch, caplog):
    monkeypatch.setattr("rulebook.catalogue.views.home_list_and_search.catalogue", lambda: 1 / 0)
    with caplog.at_level(logging.ERROR):
        response = Client(raise_request_exception=False).get("/")
    assert (response.status_code, "has been logged" in response.text, "ZeroDivisionError" in caplog.text) == (
        500,
        True,
        True,
    )


ODD = st.one_of(
    st.text(max_size=30),
    st.text("0123456789-,./ ♠AKsdx", max_size=25),
    st.sampled_from(
        ["", "0", "-1", "9" * 30, "²", "٣", "\x00", "1e9", "NaN", "razz", "both", "lesson", "quiz", "sprint", "misses"]
    ),
)
PARAMETERS = [
    *SWITCHES, "preset", "kings.push-fees", "baseball.three-cap", "razz.x", "q", "players", "wilds", "explain", "with",
    "hand", "step", "ante", "small", "variant", "up", "wild", "shared", "declare", "pot", "paid", "folded",
    "name", "ask", "edit", "title", "experience", "mood", "swap", "remove", "down", "add", "level", "mode", "game",
    "drill", "skill", "of", "n", "done",
]  # fmt: skip
COOKIES = ("rules", "learner", "lesson", "deck", "table", "deal", "lineup", "dealing")
SOUND = {"variant": "kings", "hand": ["Kc Kd 9h 9s 4c 3d Jh", "Ac 2d 3h 4s 6c Qd Qh"]}


@pytest.fixture
def every_url(client):
    lineup, quiz = client.get("/tonight/?players=4").url, urlsplit(client.get("/quiz/").url).path
    paths = {urlsplit(url).path for url in PAGES} | {"/judge.json", "/surprise/", "/train/next/", "/sprint/1/"}
    return sorted(paths | {lineup, f"{lineup}change/", quiz, f"{quiz}key/", deal(client)})


@given(st.dictionaries(st.sampled_from(PARAMETERS), st.lists(ODD, min_size=1, max_size=3), min_size=1, max_size=3))
@pytest.mark.slow
def test_odd_text_in_any_parameter_is_never_a_500(client, every_url, fields):
    for url in every_url:
        assert client.get(url, (SOUND if "judge" in url else {"opponents": "easy"}) | fields).status_code < 500, url


@given(ODD)
@pytest.mark.slow
def test_odd_text_in_any_path_cookie_or_form_is_never_a_500(client, every_url, odd):
    for pattern in (
        "/variants/{}/",
        "/tonight/{}/",
        "/train/razz/{}/",
        "/train/razz/low/{}/",
        "/quiz/{}/",
        "/sprint/{}/",
        "/learn/{}/",
    ):
        assert client.get(pattern.format(odd.replace("?", "").replace("#", ""))).status_code < 500
    cookies = "; ".join(f"{name}={odd.encode().decode('latin-1')}" for name in COOKIES)
    for url in ("/variants/kings/", "/learn/", "/progress/", "/house-rules/", "/table/"):
        assert client.get(url, HTTP_COOKIE=cookies).status_code == 200
    form = dict.fromkeys(["code", "preset", "low", "shown", "nobody", "kings.push-fees", "names", "ruling"], odd)
    for url in ("/progress/join/", "/table/", "/tonight/", "/house-rules/", "/variants/kings/amounts/", deal(client)):
        assert client.post(url, form).status_code < 500


@given(ODD)
def test_the_card_parser_gives_cards_or_a_message(text):
    try:
        cards = parse_cards(text)
    except InputError as error:
        cards = str(error)
    assert isinstance(cards, str) or parse_cards(" ".join(card.code for card in cards)) == cards


def test_a_keyed_hash_is_the_one_that_seeded_the_hands_stored_by_earlier_releases():
    assert keyed_hash("play seed", "ab♠") == salted_hmac("play seed", "ab♠", algorithm="sha256").hexdigest()

"""No game can make a page that deals work for long, and only slow dealing waits at the gate."""

from contextlib import contextmanager

import pytest

from rulebook.web import heavy_work_gate
from tests.builder.building import child, save
from tests.builder.random_games import within
from tests.pages import answer, deal
from trainer.drills import work_limit

pytestmark = pytest.mark.django_db

CALLS = 8_000_000  # of Python functions

EVERY_RANK = 'wild.fixed = { ranks = "2 3 4 5 6 7 8 9 T J Q K A" }'
SLOW = child(
    "players = 5",
    'street.third = { down = 5, up = 1, bet = "small" }',
    EVERY_RANK,
    "share.low = {}",
    "share.badugi = {}",
    'trigger.redeal = { on = "Q", limit = 10 }',
    'supply.draft = { by = "bid" }',
)
NEVER = "drill=hand&skill=best-five"  # with every card wild, any five are the best five


@pytest.fixture
def full_gate(monkeypatch):
    @contextmanager
    def turn():
        raise heavy_work_gate.Busy
        yield

    return lambda: monkeypatch.setattr(heavy_work_gate, "turn", turn)


@pytest.mark.budget
@pytest.mark.parametrize("page", ["/quiz/?drill=hand", f"/train/next/?{NEVER}", "/sprint/?drill=ruling&level=3"])
def test_a_game_built_to_be_slow_is_dealt_or_refused_within_the_limit(client, page):
    url = f"{page}&game={save(client, SLOW)}"
    with within(CALLS, url):
        assert client.get(url).status_code in (200, 302, 404)


@pytest.mark.budget
@pytest.mark.parametrize("drill", ["favourite", "outs", "call"])
def test_a_search_for_two_hands_that_never_differ_gives_up_within_the_limit(client, drill):
    url = f"/train/{save(client, child(EVERY_RANK))}/{drill}/"
    with within(CALLS, url):
        assert "No question turned up" in client.get(url).text


def test_slow_dealing_waits_at_the_gate_and_ordinary_questions_do_not(client, full_gate):
    slug = save(client, SLOW)
    full_gate()
    assert client.get(f"/train/next/?{NEVER}&game={slug}").status_code == 503
    assert answer(client, deal(client, "/train/next/?level=3"), right=False).status_code == 200
    for url in ("/daily/", "/learn/lows/", "/sprint/", "/train/", "/train/next/?mode=review"):
        assert client.get(url, follow=True).status_code == 200


def test_every_page_that_deals_is_limited(client, monkeypatch):
    quiz, question = deal(client, "/quiz/"), deal(client)
    answer(client, deal(client))
    sprint = client.post("/sprint/").url
    monkeypatch.setattr(work_limit, "MOST", 0)
    pages = ["/train/razz/first/", "/train/next/", "/sprint/", "/quiz/", "/daily/", "/learn/lows/", sprint, question]
    pages += [quiz.replace("/?", f"/{part}?") for part in ("", "sheet/", "key/")]
    assert {url: client.get(url).status_code for url in pages} == dict.fromkeys(pages, 404)
    assert client.post(question, {"low": "0"}).status_code == 404

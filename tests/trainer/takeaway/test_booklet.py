"""/table/book.html: one file that holds a table's games."""

import re

import pytest
from django.test import Client

from rulebook.engine import variants
from rulebook.library.which_mishaps_apply import mishaps_of
from rulebook.web import heavy_work_gate
from tests.builder.building import child, save
from tests.games import sweep
from tests.host.hosting import NAMES, kept, linked
from tests.pages import links, words
from trainer.lessons.teaching.choosing_screens import teaching_screens
from trainer.takeaway.booklet import download_the_book, merged_mishaps, practice_hands

BOOK = "/table/book.html"
SIX = ("seven-card-stud", "baseball", "follow-the-queen", "night-baseball", "high-low-split", "auction")


def games_in(book):
    return re.findall(r'<section id="game-([^"]+)"', book.text)


def part(book, name):
    book_part = type(book)(book.text.partition(f'<section id="{name}"')[2].partition("\n<section id=")[0])
    return words(book_part)


def assert_stands_alone(html):
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    targets = re.findall(r'\b(?:href|src|action)="([^"]*)"', html) + re.findall(r'url\("?([^")]*)', html)
    assert [each for each in targets if not each.startswith("data:") and each.removeprefix("#") not in ids] == []
    assert not re.search(r"<(script|form|iframe|img)\b|@import| on[a-z]+=", html)


def test_six_games_are_one_small_file_that_refers_to_nothing_outside(client):
    book = client.get(BOOK, {"game": SIX})
    assert (tuple(games_in(book)), book["Content-Disposition"]) == (SIX, 'attachment; filename="our-table-book.html"')
    assert len(book.content) < 300_000
    for slug in SIX:
        *screens, questions = teaching_screens(variants()[slug])
        said = part(book, f"game-{slug}")
        assert all(f"{screen.number}. {screen.title}" in said for screen in screens)
        assert all(each.question.told(each.question.right_answer) in said for each in questions.passages)
    assert "Five alike" in part(book, "game-baseball")
    assert "The chart is the same as for Baseball" in part(book, "game-night-baseball")
    assert ".card-rows li{" in book.text
    assert ".masthead{" not in book.text
    assert_stands_alone(book.text)
    assert book.text == Client().get(BOOK, {"game": ",".join(SIX)}).text


def test_six_of_the_longest_games_to_teach_are_a_small_file_too(client):
    games = "kings,night-baseball,good-bad-ugly-high-low,anaconda-high-low,dakota,baseball-natural"
    assert len(client.get(BOOK, {"game": games}).content) < 300 * 1024


@sweep("slug")
def test_each_game_has_three_practice_hands_with_folded_answers(client, slug):
    html = client.get(BOOK, {"game": slug}).text
    assert len(re.findall(r'<details class="screen-only">\s*<summary>The answer', html)) == 3
    assert html.partition('id="answers"')[2].count("<li>") == 3
    assert_stands_alone(html)


@pytest.mark.slow
@pytest.mark.django_db
def test_every_game_fits_in_one_book_with_the_visitors_own(client):
    slug = save(client, child())
    book = client.get(BOOK, {"games": "all"})
    assert sorted(games_in(book)) == sorted([*variants(), slug])
    assert book.text.count("<summary>The answer") == 3 * 101
    assert_stands_alone(book.text)


@pytest.mark.django_db
def test_it_holds_tonights_games_or_else_the_favourites_or_else_the_best_known(client):
    assert games_in(client.get(BOOK))[:2] == ["seven-card-stud", "razz"]
    client.post("/table/", {"favourite": "chicago"})
    assert games_in(client.get(BOOK)) == ["chicago"]
    kept(client, "razz", "baseball")
    assert games_in(client.get(BOOK)) == ["razz", "baseball"]
    assert games_in(client.get(BOOK, {"games": "favourites"})) == ["chicago"]
    assert f"{BOOK}?games=tonight" in links(client.get("/table/"))


@pytest.mark.django_db
def test_a_short_book_has_the_tables_own_games_once_and_while_there_is_room(client, monkeypatch):
    older, newer = (save(client, child(name=name)) for name in ("Older", "Newer"))
    client.post("/table/", {"favourite": older})
    assert games_in(client.get(BOOK)) == [older, newer]
    monkeypatch.setattr(download_the_book, "MAX_GAMES", 1)
    assert games_in(client.get(BOOK)) == [older]


@pytest.mark.django_db
def test_a_guest_gets_the_nights_book_with_its_rulings_and_who_sits_out(client):
    client.post("/table/", {"ruling": "No <b>check-raise</b>.", "game": ""})
    client.post("/table/", {"ruling": "Only for Chicago.", "game": "chicago"})
    url, guest = kept(client, "baseball", names=NAMES[:8], raises="4"), Client()
    book = guest.get(next(link for link in links(guest.get(url)) if link.startswith(BOOK)))
    assert "Deal Dealer Sitting out 1 Ann Ann 2 Bo Bo" in part(book, "deals")
    assert "No &lt;b&gt;check-raise" in book.text
    assert "one bet and four raises" in part(book, "stakes")
    assert "Only for Chicago" not in book.text


def test_a_line_up_from_a_link_gives_a_book_under_its_own_rules(client):
    page = client.get(linked("razz", "chicago", raises="4"))
    book = client.get(next(link for link in links(page) if link.startswith(BOOK)))
    assert games_in(book) == ["razz", "chicago"]
    assert "one bet and four raises" in part(book, "stakes")


@pytest.mark.django_db
def test_a_links_rules_come_before_the_tables(client):
    client.post("/house-rules/", {"small": "$4/$8", "ante": "$1"})
    assert "$4/$8" in part(client.get(BOOK, {"game": "razz"}), "stakes")
    assert "$4/$8" not in words(client.get(BOOK, {"game": "razz", "preset": "standard"}))


def test_the_chart_has_only_the_lows_that_its_games_use(client):
    assert "Low" not in part(client.get(BOOK, {"game": "baseball"}), "chart")
    assert "Low ace-to-five" in part(client.get(BOOK, {"game": "razz"}), "chart")


def test_every_game_can_find_its_own_ruling_on_each_mishap_and_no_other():
    games = [variants()[slug] for slug in SIX]
    entries = [entry for *_, some in merged_mishaps.chapters_for(games) for entry in some]

    def fits(label, game):
        named = re.split(", | and ", label.removeprefix("Except in ").removeprefix("In "))
        return not label or (game.name in named) != label.startswith("Except")

    def letters(text):
        return re.sub(r"<[^>]*>|\]\([^)]*\)|\W", "", text)

    for game in games:
        printed = [
            (entry.title, letters(ruling.html))
            for entry in entries
            for ruling in entry.rulings
            if fits(entry.games, game) and fits(ruling.games, game)
        ]
        own = [(each.title, letters(each.ruling)) for chapter in mishaps_of(game) for each in chapter.mishaps]
        assert sorted(printed) == sorted(own)
    for entry in entries:
        assert len({each.html for each in entry.rulings + entry.details}) == len(entry.rulings + entry.details)


def test_once_its_work_is_spent_the_later_games_have_no_practice_hands(monkeypatch):
    monkeypatch.setattr(practice_hands, "MOST_WORK", 1)
    assert list(map(len, practice_hands.practice_hands([variants()[slug] for slug in SIX[:2]]))) == [3, 0]


def test_it_waits_at_the_gate(client, monkeypatch):
    monkeypatch.setattr(heavy_work_gate, "PATIENCE", 0)
    with heavy_work_gate.turn(), heavy_work_gate.turn():
        assert client.get(BOOK).status_code == 503


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("game=razzz", 400, "Did you mean"),
        ("games=some", 400, "favourites or all"),
        ("night=ab", 404, "night"),
    ],
)
@pytest.mark.django_db
def test_a_bad_link_says_what_is_wrong(client, query, status, message):
    response = client.get(f"{BOOK}?{query}")
    assert (response.status_code, message in words(response)) == (status, True)

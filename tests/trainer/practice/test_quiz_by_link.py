"""A quiz by link, and on paper."""

from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from django.test import Client

from rulebook.engine import variants
from tests import brute
from tests.own_files import DR_PEPPER
from tests.pages import answer, deal, links, next_link, words
from trainer.drills.drills_for_each_game import DRILLS, SKILLS
from trainer.practice import quiz_by_link
from trainer.tags import quiz_link


def questions(client, link):
    return [row.url for row in client.get(link).context["rows"]]


def on_paper(client, query):
    return [client.get(link) for link in links(client.get(f"/quiz/?{query}", follow=True))[-2:]]


@pytest.mark.django_db
def test_a_quiz_link_gives_everyone_the_same_ten_and_scores_them(client):
    link, guest = client.get("/quiz/?game=razz,chicago").url, Client()
    guest.post("/house-rules/", {"preset": "tournament"})
    ten = questions(client, link)
    assert (questions(guest, link), len(set(ten))) == (ten, 10)
    url = ten[0]
    for number in range(10):
        assert url == ten[number]
        onward = next_link(answer(guest, url, right=number < 7))
        url = deal(guest, onward) if number < 9 else onward
    assert "You scored 7 out of 10" in words(guest.get(url))
    assert ["Put your misses right" in words(each.get(link)) for each in (guest, client)] == [True, False]


def test_a_quiz_on_all_games_outlives_new_games_drills_and_skills(client, own_variants, monkeypatch):
    ten = {link: questions(client, link) for link in (client.get("/quiz/").url for _ in range(3))}
    monkeypatch.setitem(DRILLS, "new", DRILLS["first"]._replace(name="new"))
    monkeypatch.setitem(SKILLS, "new", replace(SKILLS["opener"], name="new", drills=("first", "winners", "new")))
    own_variants(dr_pepper=DR_PEPPER, a_first=DR_PEPPER.replace("Dr Pepper", "A First"))
    assert {link: questions(client, link) for link in ten} == ten


def test_a_quiz_is_out_of_date_once_one_of_its_own_games_changes(client, own_variants):
    own_variants(dr_pepper=DR_PEPPER)
    link = client.get("/quiz/?game=dr-pepper").url
    own_variants(dr_pepper=DR_PEPPER.replace("10 2 4", "K"))
    assert client.get(link).status_code == 410


def test_a_quiz_whose_link_is_altered_or_cut_short_says_so(client):
    link = client.get("/quiz/?game=razz").url
    altered = [link.replace("razz", "chicago"), f"{link}&level=3", f"{link[:100]}/", "/quiz/12x345678/sheet/"]
    assert {client.get(each).status_code for each in altered} == {410}


def test_the_sheet_has_no_answers_and_the_key_has_all_ten(client):
    sheet, key = on_paper(client, "")
    assert [page.text.count('class="key-answer"') for page in (sheet, key)] == [0, 10]
    assert [item.ref.token for item in sheet.context["items"]] == [item.ref.token for item in key.context["items"]]


def test_the_key_gives_every_five_that_is_as_good(client):
    _, key = on_paper(client, "game=razz&drill=hand&level=3")
    several = 0
    for item in key.context["items"]:
        cards = list(item.question.parts[0].options)
        best = [five for five in combinations(cards, 5) if brute.low(five) == brute.low(cards)]
        assert len(item.alternatives) == len(best) - 1
        several += len(best) > 1
    assert words(key).count("Just as right") == several > 0


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        ("game=kings&drill=low", "showing"),
        ("game=heinz-57&drill=winners", "two sevens"),
        ("game=london-lowball&drill=first", "ace-to-six"),
        ("game=follow-the-queen&drill=wild", "next up card"),
        ("game=good-bad-ugly&drill=wild", "nothing is wild"),
        ("game=mississippi-stud&drill=bet", "big bets"),
        ("game=eight-or-better&drill=pot", "odd chip"),
    ],
)
def test_the_sheet_prints_the_rule_that_decides(client, query, rule):
    assert rule in words(on_paper(client, query)[0]).lower()


def test_the_sheet_says_a_games_rule_once_however_many_questions_need_it(client):
    sheet, _ = on_paper(client, "game=high-low-split&drill=winners&home-low=ace-to-six")
    assert words(sheet).count("straights and flushes count against you") == 1


def test_a_game_that_is_asked_about_once_has_its_rules_beside_its_cards(client):
    sheet, _ = on_paper(client, "games=all&drill=winners")
    assert "at the end" not in words(sheet)
    assert all(item.small_print for item in sheet.context["items"])


def test_no_rule_stands_beside_a_printed_question_on_betting(client):
    questions, _, at_the_end = words(on_paper(client, "game=seven-card-stud&drill=bet")[0]).partition("If you need")
    for rule in ("Fifth street: big bets", "three raises"):
        assert (rule in questions, rule in at_the_end) == (False, True)


@pytest.mark.django_db
def test_a_quiz_warms_up_unless_told_otherwise(client):
    link = client.get("/quiz/?game=baseball,razz,eight-or-better").url
    assert {url.split("/")[3] for url in questions(client, link)} == {"winners", "low", "first", "wild"}
    assert all(client.get(url).status_code == 200 for url in questions(client, link))


def test_a_seeded_link_of_format_2_gives_the_same_hands(client):
    link = client.get("/quiz/?game=razz,baseball,chicago&level=1&seed=5&preset=standard").url
    marks_and_seeds = " ".join(entry[:11] for entry in link.split("/")[2].split("-"))
    assert marks_and_seeds == (
        "32445t9je3n 73293rk8mub 873187p3w55 8169647w01y 32445ktb2z2 "
        "13152xw78p5 32480e3x8yg 71680fo1yjk 32480r8nbnv 32480n9m7fu"
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_quiz_opens_though_two_of_its_games_share_a_mark_and_deal_alike(client, db, seed):
    url = f"/quiz/?game=soko,five-card-stud-high-low&drill=first&seed={seed}"
    assert client.get(url, follow=True).status_code == 200


def test_opening_a_quiz_works_out_each_games_marks_once(client, monkeypatch):
    link, mark = client.get("/quiz/?games=all").url, Mock(wraps=quiz_by_link._mark)
    monkeypatch.setattr(quiz_by_link, "_mark", mark)
    assert len(questions(client, link)) == 10
    assert mark.call_count <= len(variants()) * len(DRILLS) + 20


def skills_in(client, url):
    return [item.ref.skill.name for item in on_paper(client, url)[0].context["items"]]


@pytest.mark.parametrize(("slug", "trap"), [("soko", "four-card-hands"), ("murder", "look-alike-card")])
def test_a_new_quiz_has_its_games_own_trap_unless_it_is_easy_or_an_earlier_seeded_link(client, slug, trap):
    line_up = quiz_link([variants()[slug]], SimpleNamespace(house=variants()[slug].house)).partition("?")[2]
    assert trap in skills_in(client, f"game={slug}")
    assert trap in skills_in(client, line_up)
    assert trap not in skills_in(client, f"game={slug}&level=1")
    assert trap not in skills_in(client, f"game={slug}&seed=5")

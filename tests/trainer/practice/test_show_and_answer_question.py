import re
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.test import Client

from rulebook.engine import variants
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.table.house_rule_switches import BETTING, SWITCHES
from tests.games import sweep
from tests.own_files import DR_PEPPER
from tests.pages import HTMX, answer, deal, links, next_link, question_at, verdict, words
from trainer.drills.drills_for_each_game import DRILLS, SKILLS, drills_of, skills_of
from trainer.models.attempts import Attempt
from trainer.models.learners import Learner
from trainer.practice.printed_quiz import PrintedQuestion
from trainer.progress import save_answer

pytestmark = pytest.mark.django_db


def cards_in(response):
    return re.findall(r'data-card="(..)" data-face="(\w+)"', response.text)


@pytest.mark.parametrize("drill", DRILLS)
@pytest.mark.parametrize("right", [True, False])
def test_each_drill_is_answered_by_a_plain_post(client, drill, right):
    game = "kings" if skills_of(variants()["kings"], drill) and drill != "mishap" else "razz"
    response = answer(client, deal(client, f"/train/{game}/{drill}/"), right)
    assert (response.status_code, verdict(response)) == (200, "right" if right else "wrong")
    assert 'class="source"' in response.text
    assert client.get(next_link(response), follow=True).status_code == 200


def test_a_drill_that_the_variant_lacks_is_a_404(client):
    assert [client.get(f"/train/seven-card-stud/{drill}/").status_code for drill in ("low", "wild", "nope")] == [
        404
    ] * 3


@pytest.mark.parametrize("url", ["/train/razz/wild/", "/train/next/?drill=zz"])
def test_a_bad_link_speaks_of_kinds_of_question(client, url):
    assert "kind of question" in words(client.get(url))


@pytest.mark.parametrize(("game", "qualifies"), [("eight-or-better", True), ("razz", False), ("baseball", False)])
def test_the_hand_chart_says_which_of_its_lows_count(client, game, qualifies):
    page = client.get(f"/train/{game}/winners/", follow=True).text
    assert ("a low counts only if it is five different ranks, none above 8." in page) == qualifies


def test_the_cookie_comes_with_the_question_and_the_row_with_the_first_answer(client):
    url = deal(client)
    client.get(url)
    assert (bool(client.cookies["learner"].value), Learner.objects.count()) == (True, 0)
    answer(client, url)
    attempt = Attempt.objects.get()
    assert (attempt.variant, attempt.drill, attempt.right, attempt.skill in SKILLS) == ("razz", "winners", True, True)
    stored = {code for seat in attempt.question["seats"] for code in f"{seat['down']} {seat['up']}".split()}
    assert stored == {code for code, _ in cards_in(Client().get(url))}


def test_only_the_first_answer_scores_and_a_reload_shows_its_verdict(client):
    url = deal(client)
    answer(client, url, right=False)
    again = [answer(client, url), client.post(url, {"low": "99"}), client.get(url)]
    assert [(response.status_code, verdict(response)) for response in again] == [(200, "wrong")] * 3
    assert Attempt.objects.count() == 1


def test_two_tabs_keep_their_own_questions_and_share_a_streak(client):
    first, second = deal(client), deal(client, "/train/baseball/first/")
    assert "Streak 1" in words(answer(client, second))
    assert "Streak 2" in words(answer(client, first))
    assert "Streak 0" in words(answer(client, deal(client), right=False))


def test_each_live_seat_is_drawn_once_and_no_hidden_card_or_tag_is_in_the_page(client):
    url = deal(client, "/train/seven-card-stud/first/?level=3")
    response = client.get(url)
    seats = re.findall(r'data-seat="(\d)"', response.text)
    assert seats == list(question_at(url).parts[0].options)
    assert {face for _, face in cards_in(response)} == {"up"}
    assert response.text.count('aria-label="hidden card"') >= 2 * len(seats)
    assert not any(skill.title in response.text or skill.name in url for skill in SKILLS.values())
    assert re.search("(Skill|The trap): ", words(answer(client, url)))


def test_a_questions_url_carries_its_rules_and_ignores_the_readers(client):
    client.post("/house-rules/", {"home-low": "deuce-to-seven"})
    url = deal(client, "/train/lowball/low/")
    guest = Client()
    guest.post("/house-rules/", {"home-low": "ace-to-six"})
    assert "home-low=deuce-to-seven" in url
    assert cards_in(guest.get(url)) == cards_in(client.get(url))
    assert "Lows are deuce-to-seven" in words(guest.get(url))
    assert "home-low=deuce-to-seven" in next_link(answer(guest, url))


def test_a_question_outdated_by_a_change_of_rules_says_so_and_its_attempt_still_shows(client, own_variants):
    book = own_variants(dr_pepper=DR_PEPPER).variants
    url = deal(client, "/train/dr-pepper/winners/?skill=five-of-a-kind")
    client.post(url, {"high": []})
    assert question_at(url, book).parts[0].right
    own_variants(dr_pepper=DR_PEPPER.replace("10 2 4", "K"))
    response = client.get(url)
    assert (response.status_code, "out of date" in words(response), links(response)) == (
        410,
        True,
        ["/train/dr-pepper/winners/"],
    )
    assert "Who wins the pot?" in words(client.get("/progress/"))


def test_a_damaged_token_never_gives_a_different_question(client):
    path = deal(client).rstrip("/")
    damaged = [
        path[:-3],
        path[:-1] + "2",
        *(path[:at] + ("a" if path[at] != "a" else "b") + path[at + 1 :] for at in (-20, -10, -3)),
    ]
    assert {client.get(f"{each}/").status_code for each in damaged if each != path} <= {404, 410}


def test_no_low_is_the_absence_of_a_value_or_a_choice_of_its_own(client):
    urls = (deal(client, "/train/eight-or-better/low/?level=1") for _ in range(200))
    url = next(url for url in urls if not question_at(url).parts[0].right)
    contradictory = client.post(url, {"low": "0", "nobody": "low"})
    assert (contradictory.status_code, "Choose one or the other" in words(contradictory)) == (400, True)
    assert [verdict(Client().post(url, form)) for form in ({}, {"nobody": "low"})] == ["right", "right"]


def test_something_that_is_not_an_answer_is_not_scored(client):
    url = deal(client, "/train/razz/hand/?skill=best-five")
    response = client.post(url, {"hand": question_at(url).parts[0].right[:4]})
    assert (response.status_code, "exactly 5" in words(response), response.text.count(" checked")) == (400, True, 4)
    assert not Attempt.objects.exists()


def test_htmx_gets_the_drill_alone(client):
    response = answer(client, deal(client), headers=HTMX)
    assert ("<html" in response.text, verdict(response), "HX-Request" in response["Vary"]) == (False, "right", True)


def test_the_time_taken_comes_from_the_servers_own_stamp(client):
    for stamp in (lambda page: re.search(r'name="shown" value="([^"]+)"', page.text)[1], lambda page: "1:forged"):
        url = deal(client)
        client.post(url, question_at(url).right_answer | {"shown": stamp(client.get(url))})
    assert [attempt.milliseconds is None for attempt in Attempt.objects.order_by("id")] == [False, True]


def test_the_limit_on_answers_is_for_each_learner(client, monkeypatch):
    assert save_answer.ANSWERS_A_MINUTE >= 1000
    monkeypatch.setattr(save_answer, "ANSWERS_A_MINUTE", 2)
    statuses = [answer(client, deal(client)).status_code for _ in range(5)]  # five, in case the minute turns
    assert (statuses[:2], 429 in statuses, Attempt.objects.count()) == ([200, 200], True, statuses.count(200))
    assert answer(Client(), deal(client)).status_code == 200


def test_with_the_database_down_the_answer_is_kept_for_a_retry_and_the_rest_works(client, monkeypatch):
    def down(*arguments):
        raise OperationalError("database or disk is full")

    url = deal(client)
    with monkeypatch.context() as broken:
        broken.setattr("django.db.backends.utils.CursorWrapper.execute", down)
        response = answer(client, url)
        assert (response.status_code, "was not saved" in words(response), " checked" in response.text) == (
            503,
            True,
            True,
        )
        assert "was not saved" in answer(client, url, headers=HTMX).text
        working = [
            url,
            "/variants/razz/",
            "/variants/?q=razz",
            "/rules/",
            "/judge/",
            "/learn/lows/",
            "/train/",
            "/healthz",
        ]
        assert {client.get(page).status_code for page in working} == {200}
        assert client.get("/progress/").status_code == 503
    assert verdict(answer(client, url)) == "right"


def assert_its_sheet_holds_every_rule_that_its_key_cites(screen, drill):
    item = PrintedQuestion(SimpleNamespace(variant=screen.variant, drill=drill, question=screen.question))
    cited = {reason.rule for reason in item.explanation.reasons} & {*rules_by_key(screen.variant), *SWITCHES}
    printed = {*(rule.key for rule in item.rules), *item.question.switches}
    printed.add(BETTING)  # here it names a section of the common rules
    if "odd chip" in " ".join(item.small_print):
        printed.add("odd-chip")
    assert cited <= printed, drill


@sweep("slug")
def test_each_drill_of_every_variant_can_be_asked_on_a_page_and_on_paper(client, slug):
    """The first is a whole page. The rest come as they do to htmx, which has each dealt only once."""
    drills = [
        link.split("/")[3] for link in links(client.get(f"/variants/{slug}/")) if link.startswith(f"/train/{slug}/")
    ]
    assert set(drills) == {drill.name for drill in drills_of(variants()[slug])}
    for place, drill in enumerate(drills):
        page = client.get(f"/train/{slug}/{drill}/", headers=HTMX if place else {}, follow=True)
        asking = client.get(next_link(page), headers=HTMX) if "data-looked" in page.text else page
        assert 'name="csrfmiddlewaretoken"' in asking.text, drill
        if drill not in ("deal", "bet"):
            assert_its_sheet_holds_every_rule_that_its_key_cites(asking.context["screen"], drill)
    assert client.get(f"/train/next/?game={slug}", headers=HTMX).status_code == 200


def test_why_does_not_repeat_the_verdicts_sentence(client):
    for drill in ("winners", "first", "low", "hand", "pot"):
        for right in (True, False):
            html = answer(client, deal(client, f"/train/eight-or-better/{drill}/"), right).text
            assert html.count(re.search(r'<p class="point">(.*?)</p>', html)[1]) == 1, (drill, right)


def test_a_verdict_that_must_say_no_low_gives_the_high_too(client):
    urls = (deal(client, "/train/eight-or-better/winners/?level=1") for _ in range(200))
    url = next(url for url in urls if [len(part.right) for part in question_at(url).parts] == [1, 0])
    winner = int(question_at(url).parts[0].right[0])
    reply = client.post(url, {"high": 1 - winner, "low": winner})
    assert f"The answer: Seat {winner + 1} for high; no low" in words(reply)


def test_a_wrong_pick_with_the_same_kind_of_hand_is_told_who_beats_it(client):
    url = deal(client, "/train/seven-card-stud/winners/?skill=full-houses&level=1")
    winner = int(question_at(url).parts[0].right[0])
    assert f"and loses to Seat {winner + 1}. Both have a full house" in words(client.post(url, {"high": 1 - winner}))

"""The review, other lines, and what progress makes of them."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client

from rulebook.engine.errors import InputError
from rulebook.engine.explain.coach import advice
from rulebook.engine.players.deciding.costs_and_grades import Grade
from tests.pages import words
from tests.playing import action, choices, finish, net, sit
from trainer.models.attempts import Attempt
from trainer.models.hands import Hand, Mistake
from trainer.models.learners import Learner
from trainer.play.coach_effort_and_cache import assessed
from trainer.play.grading_and_saving_reviews import adopt_review
from trainer.play.mistakes_over_time import stretches
from trainer.play.resume_and_run_bots import decisions_in
from trainer.play.review_and_try_another_line import summary
from trainer.progress.running_totals import recount
from trainer.takeaway.importing.damaged_files import checking


@pytest.fixture
def folding_is_wrong(monkeypatch):
    """The engine's own tests say what a mistake is. Here a fold costs one and a half big bets, and all else is good."""
    price = advice.price

    def priced(choice, seen, **options):
        prices = price(choice, seen, **options)
        staying = [replace(each, cost=0, grade=Grade.GOOD) for each in prices.options if each.answer.action != "fold"]
        folds = [
            replace(each, cost=1.5, grade=Grade.BLUNDER) for each in prices.options if each.answer.action == "fold"
        ]
        return replace(prices, options=(*sorted(staying, key=lambda each: each.answer.total), *folds))

    monkeypatch.setattr(advice, "price", priced)


def folding(html):
    return {"choice": "fold" if "fold" in choices(html) else choices(html)[0]}


def exported(client):
    return json.loads(b"".join(client.get("/progress/export.json").streaming_content))


def test_every_choice_is_reviewed_and_none_before_the_hand_is_over(client):
    url, html = sit(client)
    assert client.get(f"{url}review/")["Location"] == url
    client.post(action(html), {"choice": "auto"})
    if net(html := client.get(url).text) is None:
        assert client.post(f"{url}review/0/").status_code == 404
    finish(client, html, lambda _: {"choice": "auto"})
    review, taps = client.get(f"{url}review/").text, Hand.objects.get().taps
    assert review.count('data-grade="good"') == review.count("Try another line") == taps
    assert "data-mistake" not in review
    assert client.post(f"{url}review/{taps}/").status_code == 404


@pytest.mark.parametrize("coached", ["on", "off"])
def test_no_choice_is_priced_twice_and_no_request_for_a_review_prices_two(client, monkeypatch, coached):
    price, priced = advice.price, []
    monkeypatch.setattr(advice, "price", lambda *spot, **options: priced.append(spot) or price(*spot, **options))
    html = finish(client, sit(client, query=f"players=3&opponents=easy&coach={coached}")[1])
    while 'hx-trigger="load, again' in html:
        before = len(priced)
        html = client.get(re.search(r'id="review"[^>]* hx-get="([^"]+)"', html)[1], HTTP_HX_REQUEST="true").text
        assert len(priced) - before == (coached == "off")
    assert len(priced) == html.count("data-grade=") == len(Hand.objects.get().review) > 1


def test_a_long_hands_rough_price_is_never_given_as_advice_but_advice_serves_its_review(client, monkeypatch):
    finish(client, sit(client)[1])
    then, price, priced = decisions_in(Hand.objects.get())[0].then, advice.price, []
    monkeypatch.setattr(advice, "price", lambda *spot, **options: priced.append(spot) or price(*spot, **options))
    counts = []
    for effort in (0.5, 0.5, 1, 1, 0.5):
        assessed(then, effort=effort)
        counts.append(len(priced))
    assert counts == [1, 1, 2, 2, 2]


def test_another_line_starts_from_the_same_table_and_counts_for_nothing(client, folding_is_wrong):
    url, first = sit(client)
    result = finish(client, first)
    again = client.post(f"{url}review/0/", follow=True).text
    assert re.findall(r'data-card="\w+"', again) == re.findall(r'data-card="\w+"', first)
    assert "not counted" in again
    assert f'href="{Hand.objects.get(original=None).get_absolute_url()}"' in again
    ended = finish(client, again, folding)
    assert "Next hand" not in ended
    line = Hand.objects.get(original__isnull=False)
    assert "data-mistake" in client.get(f"{line.get_absolute_url()}review/").text
    assert net(client.get(url).text) == net(result)
    assert "Hands played 1 Big bets lost to mistakes in 100 hands 0" in words(client.get("/progress/"))
    assert not Attempt.objects.exists()
    assert len(exported(client)["hands"]) == 1


def test_progress_counts_a_mistake_once_whether_or_not_its_review_was_opened(client, folding_is_wrong):
    opened, html = sit(client)
    finish(client, html, folding)
    for _ in range(2):
        assert client.get(f"{opened}review/").text.count("data-mistake") == 1
    finish(client, sit(client)[1], folding)
    sit(client)
    progress = client.get("/progress/")
    assert "Hands played 2 Big bets lost to mistakes in 100 hands 150" in words(progress)
    assert "Folding hands that are worth playing, twice, for 3.0 big bets" in words(progress)
    assert f"{Hand.objects.latest('started_at').get_absolute_url()}review/" in progress.text


def test_raising_a_hopeless_hand_to_the_end_counts_for_no_more_than_was_put_in(client, monkeypatch):
    price = advice.price

    def priced(choice, seen, **options):
        """Wherever a fold is on offer it is best, and staying in is priced with nine big bets of later losses."""
        prices = price(choice, seen, **options)
        folds = [replace(each, cost=0, grade=Grade.GOOD) for each in prices.options if each.answer.action == "fold"]
        cost, grade = (9, Grade.BLUNDER) if folds else (0, Grade.GOOD)
        rest = [replace(each, cost=cost, grade=grade) for each in prices.options if each.answer.action != "fold"]
        return replace(prices, options=(*folds, *rest))

    monkeypatch.setattr(advice, "price", priced)
    url, html = sit(client)
    finish(client, html, lambda html: {"choice": [each for each in choices(html) if each != "auto"][-1]})
    client.get(f"{url}review/")
    hand = Hand.objects.get()
    decisions, costs = decisions_in(hand), dict(Mistake.objects.values_list("choice", "cost"))
    assert costs
    for place, cost in costs.items():
        then, wager = decisions[place]
        assert cost * 10 == pytest.approx(
            then.choice.to_call + wager.total - max(seat.bet for seat in then.table.seats)
        )


def test_hands_move_with_a_code_are_exported_without_their_secrets_and_go_on_delete(client, folding_is_wrong):
    other, nets = Client(), []
    for each in (client, other):
        url, html = sit(each)
        nets.append(net(finish(each, html, folding)))
        each.get(f"{url}review/")
    code = re.search(r'class="code">([^<]+)', client.post("/progress/code/", follow=True).text)[1]
    other.post("/progress/join/", {"code": code})
    export = exported(client)
    assert [hand["net"] for hand in export["hands"]] == nets
    assert [attempt["drill"] for attempt in export["attempts"]] == ["played"] * 2
    assert export["hands"][0]["review"][-1]["leak"] == "folded-with-odds"
    assert not any(key in json.dumps(export) for key in Hand.objects.values_list("key", flat=True))
    client.post(f"{url}review/0/")
    other.post("/progress/delete/")
    assert (Hand.objects.count(), Mistake.objects.count()) == (0, 0)


def test_the_review_leads_with_the_costliest_choice_and_is_stored_without_words(client, folding_is_wrong, monkeypatch):
    url, html = sit(client)
    finish(client, client.post(action(html), {"choice": choices(html)[1]}, follow=True).text, folding)
    review, hand = (first := client.get(f"{url}review/")).text, Hand.objects.get()
    assert len(hand.choices) > 1
    assert re.findall(r'id="choice-(\d+)" data-grade="(\w+)"', review)[:2] == [
        (str(len(hand.choices)), "blunder"),
        ("1", "good"),
    ]
    assert review.count("Your costliest choice") == 1
    assert not re.search(r'"[^"]* [^"]*"', json.dumps(hand.review, separators=(",", ":")))
    monkeypatch.setattr(advice, "price", None)
    assert words(client.get(f"{url}review/")) == words(first)


def test_a_mistake_waits_in_the_queue_until_it_is_put_right_and_is_not_an_answer(client, folding_is_wrong):
    url, html = sit(client)
    finish(client, html, folding)
    for _ in range(2):
        client.get(f"{url}review/")
    assert "one miss" in words(client.get("/progress/")).replace("1 miss", "one miss")
    assert recount(Learner.objects.get()).total.answers == 0
    asked = client.get("/train/next/?mode=review", follow=True)
    assert "What would you do?" in asked.text
    address, (fold,) = asked.redirect_chain[-1][0], Attempt.objects.get().answer["option"]
    assert 'data-verdict="wrong"' in client.post(address, {"option": fold}, follow=True).text
    assert Attempt.objects.waiting().count() == 1
    assert 'data-verdict="right"' in client.post(address, {"option": "1"}, follow=True).text
    assert Attempt.objects.waiting().count() == 0


def test_a_review_from_an_export_is_taken_only_if_it_fits_its_hand(client, folding_is_wrong):
    url, html = sit(client)
    finish(client, html, folding)
    client.get(f"{url}review/")
    hand, stored = Hand.objects.get(), exported(client)["hands"][0]["review"]
    assert [(each.key, each.cost) for each in adopt_review(hand, stored)] == [("folded-with-odds", 1.5)]
    *rest, last = stored
    spoilt = [
        {"options": []},
        {"made": None},
        {"claims": [{"kind": "flush_draw"}]},
        {"made": last["made"] | {"cost": -1}},
    ]
    for review in (rest, "words", *([*rest, last | each] for each in spoilt)):
        with pytest.raises(InputError, match="hand 1 does not hold together"), checking("Hand 1"):
            adopt_review(hand, review)


def test_losses_are_shown_over_runs_of_hands():
    assert stretches([0.5] * 20 + [0.1] * 25) == [(1, 20, 50), (21, 45, pytest.approx(10))]
    assert [len(stretches([0] * hands)) for hands in (29, 30, 160, 161, 5000)] == [1, 2, 8, 4, 8]


@pytest.mark.parametrize(
    ("grades", "said"),
    [
        ("good", "Your one choice was good."),
        ("good good good", "All three of your choices were good."),
        ("blunder", "One blunder."),
        ("mistake good doubtful mistake", "One good choice, one doubtful choice and two mistakes."),
    ],
)
def test_the_summary_reads_aloud_however_few_the_choices(grades, said):
    assert summary([Grade(grade) for grade in grades.split()]) == said

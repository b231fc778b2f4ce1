"""Choosing what to practise."""

import re

import pytest

from tests.pages import answer, deal, links, practise, states, words
from trainer.drills.drills_for_each_game import SKILLS
from trainer.models.attempts import Attempt


@pytest.mark.django_db
def test_a_mix_keeps_to_the_chosen_games_and_drills(client):
    urls, _ = practise(
        client, "/train/next/?game=razz&game=baseball&drill=low&drill=wild&level=1&length=20", [True] * 20
    )
    assert {tuple(url.split("/")[2:4]) for url in urls} == {("razz", "low"), ("baseball", "wild")}


def test_a_chosen_drill_comes_up_even_if_the_first_games_lack_it(client):
    asked = {tuple(deal(client, "/train/next/?drill=wild,low").split("/")[2:4]) for _ in range(40)}
    assert {slug for slug, drill in asked if drill == "low"} == {"razz", "eight-or-better"}
    assert "wild" in {drill for _, drill in asked}


def test_every_game_can_be_chosen_at_once(client):
    assert len({deal(client, "/train/next/?games=all&game=razz").split("/")[2] for _ in range(40)}) > 25


def test_an_impossible_mix_says_so(client):
    assert "Choose more games" in words(client.get("/train/next/?game=razz&drill=wild"))


@pytest.mark.slow
@pytest.mark.django_db
def test_every_skill_can_be_drilled_by_name(client):
    for name in SKILLS:
        answer(client, deal(client, f"/train/next/?skill={name}"))
    assert list(Attempt.objects.order_by("id").values_list("skill", flat=True)) == list(SKILLS)


def test_a_mix_asks_a_drill_that_is_off_by_default_only_when_it_is_named(client):
    asked = {deal(client, "/train/next/?game=seven-card-stud&level=1").split("/")[3] for _ in range(60)}
    assert asked == {"winners", "first", "hand", "bet", "pot"}


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("game=raz", "Did you mean"),
        ("mode=sprunt", "no mode named"),
        ("level=4", "Level must be a whole number from 1 to 3"),
        ("length=101", "length must be a whole number from 1 to 100"),
        ("speed=fast", "Speed can be on or off"),
        ("of=../1", "not the name of a set"),
        ("mode=misses&of=lesson:lows:1", "names no set or sprint"),
        ("mode=daily&day=soon", "not a day’s date"),
        ("mode=misses&n=-1", "must be a whole number"),
        ("mode=lesson&of=lows&n=4", "no such question"),
        ("mode=quiz&of=a/b&n=1", "not the code of a quiz"),
        ("mode=quiz", "not the code of a quiz"),
    ],
)
def test_a_faulty_link_is_refused_with_its_cause(client, query, message):
    response = client.get(f"/train/next/?{query}")
    assert (response.status_code, message in words(response)) == (400, True)


@pytest.mark.django_db
def test_train_has_no_map_and_progress_maps_every_skill_once(client):
    assert links(client.get("/train/")) == ["/daily/"]
    answer(client, deal(client))
    page = client.get("/progress/?raises=4")
    assert sorted(link for link in links(page) if "skill=" in link) == sorted(
        f"/train/next/?skill={name}&raises=4" for name in SKILLS
    )
    assert list(states(page).values()).count("new") == len(SKILLS) - 1


def test_train_offers_three_ways_and_keeps_the_coachs_drill_under_its_options(client):
    ways, _, options = client.get("/train/").text.partition('<ul class="ways">')[2].partition("<details")
    assert re.findall(r">([^<>]+)</(?:button|a)>", ways) == ["Practise", "Sprint", "The daily hand"]
    assert 'name="drill" value="decide"' in options
    assert deal(client, "/train/next/?drill=decide").split("/")[3] == "decide"

from itertools import product
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.analysis.measured_steps_and_chips import Pace
from rulebook.engine.table.house_rule_switches import STANDARD, House, Stakes
from rulebook.host import time_and_cost_estimates as estimates
from rulebook.host.choosing_games import EXPERIENCE, MOODS, Planner, Taste
from rulebook.host.lineup_rows_and_totals import Evening
from rulebook.host.time_and_cost_estimates import Swing, buy_in, duration, hand_seconds, spells, swing, warning
from rulebook.host.why_chosen import ideas_among, new_ideas, reasons
from rulebook.library.lineup_and_next_deal import Lineup, seat_names
from rulebook.library.markdown_pages import book
from rulebook.library.models import HomeTable, Night


def planner(players, experience, mood, rng, minutes=180, taste=None, slugs=()):
    lineup = Lineup(names=seat_names((), players), experience=experience, mood=mood, minutes=minutes, slugs=slugs)
    return Planner(lineup, STANDARD, taste or Taste(), rng)


def plan(*answers, **more):
    return planner(*answers, **more).plan()


def games(*slugs):
    return [variants()[slug] for slug in slugs]


@pytest.mark.parametrize(("players", "experience", "mood"), list(product((2, 7, 8, 9), EXPERIENCE, MOODS)))
def test_a_line_up_suits_the_table_and_the_mood_and_runs_from_easy_to_hard(players, experience, mood):
    planned = plan(players, experience, mood, Random(1))
    assert len(set(planned)) == 5
    assert all(game.players >= min(players, 7) for game in planned)
    assert [game.difficulty for game in planned] == sorted(game.difficulty for game in planned)
    if mood == "low-risk":
        assert not any(game.matches_pot or game.supplies or game.no_peek for game in planned)
    if experience == "new":
        assert not any(game.supplies for game in planned)
    if mood == "wild":
        assert sum(game.has_wilds for game in planned) >= 4
    elif players < 8:
        assert len({game.family for game in planned}) >= 3


def test_no_reason_is_given_twice_and_none_names_a_game_that_has_not_been_played():
    rng, every = Random(1), list(variants().values())
    for _ in range(200):
        chosen = rng.sample(every, rng.randint(1, 12))
        said = reasons(chosen)
        assert len(set(said)) == len(chosen)
        for place, reason in enumerate(said):
            assert not reason.startswith("Builds on") or chosen[place].parent in chosen[:place]


def test_a_game_builds_on_another_only_if_that_comes_first():
    assert reasons(games("eight-or-better", "razz", "razzdugi"))[2].startswith("Builds on Razz,")
    assert reasons(games("eight-or-better", "razzdugi"))[1].startswith("After Stud Eight or Better, a rest")


@pytest.mark.parametrize(
    ("slug", "brings"),
    [
        ("anaconda", "passing cards"),
        ("stud-with-a-twist", "swapping a card"),
        ("mariah", "a pot that can ride"),
        ("soko", "four-card straights and flushes"),
        ("oxford-stud", "a split pot"),
        ("guillotine", "the risk of matching the pot"),
        ("low-hole-wild", "wilds that differ from player to player"),
        ("stud-with-the-bug", "a joker"),
    ],
)
def test_a_game_is_there_for_what_it_brings(slug, brings):
    assert reasons(games("home-stud", slug))[1] == f"Adds {brings}."


@pytest.mark.parametrize(("players", "minutes"), list(product((2, 6, 9), (60, 180, 300))))
def test_the_plan_fills_the_time_to_within_a_hand(players, minutes):
    shared = spells(plan(players, "seasoned", "wild", Random(2), minutes), players, minutes).values()
    assert 0 <= 60 * minutes - sum(spell.seconds for spell in shared) < min(spell.hand_seconds for spell in shared)


def test_a_hand_is_timed_from_its_measured_steps_or_else_from_its_deal(monkeypatch):
    steps = {"pace:hands": 2, "pace:deals": 2, "pace:cards": 60, "pace:bets": 40, "pace:choices": 2, "pace:shown": 4}
    monkeypatch.setattr(estimates, "pace_for", lambda game, players: Pace(steps) if game.slug == "razz" else None)
    razz, short, long = (hand_seconds(game, 6) for game in games("razz", "five-card-stud", "kings"))
    assert razz == 45 + 30 * 1.5 + 20 * 4 + 8 + 2 * 8
    assert 60 < short < long < 600


@pytest.mark.parametrize(("minutes", "told"), [(1, "5 min"), (37, "35 min"), (59, "1 hour"), (151, "2 h 30 min")])
def test_a_time_is_told_to_five_minutes(minutes, told):
    assert duration(minutes) == told


def test_a_buy_in_lasts_about_nine_nights_in_ten():
    rng, chips = Random(1), buy_in([Swing(50**2, 0), None], [30, 30], big_bet=1)

    def lasts():
        stack = chips
        return all((stack := stack + rng.gauss(0, 50)) > 0 for _ in range(60))

    assert 0.88 < sum(lasts() for _ in range(2000)) / 2000 < 0.94
    assert buy_in([None], [10], big_bet=10) is None


def test_swings_follow_the_stakes(monkeypatch):
    measured = {"pace:hands": 1, "swing:11": 10_000, "swing:22": 40_000, "loss:1": 1000, "loss:2": 4000}
    monkeypatch.setattr(estimates, "pace_for", lambda game, players: Pace(measured))
    razz = variants()["razz"]
    assert swing(razz, 6) == (100 + 400, 10 + 40)
    assert swing(razz.under(House(stakes=Stakes(2, 4, 10, 20))), 6) == (4 * 500, 2 * 50)
    assert swing(razz.under(STANDARD.switched("betting", "spread")), 6).bad_hand == 15 + 40


def test_only_a_game_that_can_cost_far_more_than_the_rest_is_flagged():
    (kings, baseball), rest = games("kings", "baseball"), [Swing(0, 80), Swing(0, 100), None, Swing(0, 120)]
    assert warning(kings, Swing(0, 150), rest) == ""
    assert warning(kings, Swing(0, 302), rest) == (
        "A bad hand loses about 300 chips, against 100 chips in a typical one of the other games."
    )
    assert warning(baseball, None, rest) == "Matching the pot has no cap."


def rows(planned, players, experience, mood, house=STANDARD):
    slugs = tuple(game.slug for game in planned)
    lineup = Lineup(slugs=slugs, names=seat_names((), players), experience=experience, mood=mood)
    return Evening(Night(table=HomeTable(), own_rules=house.changes, state=lineup.model_dump())).rows


@pytest.mark.parametrize("seed", range(6))
def test_a_classic_night_for_newcomers_keeps_to_studs_own_deal_month_after_month(seed):
    first = plan(6, "new", "classic", Random(seed))
    second = plan(6, "new", "classic", Random(seed), taste=Taste(last_time=[game.slug for game in first]))
    assert len({game.slug for game in first}.intersection(book().best_known)) >= 4
    assert not any(game.no_peek or game.has_card_choice for game in (*first, *second))
    assert set(first).isdisjoint(second)


@pytest.mark.parametrize("mood", MOODS)
def test_only_a_couple_of_last_times_games_return_even_if_all_were_liked(mood):
    last = [game.slug for game in plan(6, "some", mood, Random(1))]
    again = plan(6, "some", mood, Random(1), taste=Taste(liked=last, last_time=last))
    assert sum(game.slug in last for game in again) == 2


def test_newcomers_are_told_every_new_idea_in_a_game():
    assert rows(games("deuces-wild", "chicago-taxi"), 6, "new", "wild")[1].reason == (
        "Adds wilds that differ from player to player, a prize for a suit in the hole and a split pot."
    )


@pytest.mark.parametrize("seed", range(5))
def test_nine_newcomers_meet_one_idea_at_a_time_in_the_games_that_seat_most(seed):
    wild = plan(9, "new", "wild", Random(seed))
    assert all(len(new_ideas(game, ideas_among(wild[:place]))) <= 1 for place, game in enumerate(wild))
    assert not any(game.matches_pot for game in wild)
    assert any(game.players == 8 for game in wild)
    assert sum(game.players == 8 for game in plan(9, "new", "low-risk", Random(seed))) >= 3


@pytest.mark.parametrize("experience", EXPERIENCE)
def test_a_low_risk_night_holds_no_game_that_it_flags(monkeypatch, experience):
    monkeypatch.setattr(estimates, "swing", lambda game, players: Swing(1, 100 if game.difficulty < 2 else 300))
    for seed in range(4):
        planned = plan(2, experience, "low-risk", Random(seed))
        assert [row.warning for row in rows(planned, 2, experience, "low-risk")] == [""] * 5
        slugs = [game.slug for game in planned]
        planned[-1] = planner(2, experience, "low-risk", Random(seed), slugs=slugs).substitute(slugs[-1])
        assert [row.warning for row in rows(planned, 2, experience, "low-risk")] == [""] * 5

from math import sqrt

import pytest

from rulebook.engine import variants
from rulebook.engine.analysis.measured_steps_and_chips import most_a_hand_costs
from rulebook.engine.analysis.play_measured_hands import HANDS, measure
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.table.house_rule_switches import PRESETS
from rulebook.engine.table.stakes import Stakes
from rulebook.library.figures import stored_figures
from tests.games import sweep

ALL_HANDS = 133_784_560


def shipped(slug, players):
    return stored_figures.records_in(stored_figures.SHIPPED)[slug]["tables"][str(players)]


@sweep("variant")
def test_the_shipped_figures_are_current(variant):
    record = stored_figures.records_in(stored_figures.SHIPPED)[variant.slug]
    assert stored_figures.is_current(variant, record), "Run: studbook measure --book"
    assert {int(size): measured["hands"] for size, measured in record["tables"].items()} == dict.fromkeys(
        range(2, variant.players + 1), HANDS
    )


def test_one_whole_table_of_figures_comes_out_the_same_again():
    assert measure(variants()["chicago"], 2) == shipped("chicago", 2)


def near(count, chance_for_one):
    """Whether a heads-up count fits a published chance for one hand. Two hands are nearly independent."""
    expected = 1 - (1 - chance_for_one) ** 2
    return abs(count / HANDS - expected) < 3 * sqrt(expected * (1 - expected) / HANDS) + 0.05 * expected


def test_the_method_agrees_with_the_published_counts():
    lows = sum(count for key, count in shipped("eight-or-better", 2).items() if key.startswith("share-low"))
    sevens_or_better = sum(shipped("razz", 2)[f"share-low:{top}"] for top in (5, 6, 7))
    assert near(lows, 24_530_944 / ALL_HANDS)
    assert near(sevens_or_better, (781_824 + 3_151_360 + 7_426_560) / ALL_HANDS)
    assert near(shipped("woolworth", 2)["share-high:9"], 4_894_392 / ALL_HANDS)


def test_eight_players_always_run_a_cardroom_deck_out_and_six_never_do():
    assert (shipped("razz", 8)["shared-card"], "short-deck" in shipped("razz", 6)) == (HANDS, False)


@pytest.mark.parametrize(
    ("slug", "preset", "cost"),
    [
        ("razz", "standard", 1 + 4 * (5 + 5 + 10 + 10 + 10)),
        ("seven-card-stud", "standard", 1 + 4 * (5 + 10 + 10 + 10 + 10)),
        ("seven-card-stud", "tournament", 1 + 5 * (5 + 5 + 10 + 10 + 10)),
        ("serial-regicide", "standard", 1 + 4 * (5 + 5 + 4 * 10) + 5 * (1 + 4)),
        ("night-baseball", "standard", 1 + 4 * (5 + 5 + 5 * 10)),
    ],
)
def test_the_most_that_a_hand_can_cost(slug, preset, cost):
    assert most_a_hand_costs(variants()[slug].under(PRESETS[preset]), Stakes(), rounds=7) == cost


def test_every_variant_can_be_explained_aloud_in_twenty_seconds():
    assert max(len(spoken_summary(variant).split()) for variant in variants().values()) <= 50  # at 150 words a minute

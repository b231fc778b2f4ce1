"""An example hand's words agree with its pictures."""

import re

import pytest

from rulebook.engine import play, variants
from rulebook.engine.analysis.example_hand_search import example_deal, example_seed
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.why_acts_first import why_first
from rulebook.engine.table.events import Opened
from tests.games import sweep
from tests.stacking import stacked


def told(slug, number=0):
    variant = variants()[slug]
    return frames(example_deal(variant, example_seed(variant, number)))


@pytest.mark.parametrize(
    ("slug", "reason"),
    [
        ("action-razz", "beats any hand without one"),
        ("heinz-57", "wins the pot with two sevens"),
        ("kings", "a king showing bars a player from low"),
        ("london-lowball", "but that is a (straight|flush)"),
        ("deuce-to-seven-razz", "but that is a (straight|flush)"),
        ("heritage-classic", "lowest down card is .*, so .* are wild in that hand"),
        ("guillotine", "bet and lost, so pays"),
    ],
)
def test_an_example_gives_the_reason_for_its_twist(slug, reason):
    for number in range(4):
        assert re.search(reason, " ".join(frame.text for frame in told(slug, number)))


@pytest.mark.parametrize(
    "variant", [v for v in variants().values() if any(w.follows for w in v.wilds)], ids=lambda v: v.slug
)
def test_no_picture_marks_a_rank_that_its_words_have_just_ended(variant):
    ended = 0
    for number in range(8):
        for frame in told(variant.slug, number):
            marked = {s.card.rank.plural for seat in frame.view.seats for s in seat.cards if s.wild and s.card}
            for now, gone in re.findall(r"(?:(\w+) are now wild, and )?(\w+) are (?:not\.|no longer wild)", frame.text)[
                -1:
            ]:
                ended += 1
                assert gone.lower() not in marked
                assert gone.lower() not in " ".join(frame.view.notes)
                assert now.lower() in " ".join(frame.view.notes)
    assert ended


def test_a_last_queen_cancels_the_wild_in_the_same_picture():
    hand = stacked("follow-the-queen-queens-wild", "2c 3c Qd 5h 6h 7h", "2d 3d 8s 9s Ts Qh").hand
    (frame,) = [frame for frame in frames(hand) if "cancels" in frame.text]
    assert (frame.view.notes, "Eights are no longer wild" in frame.text) == (("Wild: queens.",), True)


@sweep("variant")
def test_each_step_has_the_heading_of_what_happens_in_it(variant):
    headings = {
        "Everyone antes": ("The ante", "A redeal"),
        "dealt back in": ("A redeal",),
        "bet and lost": ("After the hand",),
    }
    for frame in told(variant.slug):
        fitting = [titles for words, titles in headings.items() if words in frame.text]
        assert all(frame.title in titles for titles in fitting), frame.text
        assert fitting or frame.title not in ("", "The ante", "A redeal", "After the hand"), frame.text


def test_equal_boards_are_said_to_tie():
    hand = play(variants()["shifting-sands"], 4, 1, folds=False)
    table = hand.table_before(hand.cuts(Opened)[0])
    assert why_first(hand.variant, table, False)[0].text.startswith("Seat 1 ties for the best high board")


def test_a_round_of_discards_is_told_once():
    hand = play(variants()["mississippi-mud"], 4, 1, folds=False)
    assert "Seats 1 to 4 each discard two cards." in [frame.text for frame in frames(hand)]


def test_a_pot_with_no_share_won_is_said_to_be_split_once():
    hand = stacked("double-qualifier", "Ks Kd 9h 9c 4d Jc 2s", "Qs Qd Th Tc 4h Jd 3s").hand
    text = " ".join(frame.text for frame in frames(hand))
    assert "With no share won, those still in split the pot." in text
    assert text.count("split") == 1


def test_a_player_who_wins_every_contest_is_said_to():
    hand = stacked("royal-chicago", "As 2s Ad Ah 9c 7d 4h", "Kd Qh 8c 6d 3h Jc 5d").hand
    assert any("Seat 1 wins all three contests" in frame.text for frame in frames(hand))


@pytest.mark.parametrize("slug", ["razz", "eight-or-better", "guillotine"])
def test_the_five_that_play_stay_outlined_to_the_last_step(slug):
    steps = told(slug)
    showdown = next(frame for frame in steps if frame.title == "Showdown")
    assert steps[-1] is not showdown
    assert len(steps[-1].lifted) >= 5
    assert (steps[-1].lifted, steps[-1].results) == (showdown.lifted, showdown.results)

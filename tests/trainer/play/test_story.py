"""What the log and the table say of a no-peek turn, and of a player who is put out."""

import re

import pytest

from rulebook.engine import play, variants
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.hand_move_by_move import moves
from rulebook.engine.running.table_view_hiding_cards import view_of
from rulebook.engine.table.events import Exposed, Folded
from rulebook.engine.table.you_or_name import YOU
from tests.games import sweep
from tests.pages import words
from tests.playing import finish, sit
from tests.stacking import stacked
from trainer.play.drawing_the_table import drawn_table
from trainer.play.hide_hand_name_and_folds import Aids
from trainer.play.position_in_a_hand import SeatPosition

KING, NINES, NOTHING = "Ks 2d 2h 5d 6d 7d 8h", "9d 4c 9h 3d 3h 5h 6h", "2c 3c 5c 7s 8s Js Qs"


def seen_by(seat, hand):
    names = ["Ada", "Ben", "Cleo"]
    names[seat] = YOU
    return SeatPosition(hand, seat, names)


def steps(position, cut=None):
    return moves(position.record, position.names, cut or position.cut)


def turns(position):
    return [step.text for step in steps(position) if "turn" in step.text or "out" in step.text]


def test_a_run_of_turned_cards_and_its_end_are_one_sentence():
    hand = stacked("no-peek", KING, NINES, NOTHING).hand
    assert turns(seen_by(0, hand))[:3] == [
        "You turn up K♠, and take the lead.",
        "Ben turns up 9♦, 4♣ and then 9♥, and takes the lead.",
        "Cleo turns up 2♣, 3♣, 5♣, 7♠, 8♠, J♠ and then Q♠, but cannot take the lead, and is out.",
    ]
    assert turns(seen_by(2, hand))[2].endswith("but cannot take the lead, and are out.")


def test_a_card_that_sets_something_off_ends_the_sentence():
    hand = stacked("night-baseball", KING, "7c 4c 8c Ac 5h 6h Th").hand
    told = [step.text for step in steps(seen_by(0, hand))]
    at = told.index("Ben turns up 7♣ and then 4♣.")
    assert "extra card" in told[at + 1]
    assert "Ben turns up 8♣ and then A♣, and takes the lead." in told[at + 2 :]


def test_only_the_newest_card_of_your_own_run_slides_in():
    hand = stacked("no-peek", KING, NINES).hand
    second = hand.cuts(Exposed)[2]
    step = steps(seen_by(1, hand), second + 1)[-1]
    assert (step.text, [card.code for card in step.cards_since(second)]) == ("You turn up 9♦ and then 4♣.", ["4c"])


@pytest.mark.parametrize(
    ("slug", "hands", "centre", "label"),
    [
        ("no-peek", (KING, NINES, NOTHING), "", "Out of cards"),
        ("mexican-sweat", (KING, "Ah", "2c 8s"), "8d", "Out on an eight"),
        ("six-youre-out", ("Ks", "Ah", "2c 6s"), "", "Out on a six"),
        ("good-bad-ugly", ("2c 3c 4c 5c 6c 7c", "2d 3d 4d 5d 6d 7d", "2h 3h Jh"), "Ks Qs Js", "Out on a jack"),
    ],
)
def test_a_player_who_is_put_out_is_not_said_to_have_folded(slug, hands, centre, label):
    hand = stacked(slug, *hands, centre=centre).hand
    cut = hand.cuts(Folded)[0] + 1
    table = hand.table_before(cut)
    rows = drawn_table(seen_by(0, hand), cut, table, Aids(), focus=None, fresh=()).rows
    assert [row.seat.gone for row in rows if not row.seat.live] == [label]
    assert frames(hand)[-1].view.seats[2].gone == label
    assert view_of(hand.variant, table).seats[2].gone == "Out"


@pytest.mark.parametrize("slug", ["seven-card-stud", "night-baseball"])
def test_a_player_who_folds_is_said_to_have_folded(client, slug):
    url, html = sit(client, slug, "players=5&opponents=easy")
    finish(client, html, lambda html: {"choice": "fold" if 'value="fold"' in html else "auto"})
    page = client.get(url)
    assert "You fold" in words(page)
    assert "<small>Folded</small>" in re.search(r"<li [^>]*data-you.*?</li>", page.text, re.DOTALL)[0]


def log(slug, seed, seat=0):
    return [step.text for step in steps(seen_by(seat, play(variants()[slug], 3, seed, folds=False)))]


@pytest.mark.parametrize(
    ("slug", "once", "twice"),
    [
        ("grocery-store-dots", r"Ben pays \d chips? for \w+[♣♦♥♠]\.", r"pays [^.]*\. Ben takes"),
        ("price-is-right", r"unseen card, which stays down\. Your new card is", r"takes? the unseen card"),
        (
            "english-stud",
            r"You throw away a down card and get another\. Your new card is",
            r"throws away [^.]*\. Ben gets",
        ),
        ("take-it-or-leave-it", r"You are offered \S+ and keep it\.", r"offered \S+ You keep"),
    ],
)
def test_one_move_is_one_sentence(slug, once, twice):
    told = " ".join(text for seed in range(12) for text in log(slug, seed))
    assert re.search(once, told)
    assert not re.search(twice, told)


def test_the_visitor_opens_in_the_second_person_where_nothing_shows():
    assert "No player has an up card of their own. You are nearest the dealer’s left, so open." in log("anaconda", 1)


def test_a_player_who_fails_both_ways_is_told_why():
    failed = 0
    for seed in range(40):
        hand = play(variants()["price-is-right"], 3, seed, folds=False)
        for seat in hand.showdown.awards[0].failed if not hand.showdown.awards[0].cards_speak else ():
            failed += 1
            told = " ".join(log("price-is-right", seed, seat))
            assert re.search(r"You declared both ways but (lose|only tie) [^.]*, so win nothing at all\.", told)
    assert failed


@pytest.mark.parametrize(
    ("slug", "hands", "centre", "yours", "theirs"),
    [
        (
            "baseball",
            ("Ks", "Ah", "2c 7d 4s 8h"),
            "",
            ["You get 4♠.", "The four earns you an extra card, 8♥."],
            ["Cleo gets 4♠.", "The four earns Cleo an extra card, 8♥."],
        ),
        (
            "baseball",
            ("Ks", "Ah", "2c 7d 3s"),
            "",
            ["You get 3♠.", "You must match the pot or fold."],
            ["Cleo gets 3♠.", "Cleo must match the pot or fold."],
        ),
        (
            "mexican-sweat",
            (KING, "Ah", "2c 8s"),
            "8d",
            ["You turn up 2♣ and then 8♠.", "You are out, for matching the kill card."],
            ["Cleo turns up 2♣ and then 8♠.", "Cleo is out, for matching the kill card."],
        ),
        (
            "six-youre-out",
            ("Ks", "Ah", "2c 7d 6s"),
            "",
            ["You turn up 2♣, 7♦ and then 6♠.", "You are put out by the six."],
            ["Cleo turns up 2♣, 7♦ and then 6♠.", "Cleo is put out by the six."],
        ),
    ],
)
def test_what_a_card_sets_off_is_said_once_and_of_its_holder(slug, hands, centre, yours, theirs):
    hand = stacked(slug, *hands, centre=centre).hand
    for seat, expected in ((2, yours), (0, theirs)):
        told = [step.text for step in steps(seen_by(seat, hand))]
        assert told[told.index(expected[0]) :][:2] == expected


@sweep("slug", lambda variant: variant.listeners)
def test_nobody_is_called_the_player(slug):
    hands = [play(variants()[slug], 3, seed, folds=False) for seed in range(4)]
    told = [step.text for hand in hands for step in (*steps(seen_by(0, hand)), *frames(hand))]
    assert [text for text in told if re.search(r"(^|[.:] )(the|this) player\b", text, re.IGNORECASE)] == []


def test_a_turned_marker_is_named_once():
    told = " ".join(log("good-bad-ugly", 1))
    assert re.search(r"The Ugly is turned: \w+[♣♦♥♠]\. Anyone showing its rank must fold\.", told)


def test_the_visitor_is_said_once_to_bring_it_in():
    told = [step.text for step in steps(seen_by(0, stacked("seven-card-stud", "As Ks 2c", "Ah Kh 9d").hand))]
    assert "You have the lowest door card, 2♣." in told
    assert len(re.findall("brings? it in", " ".join(told))) == 1

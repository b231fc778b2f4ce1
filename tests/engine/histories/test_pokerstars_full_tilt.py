"""The card rooms' text."""

from contextlib import suppress
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import DECK
from rulebook.engine.errors import InputError
from rulebook.engine.histories.parsed_history import HistoryError, OtherGame
from rulebook.engine.histories.split_file_into_hands import MAX_BYTES, MAX_HANDS, replay_hand, split_hands
from rulebook.engine.histories.write_phh import rewrite_phh
from rulebook.engine.running.hand_record import PlayedHand
from rulebook.engine.table.events import StreetBegan
from tests.histories import ALL_IN, HOLDEM, MUCK, SIDE_POTS, SPOT, line_of, replayed, told

ZOE = "[Zoë] (x)"
EXPECTED = {
    SIDE_POTS: (ZOE, ["call", "call", "call", "bet", "check", "bet"], {"Al": 4300, "Al: folds": 3100, ZOE: 7400}),
    ALL_IN: ("Nora", ["complete", "raise"], {"Nora": 344700}),
    MUCK: ("Ivy", ["complete", "bet", "bet", "check", "bet"], {"Ivy": 730}),
}
each_hand = pytest.mark.parametrize("text", EXPECTED, ids=["side pots", "all-in", "muck"])


def test_every_recorded_history_reads_whole(shared):
    for case in shared("cases/histories.jsonl"):
        replay, (you, made, won) = replayed(case["history"]), told(case["history"])
        made = ["bet" if action in ("complete", "raise") else action for action in made]
        assert {"variant": replay.record.variant.slug, "you": you, "made": made, "paid": sorted(won)} == case["expect"]
        assert isinstance(replay.record, PlayedHand)
        assert not replay.history.unread
        again = replayed(rewrite_phh(replay, replay.seat_of()))
        assert (again.record.answers, again.won, again.rake) == (replay.record.answers, replay.won, replay.rake)


@each_hand
def test_names_chat_and_comings_and_goings_do_not_disturb_the_actions(text):
    assert told(text) == EXPECTED[text]
    assert not replayed(text).history.unread


@each_hand
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n").rstrip(),
        lambda text: "Here it is:\n\n> " + text.replace("\n", "\n> "),
        lambda text: "    " + text.replace("\n", "\n\t").replace(" to ", "\xa0to "),
        lambda text: text.replace(" - ", " – ").replace("'", "’"),
        lambda text: HOLDEM + "\n\n" + text + "\n****** # 2 ******\n" + HOLDEM,
    ],
)
def test_a_hand_reads_the_same_however_it_was_saved(text, saved):
    assert told(saved(text)) == EXPECTED[text]


@pytest.mark.parametrize(
    ("header", "limits"),
    [
        ("Full Tilt Poker Game #1: Table Elm (heads up) - FL Razz - €500/€1,000 Ante €100 - 1:02:03 ET", "€500/€1,000"),
        (
            "FullTiltPoker Game #1: $5 + $1 Stud H/L (12), Table 1 - 500/1K Ante 100 - Limit Razz - 2009/1/2",
            "500.00/1,",
        ),
    ],
)
def test_full_tilt_has_more_than_one_first_line(header, limits):
    replay = replayed(header + ALL_IN[ALL_IN.index("\n") :])
    assert replay.record.variant.slug == "razz"
    assert replay.record.variant.house.limits.startswith(limits)


def test_every_street_is_dealt_after_an_all_in_and_the_rake_leaves_the_table():
    replay = replayed(ALL_IN)
    assert len(replay.record.cuts(StreetBegan)) == 5
    assert [seat.stack for seat in replay.record.table.seats] == [1424750, 0, 1975000]
    assert replay.rake == 300


def test_another_player_can_be_followed_only_if_their_cards_were_shown():
    assert told(ALL_IN, "old tom")[:2] == ("Old Tom", ["raise", "call"])
    with pytest.raises(HistoryError, match="Jon’s hole cards"):
        told(MUCK, "Jon")
    with pytest.raises(InputError, match="The players are Ivy, Jon and Kit"):
        told(MUCK, "Nobody")


def test_a_room_may_pass_over_an_all_in_to_the_next_best_board():
    text = SIDE_POTS.replace(f"{ZOE}: checks\nAl: checks", f"Al: checks\n{ZOE}: checks")
    text = text.replace("[Kd 9s Jc] [5c]", "[Kd 9s Jc] [Ad]").replace("Jc 5c 2h", "Jc Ad 2h")
    assert told(text) == EXPECTED[SIDE_POTS]


@pytest.mark.parametrize(
    "river", ["*** RIVER *** [As]\n{}*** SUMMARY ***\n", "*** RIVER ***\n{}*** SUMMARY ***\nBoard [As]"]
)
def test_eight_players_share_the_river(river):
    """The first seat has a card of each of six ranks, and each later one does a little better."""
    hands = {f"P{seat}": [card.code for card in DECK[seat:48:8]] for seat in range(8)}
    lines = ["PokerStars Hand #1:  Razz Limit (10/20) - 2015/05/06 7:08:09 ET", "Table 'Elm' 8-max (Play Money)"]
    lines += [f"Seat {seat}: {name} (100 in chips)" for seat, name in enumerate(hands, 1)]
    lines += ["*** 3rd STREET ***", *(f"Dealt to {name} [{' '.join(cards[:3])}]" for name, cards in hands.items())]
    lines += ["P7: brings in for 3", *(f"P{seat}: calls 3" for seat in range(7))]
    checks = [f"{name}: checks" for name in hands]
    for street in (4, 5, 6):
        lines.append(f"*** {street}th STREET ***")
        lines += [f"Dealt to {n} [{' '.join(c[: street - 1])}] [{c[street - 1]}]" for n, c in hands.items()] + checks
    ending = "\n".join([*checks, *(f"P{seat} collected 6 from pot" for seat in range(4))]) + "\n"
    replay = replayed("\n".join([*lines, river.format(ending)]))
    assert [card.code for card in replay.record.table.shared] == ["As"]
    assert sorted(replay.won) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("Kit: brings in", "Jon: brings in", "the door cards give Kit the bring-in"),
        ("Jon: checks\nKit: folds", "Kit: checks\nJon: folds", "the boards have Jon act first"),
        ("Jon: calls $0.50\n", "Kit: calls $0.50\n", "it is Jon’s turn"),
        ("Jon: calls $0.50", "Jon: calls $0.40", "could call 50¢, raise to $1 or fold"),
        ("Jon: calls $0.50", "Jon: checks", "No house rule allows this"),
        ("Ivy: raises $0.25 to $0.50", "Ivy: raises $2 to $2.25", "complete to 50¢"),
        ("Jon: calls $0.50", "Jon: juggles $0.50", "cannot be read"),
        ("Jon: calls $0.50", "Jon: calls $0.5.0", "must be chips or money"),
        ("[2d] [Tc]", "[2d] [Qc]", "Q♣ is in this hand twice"),
        ("[2d] [Tc]", "[2d] [1x]", "not a run of cards"),
        ("[2d] [Tc]", "[2h] [Tc]", "cards that Kit already has"),
        ("*** 5th", "*** 6th", "out of order"),
        ("shows [Qc Qd", "shows [As Qd", "not the ones that this player was dealt"),
        ("Ivy collected", "Jon collected", "which pays Ivy"),
        ("collected $7.30", "collected $73", "more than the pot"),
        ("| Rake $0.35", "| Rake $0.15", "do not come to the pot"),
    ],
)
def test_what_cannot_be_squared_is_refused_at_its_line(old, new, fault):
    with pytest.raises(HistoryError) as refusal:
        replayed(MUCK.replace(old, new, 1))
    assert fault in str(refusal.value)
    assert str(refusal.value).startswith(f"Line {line_of(MUCK, old)}: ")


def test_a_line_that_is_not_understood_is_reported_even_if_the_hand_adds_up():
    text = MUCK.replace("Jon: checks", "Zzz\nJon: checks", 1)
    assert replayed(text).history.unread == (line_of(text, "Zzz"),)


def test_lines_are_counted_through_the_whole_file():
    text = f"{MUCK}\n\n{HOLDEM}\n{ALL_IN.replace('Pia folds', 'Nora folds')}"
    _, other, faulty = split_hands(text)
    with pytest.raises(OtherGame):
        replay_hand(other, variants())
    with pytest.raises(HistoryError, match=f"Line {line_of(text, 'Nora folds')}: Nora acts"):
        replay_hand(faulty, variants())


@each_hand
def test_a_hand_cut_off_anywhere_is_replayed_as_far_as_it_goes(text):
    _, made, _ = EXPECTED[text]
    for cut in range(text.index("brings in"), len(text), 7):
        if text[:cut].rstrip().endswith("Al: folds"):  # which is then an action, and not a name
            continue
        so_far = [action for action in told(text[:cut])[1] if action]
        assert so_far == made[: len(so_far)]
    assert so_far == made


def test_the_limits_are_stated():
    with pytest.raises(InputError, match="2,000 hands"):
        split_hands(HOLDEM * (MAX_HANDS + 1))
    with pytest.raises(InputError, match="5 MB"):
        split_hands("x" * (MAX_BYTES + 1))
    with pytest.raises(InputError, match="30,000 characters"):
        replayed(MUCK + "x" * 30_000)
    with pytest.raises(InputError, match="the table is full"):
        replayed(MUCK.replace("Seat 3", "".join(f"Seat 9: P{n} (1 in chips)\n" for n in range(9)) + "Seat 3", 1))


def mangled(text, rng):
    lines = text.split("\n")
    for _ in range(rng.choice([1, 1, 2, 4])):
        here, there = rng.randrange(len(lines)), rng.randrange(len(lines))
        words, odd = (
            lines[here].split(" "),
            ["", "0", "-1", "1e999", "nan", "9" * 40, "??", "[]", "\0", "p9", "Jk", "5K"],
        )
        words[rng.randrange(len(words))] = rng.choice([*odd, *rng.choices(text.split(), k=24)])
        cut = rng.randrange(len(lines[here]) + 1)
        changed = lines[here][:cut] + rng.choice('0159"[]?Ashp ') + lines[here][cut + 1 :]
        lines[here : here + 1] = rng.choice([[], [lines[there]], [lines[here]] * 2, [" ".join(words)], [changed]])
    return "\n".join(lines[: rng.choice([None, None, rng.randrange(len(lines))])])


@pytest.mark.parametrize("count", [400, pytest.param(2500, marks=pytest.mark.slow)])
def test_mangled_text_is_replayed_or_clearly_refused(count):
    rng, read = Random(count), 0
    samples = [*EXPECTED, SPOT, *(rewrite_phh(replayed(text), replayed(text).seat_of()) for text in EXPECTED)]
    for _ in range(count):
        text, kept = mangled(rng.choice(samples), rng), None
        with suppress(InputError):
            replay = replayed(text)
            seat = replay.seat_of()
            kept = rewrite_phh(replay, seat)
        if kept:
            read += 1
            assert told(kept)[1] == told(text)[1], text
            assert replayed(kept).won == replay.won, text
    assert count / 10 < read < count / 2

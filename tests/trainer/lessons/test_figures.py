"""Every figure that the lessons on playing print is worked out again here, from the cards that they show."""

import re
from itertools import combinations
from math import comb

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import DECK
from rulebook.engine.explain.coach import assess
from rulebook.engine.histories.split_file_into_hands import replay_first
from rulebook.engine.odds.equity import odds
from rulebook.engine.odds.typed_position import position_from
from rulebook.engine.table.stakes import Stakes
from rulebook.web.markdown_to_html import render
from tests import brute
from trainer.lessons.course import lessons

CARDS = {card.label: card for card in DECK}
PERCENT = re.compile(r"([\d.]+)%")
PLAYING = [lesson for lesson in lessons().values() if lesson.part == 2]


def examples(lesson):
    """Each example on the felt: its caption, and its rows of cards."""
    for block in re.findall(r"(?:^> .*\n?)+", lesson.text, re.M):
        caption, *rows = block.splitlines()
        yield caption, [[CARDS[label] for label in re.findall(r"(?:10|\w)[♣♦♥♠]", row)] for row in rows]


def example(slug, words):
    return next(
        [[card.code for card in row] for row in rows] for said, rows in examples(lessons()[slug]) if words in said
    )


def table(slug, heading):
    rows = lessons()[slug].text.partition(heading)[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in rows]


def fills(unseen, suited, draws, needed):
    ways = sum(comb(suited, hit) * comb(unseen - suited, draws - hit) for hit in range(needed, draws + 1))
    return ways / comb(unseen, draws)


MATCHES = [(each, said, rows) for each in PLAYING for said, rows in examples(each) if PERCENT.search(said)]


@pytest.mark.parametrize(("lesson", "caption", "hands"), MATCHES, ids=[said for _, said, _ in MATCHES])
def test_a_hands_printed_share_of_the_pot_is_the_engines(lesson, caption, hands):
    found = odds(position_from(variants()[lesson.exercises[0].variant], hands), 400_000)
    printed = float(PERCENT.search(caption)[1]) / 100
    assert found.seats[0].equity == pytest.approx(printed, abs=0.005 + found.margin)


def test_a_three_flush_fills_as_often_as_printed():
    printed = [chance for _, chance in table("live-cards", "| Hearts dead")]
    assert printed == [f"{fills(52 - 10, 10 - dead, 4, 2):.1%}" for dead in range(5)]


def test_a_four_flush_fills_as_often_as_printed():
    printed = [chance for _, chance in table("pot-odds", "| From")]
    assert printed == [f"{fills(52 - held, 9, 7 - held, 1):.0%}" for held in (4, 5, 6)]


def test_each_price_is_the_call_over_the_pot_with_the_call_in_it():
    rows, bet = table("pot-odds", "| The pot,"), Stakes().big
    assert [needed for _, needed in rows] == ["25%", "20%", "17%", "12.5%"]
    for pot, needed in rows:
        assert float(needed[:-1]) == pytest.approx(100 * bet / (int(pot) + bet), abs=0.5)


def test_no_percentage_escapes_these_tests():
    tables = table("live-cards", "| Hearts dead") + table("pot-odds", "| From") + table("pot-odds", "| The pot,")
    assert sum(len(PERCENT.findall(lesson.text)) for lesson in PLAYING) == len(MATCHES) + len(tables)


def test_three_of_a_kind_is_dealt_as_seldom_as_printed():
    trips = sum(len({card.rank for card in three}) == 1 for three in combinations(DECK, 3))
    assert f"1 deal in {comb(52, 3) // trips}" in lessons()["starting-in-stud"].text


@pytest.mark.parametrize(
    ("slug", "caption", "said", "count"),
    [("live-cards", "four spades", "you have seven outs", 7), ("pot-odds", "Nine outs", "among 40 unseen", 9)],
)
def test_an_examples_outs_are_as_many_as_printed(slug, caption, said, count):
    hand, rival = example(slug, caption)
    unseen = [card.code for card in DECK if card.code not in hand + rival]
    assert (sum(brute.high([*hand, card]) > brute.high(rival) for card in unseen), len(unseen)) == (count, 40)
    assert said in lessons()[slug].text


def test_the_freeroll_cannot_lose_the_low():
    hand, board = example("scooping", "cannot lose")
    unseen = [card.code for card in DECK if card.code not in hand + board]
    one_of_each_rank = {code[0]: code for code in unseen}.values()
    assert brute.eight_or_better(hand)
    assert not any(brute.eight_or_better([*board, *down]) for down in combinations(one_of_each_rank, 3))
    assert {code[0] for code in unseen if brute.high([*hand, code])[0] == 4} == {"3", "8"}


def test_no_example_holds_a_card_twice():
    for lesson in PLAYING:
        for caption, rows in examples(lesson):
            cards = [card for row in rows for card in row]
            assert len(cards) == len(set(cards)), caption


def test_a_steal_risks_and_wins_what_is_printed():
    stakes, text = Stakes(), " ".join(lessons()["position"].text.split())
    pot = variants()["seven-card-stud"].players * stakes.ante + stakes.bring_in
    assert f"With an ante of {stakes.ante}, a bring-in of {stakes.bring_in} and eight players" in text
    assert f"holds {pot} chips before anyone chooses to play. Completing risks {stakes.small} to win it" in text
    assert ((pot + stakes.small) / stakes.small, "one time in three" in text) == (3, True)


@pytest.mark.parametrize(
    ("others", "folds", "caption", "advised"),
    [
        ("Still to act", 0, "First to act", "fold"),
        ("9d 4h 7s Td 5c 8h", 6, "Everyone else has folded", "complete"),
    ],
)
def test_the_coach_plays_the_examples_of_position_as_printed(others, folds, caption, advised):
    (own,) = example("position", caption)[:1]
    doors = others.split() if folds else example("position", others)[0]
    seats = [["??", "??", "3c"], *([["??", "??", door] for door in doors])]
    seats.insert(1 + folds, own)
    deals = [f"d dh p{seat} {''.join(cards)}" for seat, cards in enumerate(seats, 1)]
    actions = [*deals, "p1 pb", *(f"p{seat} f" for seat in range(2, 2 + folds))]
    stakes = f"antes = {[1] * 8}\nbring_in = 2\nsmall_bet = 5\nbig_bet = 10\nstarting_stacks = {[500] * 8}"
    then = replay_first(f'variant = "F7S"\n{stakes}\nactions = {actions}', variants()).record
    assert assess(then.choice, then.seen).best.answer.action == advised


@pytest.mark.parametrize(("slug", "score"), [("best-five", brute.high), ("lows", brute.low)])
def test_two_hands_compared_show_the_five_that_play_and_the_card_that_decides(slug, score):
    def codes(html):
        labels = re.findall(r"<b>(\w+)</b><i>(.)", html)
        return [CARDS[rank + suit].code for rank, suit in labels]

    pictures = re.findall("<blockquote>.*?</blockquote>", render(lessons()[slug].text), re.S)
    ((_, *rows),) = (picture.split("<br>") for picture in pictures if picture.count("<br>") == 2)
    fives, deciding = ([codes(re.search(f"<{tag}>.*</{tag}>", row)[0]) for row in rows] for tag in ("strong", "em"))
    assert [(len(five), score(five)) for five in fives] == [(5, score(codes(row))) for row in rows]
    first_difference = next(pair for pair in zip(*fives, strict=True) if pair[0][0] != pair[1][0])
    assert deciding == [[card] for card in first_difference]

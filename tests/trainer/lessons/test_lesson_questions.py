"""No lesson asks what the course has not yet taught.

What a deal demands is worked out from its cards, by brute force. Each demand is tied to the words that teach it.
"""

from collections import Counter
from random import Random

import pytest

from tests import brute
from trainer.lessons.course import lessons

DEALS = 150

TEACHING = {
    "position": "how many players are still to act",
    "kinds": "shown here from worst to best",
    "best of seven": "the best kind that any five of them make",
    "wheel": "The ace can also count as a one",
    "matched cards": "Compare the matched cards first",
    "kickers": "compare the rest of the five, highest first",
    "from the top": "compare from the highest card down",
    "tie": "If all five ranks are the same, it is a tie",
    "boards": "the player with the best board acts first",
    "equal boards": "the first that you reach opens",
    "bring-in": "**lowest** door card (the first face-up card) must put in a few chips",
    "bring-in suit": "clubs, diamonds, hearts, spades",
    "limits": "Fifth street on: the big bet",
    "cap": "one bet and three raises",
    "completing": "**complete**, which is to bring it up to 5",
    "open pair": "any player may choose the big bet in that round",
    "side pot": "goes into a side pot",
    "lows": "Take your five lowest cards of different ranks",
    "paired low": "you must play a pair: choose your lowest",
    "twice paired low": "Two pair is worse still",
    "razz bring-in": "**highest** door card brings it in, with the ace counting low",
    "razz suit": "Between equal ranks it is the highest suit",
    "qualifier": "five different ranks, none above eight",
    "halves": "half the pot goes to the best high hand",
    "odd chip to high": "give any odd chip to high",
    "quarters": "get a quarter of the pot each",
    "wilds": "the fives and tens are wild",
    "five of a kind": "Five of a kind",
    "follow": "the next up card after an up queen",
    "later queen": "the new rank replaces the old",
    "waiting queen": "until then nothing changes",
    "queen on queen": "If a queen follows a queen",
    "last queen": "very last up card is a queen",
    "declare": "You can win only the half that you declared for",
    "one way": "If everyone goes the same way",
    "both ways": "A player who goes both ways and fails wins nothing",
    "all both ways": "If everyone went both ways and failed",
    "better start": "three of a kind, then the higher pair, then the higher cards",
    "lower start": "The lower three cards are usually the favourite",
    "start both ways": "A hand that leads for both",
    "dead cards": "remember the ones that fold",
    "dead low cards": "Watch the door cards from ace to eight",
    "outs": "a live card that would put you in front",
    "dead outs": "take away the dead ones",
    "outs of many kinds": "two pair, three of a kind or a straight is an out too",
    "price": "Divide the cost of the call by the pot",
    "chance": "divide your outs by the unseen cards",
    "half outs": "counts as half an out",
    "low board": "three lowest different up cards",
    "no low yet": "a player who shows fewer than three has no low yet",
    "high board": "add the two best hole cards to what you see",
    "blocked board": "If one is on another board, it is not in the hole",
    "picking up": "When there is a bet to call, picking them up is a fold",
    "showing first": "The last player to bet or raise on the river shows first",
}


def codes(seat, up_only=False):
    return [seen.card.code for seen in seat.cards if seen.card and (seen.up or not up_only)]


def best_seats(scores, best=max):
    return [seat for seat, score in scores.items() if score == best(scores.values())]


def reading_highs(hands):
    """Of scores from `brute.high`."""
    yield from ("kinds", "best of seven")
    if any(ranks == (5, 4, 3, 2, 1) for _, ranks in hands):
        yield "wheel"
    if any(kind == 9 for kind, _ in hands):
        yield "five of a kind"
    first, *others = sorted(hands, reverse=True)
    if others and others[0][0] == first[0]:
        yield from ("matched cards", "kickers", "from the top")
        if others[0] == first:
            yield "tie"


def reading_lows(hands):
    yield "lows"
    for kind, _ in hands:
        if kind:
            yield "paired low" if kind == 1 else "twice paired low"


def opening(slug, question, seats):
    boards = [codes(seat, up_only=True) for seat in seats]
    if any(seat.all_in for seat in seats):
        yield "an all-in opener"
    if slug != "home-stud" and len(boards[0]) == 1:
        doors = [brute.value(board[0], ace_low=slug == "razz") for board in boards]
        yield "razz bring-in" if slug == "razz" else "bring-in"
        if doors.count((max if slug == "razz" else min)(doors)) > 1:
            yield "razz suit" if slug == "razz" else "bring-in suit"
        return
    scores = [brute.five(board) for board in boards]
    yield from ("boards", "matched cards", "kickers") if slug != "razz" else ("low boards",)
    if scores.count(max(scores)) > 1:
        yield "equal boards"


def betting(slug, question, seats):
    yield from ("limits", "cap")
    boards = [codes(seat, up_only=True) for seat in seats]
    if slug != "home-stud" and len(boards[0]) == 1:
        yield "completing"
    if slug != "home-stud" and len(boards[0]) == 2 and any(brute.five(board)[0] for board in boards):
        yield "open pair"


def following_queens(seats):
    ups = [code[0] for street in zip(*(codes(seat, up_only=True) for seat in seats), strict=True) for code in street]
    yield "follow"
    if ups.count("Q") > 1:
        yield "later queen"
    if "QQ" in "".join(ups):
        yield "queen on queen"
    if ups[-1] == "Q":
        yield "last queen" if len(ups) == 4 * len(seats) else "waiting queen"


def paying(question, seats, highs, lows):
    if any(seat.all_in for seat in seats):
        yield "side pot"
        below = 0
        for level in sorted({seat.paid for seat in seats}):
            rivals = {seat.index: highs[seat.index] for seat in seats if seat.paid >= level}
            if (level - below) * len(rivals) % len(best_seats(rivals)):
                yield "an odd chip in a tie"
            below = level
        return
    low_half = question.view.pot // 2 if lows else 0
    if lows and question.view.pot % 2:
        yield "odd chip to high"
    for chips, winners in ((question.view.pot - low_half, best_seats(highs)), (low_half, best_seats(lows, min))):
        if len(winners) > 1:
            yield "an odd chip in a tie" if chips % len(winners) else "quarters"


def weighing_starts(slug, question, seats):
    """The favourite must be the hand that the lesson's rule of thumb picks."""
    hands, (best,) = [codes(seat) for seat in seats], question.right_answer["favourite"]
    favourite, other = hands[int(best)], hands[1 - int(best)]
    higher, lower = brute.high(favourite) > brute.high(other), brute.low(favourite) < brute.low(other)
    matter, holds = {
        "seven-card-stud": ("better start", higher),
        "razz": ("lower start", lower),
        "eight-or-better": ("start both ways", higher and lower),
    }[slug]
    yield matter if holds and len(favourite) == 3 else "an upset"


def drawing(slug, question, seats):
    yield from ("outs", "dead outs", "outs of many kinds", "kinds", "kickers")
    if slug != "seven-card-stud":
        yield from ("lows", "paired low")
    if slug == "eight-or-better":
        yield "qualifier"
    if question.parts[0].field == "call":
        yield from ("price", "chance", *(["half outs"] if slug == "eight-or-better" else []))


def reading_a_board(slug, question, seats):
    if "low" not in question.prompt:
        yield from ("high board", "blocked board")
        return
    yield "low board"
    if "No low" in question.parts[0].options.values():
        yield "no low yet"


def remembering(slug, question, seats):
    yield "dead low cards" if "ace to eight" in question.prompt else "dead cards"


def ruling_on_a_mishap(slug, question, seats):
    said = " ".join((question.prompt, *question.facts))
    matters = {"Who shows first": "showing first", "up cards": "picking up", "picks up all": "picking up"}
    yield next((matter for words, matter in matters.items() if words in said), "another mishap")


PLAYING = {
    "favourite": weighing_starts,
    "outs": drawing,
    "call": drawing,
    "board": reading_a_board,
    "dead": remembering,
    "mishap": ruling_on_a_mishap,
    "decide": lambda slug, question, seats: ["position"],
}


def demands(ref):
    slug, drill, question = ref.variant.slug, ref.drill, ref.question
    seats = [seat for seat in question.view.seats if seat.live]
    if any(spot.label != "Folded" for spot in question.view.centre):
        yield "a shared card"
    if drill in PLAYING:
        assert slug in ("seven-card-stud", "razz", "eight-or-better")
        yield from PLAYING[drill](slug, question, seats)
        return
    if drill in ("first", "bet"):
        yield from (opening if drill == "first" else betting)(slug, question, seats)
        return
    if slug == "follow-the-queen":
        yield from following_queens(seats)
        return
    assert slug in ("seven-card-stud", "razz", "eight-or-better", "woolworth", "high-low-split")
    held = {seat.index: codes(seat) for seat in seats}
    naturals = {seat: [c for c in cards if slug != "woolworth" or c[0] not in "5T"] for seat, cards in held.items()}
    highs, lows = {}, {}
    if slug != "razz" and drill != "low":
        highs = {seat: brute.high(cards, 7 - len(cards)) for seat, cards in naturals.items()}
        yield from reading_highs(highs.values())
    if naturals != held:
        yield "wilds"
    if slug in ("razz", "high-low-split"):
        yield from reading_lows(map(brute.low, held.values()))
    if slug == "eight-or-better":
        lows = {seat: low for seat, cards in held.items() if (low := brute.eight_or_better(cards))}
        yield from ("lows", "qualifier", "halves")
    if ways := Counter(seat.declared for seat in seats if seat.declared):
        yield from ("declare", "one way")
        if "both" in ways:
            yield "all both ways" if len(ways) == 1 else "both ways"
    if drill == "pot":
        yield from paying(question, seats, highs, lows)


EXERCISES = [(lesson, number) for lesson in lessons().values() for number in lesson.numbers]


@pytest.mark.parametrize(("lesson", "number"), EXERCISES, ids=[f"{each.slug}-{number}" for each, number in EXERCISES])
@pytest.mark.slow
def test_a_question_asks_only_what_its_lesson_and_those_before_have_taught(lesson, number):
    read = " ".join(" ".join(each.text.split()) for each in lessons().values() if each.number <= lesson.number)
    taught = {matter for matter, words in TEACHING.items() if words in read}
    exercise, rng = lesson.exercises[number - 1], Random(number)
    slow = exercise.variant == "woolworth" or exercise.drill in ("favourite", "call")  # wilds, or working out odds
    deals = 3 if exercise.drill == "decide" else DEALS // 5 if slow else DEALS
    asked = {matter for _ in range(deals) for matter in demands(exercise.deal(rng))}
    assert asked
    assert asked - taught == set()

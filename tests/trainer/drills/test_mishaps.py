"""Each question on a mishap is read as a person would read it, and ruled on again from the authorities' own table."""
# ruff: noqa: E501 (a ruling reads best on one line)

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.library.which_mishaps_apply import mishaps
from tests import brute
from tests.own_files import built, child
from trainer.drills.drills_for_each_game import skills_of
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.practice.drills_and_games_by_rung import USUAL_DRILLS

ROBERTS, ROBERTS_EVENT = "in a cash game under Robert’s Rules", "in a tournament under Robert’s Rules"
WSOP, WSOP_EVENT, TDA = "in a WSOP cash game", "in a WSOP tournament", "under the TDA’s rules"
NAMES = {ROBERTS: "Robert’s", ROBERTS_EVENT: "Robert’s", WSOP: "WSOP", WSOP_EVENT: "WSOP", TDA: "TDA"}
CASH, EVENTS = (ROBERTS, WSOP), (ROBERTS_EVENT, WSOP_EVENT)

# The page's section, what happened, under whose rules, the right option, and the words in which the page says the same.
# fmt: off
RULINGS = [
    ("hole-card-exposed", "one up", [ROBERTS], "It stays up, and their third card comes down", "third card is dealt face down"),
    ("hole-card-exposed", "one up", EVENTS, "misdeal", "In a tournament, Robert’s Rules and the WSOP call a misdeal"),
    ("hole-card-exposed", "exposed bring-in", [ROBERTS], "{left} acts first, and may fold", "the left acts first, and may fold"),
    ("hole-card-exposed", "exposed bring-in", [TDA], "{seat} has to pay", "The TDA lets the exposed card bring it in"),
    ("hole-card-exposed", "exposed other", [ROBERTS, TDA], "{owing} has to pay", "that player’s door card"),
    ("card-off-table", "off the table", [ROBERTS], "It stays up, and their third", "still plays"),
    ("both-hole-cards-exposed", "two up", [ROBERTS], "dead, and its ante is returned", "dead, and the player takes back their ante"),
    ("both-hole-cards-exposed", "three up", [ROBERTS], "dead, and its ante is returned", "dead, and the player takes back their ante"),
    ("both-hole-cards-exposed", "two up", EVENTS, "misdeal", "In a tournament, Robert’s Rules and the WSOP call a misdeal"),
    ("both-hole-cards-exposed", "three up", EVENTS, "misdeal", "In a tournament, Robert’s Rules and the WSOP call a misdeal"),
    ("both-hole-cards-exposed", "three up", [WSOP], "misdeal", "the WSOP calls one if all three"),
    ("wrong-bring-in", "next to act", CASH, "go back, and {owing} brings it in", "has not acted yet, the bet goes back"),
    ("wrong-bring-in", "next has acted", CASH, "stands, and {owing} owes no", "the bet stands, and the right player owes nothing"),
    ("bring-in-all-in", "all-in bring-in", [ROBERTS, TDA], "{left} acts first, and may fold", "the left acts first, and may fold"),
    ("bring-in-all-in", "all-in other", [ROBERTS, TDA], "{owing} has to pay", "If the ante took their last chip"),
    ("short-bring-in", "short", [WSOP], "^{bring_in} chips", "must still put in the full bring-in"),
    ("player-away", "back in time", CASH, "is live", "If they are not back when the betting reaches them"),
    ("player-away", "back in time", [TDA, WSOP_EVENT], "dead, and they lose only their ante", "kill the hand of a player who misses the deal"),
    ("player-away", "still away", CASH, "dead, and they lose only their ante", "their hand is dead. They lose their ante"),
    ("player-away", "bring-in away", CASH, "dead, and they lose ante and bring-in", "and the bring-in if it fell on them"),
    ("card-dealt-early", "early", [TDA, WSOP], "Shuffle it back in, and deal with no new burn", "with no new burn"),
    ("card-dealt-early", "early", [ROBERTS], "aside, and burn again", "sets the early card aside"),
    ("card-dealt-early", "seen river", [ROBERTS], "{seat} keeps it, but may not bet or raise", "may then not bet or raise on sixth"),
    ("burn", "movable", CASH, "Move each card", "move the cards to their right places"),
    ("burn", "checked", [ROBERTS], "Move each card", "move the cards to their right places"),
    ("burn", "checked", [WSOP_EVENT], "Leave each card", "a missed burn stands as soon as anyone has checked"),
    ("burn", "seen river", CASH, "Leave each card", "A river card stays where it is once its holder has looked"),
    ("river-face-up", "first of many", [WSOP], "every other last card is turned up", "first player’s, deal everyone’s face up"),
    ("river-face-up", "first of many", [ROBERTS], "{seat} may choose to be all-in", "treats the first player like any other"),
    ("river-face-up", "later of many", CASH, "{seat} may choose to be all-in", "may choose to be treated as all-in"),
    ("river-face-up", "first of many", [TDA], "taken back", "The TDA replaces the card"),
    ("river-face-up", "later of many", [TDA], "taken back", "The TDA replaces the card"),
    ("river-face-up", "opener", [WSOP], "{sixth}", "acted first on sixth street acts first again"),
    ("river-face-up", "opener", [ROBERTS], "{best}", "counts the exposed card in deciding who acts first"),
    ("river-face-up-heads-up", "first of two", CASH, "every other last card is turned up", "the second player’s face up too"),
    ("river-face-up-heads-up", "later of two", CASH, "{seat} may choose to be all-in", "to be treated as all-in"),
    ("river-face-up-heads-up", "first of two", [TDA], "taken back", "The TDA replaces the card"),
    ("river-face-up-heads-up", "later of two", [TDA], "taken back", "The TDA replaces the card"),
    ("river-face-up-all-in", "all-in", CASH, "stays, and all the others get theirs face down", "everyone else gets their last card face down"),
    ("too-many-cards", "4 down, 4 up", CASH, "is dead", "more than seven cards is dead"),
    ("too-few-cards", "3 down, 3 up", CASH, "is dead", "short at the showdown is dead"),
    ("too-few-cards", "2 down, 4 up", CASH, "may be ruled live", "the last one, it may be ruled live"),
    ("up-cards-picked-up", "picks up", [*CASH, TDA], "a fold, and the hand is dead", "a bet for them to call, they have folded"),
    ("up-cards-picked-up", "hides", [WSOP], "a fold, and the hand is dead", "The WSOP also counts it as a fold"),
    ("up-cards-picked-up", "showdown", [*CASH, TDA], "no fold", "At the showdown it is not a fold"),
    ("called-when-beaten", "beaten", CASH, "takes back nothing", "there is no refund"),
    ("who-shows-first", "bet", [*CASH, TDA], "{aggressor}", "last player to bet or raise on the river shows first"),
    ("who-shows-first", "checked", [*CASH, TDA], "{sixth}", "the player who acted first on it does"),
    ("who-shows-first", "side pot", [WSOP], "{all_in}", "in a side pot show before a player who is all-in"),
    ("dealer-calls", "pair and draw", [ROBERTS], "^The pair, but not", "never points out a possible straight or flush"),
]
# fmt: on
EXPECTED = {(section, case, whose): right for section, case, those, right, _ in RULINGS for whose in those}


@cache
def questions(slug, count):
    rng, variant = Random(3), variants()[slug]
    return [
        new_ref(variant, "mishap", 2, rng, skill.name).question
        for skill in skills_of(variant, "mishap")
        for _ in range(count)
    ]


class Reading:
    """What a question shows, and nothing that it does not."""

    def __init__(self, question, razz):
        self.question, self.story, self.seats = question, question.facts[0], question.view.seats
        self.up = [[seen.card.code for seen in seat.cards if seen.up] for seat in self.seats]
        self.seat, self.razz = question.focus, razz
        self.authority = next(whose for whose in NAMES if question.prompt.endswith(f"{whose}?"))
        self.section = question.explain(question.right_answer).reasons[0].rule.removeprefix("mishap.")

    @property
    def owing(self):
        ranks = "A23456789TJQK" if self.razz else "23456789TJQKA"
        doors = [(ranks.index(up[0][0]), "cdhs".index(up[0][1])) if up else (0, 0) for up in self.up]
        return doors.index(max(doors) if self.razz else min(doors))

    def best_board(self, cards):
        scores = [brute.low(up[:cards]) if self.razz else brute.high(up[:cards]) for up in self.up]
        return scores.index(min(scores) if self.razz else max(scores))

    def name(self, role):
        if role == "bring_in":
            return re.search(r"bring-in is (\d+)", self.story)[1]
        if role == "aggressor":
            return re.findall(r"(Seat \d) (?:bet|raised)", self.story)[-1]
        seat = {
            "seat": lambda: self.seat,
            "left": lambda: (self.seat + 1) % len(self.seats),
            "owing": lambda: self.owing,
            "sixth": lambda: self.best_board(4),
            "best": lambda: self.best_board(5),
            "all_in": lambda: next(seat.index for seat in self.seats if seat.all_in),
        }[role]()
        return f"Seat {seat + 1}"

    @property
    def case(self):
        """What happened, checked against the table wherever the table can show it."""
        return getattr(self, self.section.replace("-", "_"))()

    def hole_card_exposed(self):
        cards = self.seats[self.seat].cards
        assert [seen.up for seen in cards[:2]].count(True) == 1
        if len(cards) == 2:
            return "one up"
        assert not cards[2].up
        return "exposed bring-in" if self.seat == self.owing else "exposed other"

    def card_off_table(self):
        return self.hole_card_exposed() == "one up" and "off the table" in self.story and "off the table"

    def both_hole_cards_exposed(self):
        return {2: "two up", 3: "three up"}[len(self.up[self.seat])]

    def wrong_bring_in(self):
        assert self.seat != self.owing
        assert self.seats[self.seat].bet > self.seats[self.owing].bet == 0
        acted = bool(self.seats[(self.seat + 1) % len(self.seats)].bet)
        assert acted == ("has called" in self.story)
        return "next has acted" if acted else "next to act"

    def bring_in_all_in(self):
        assert [seat.index for seat in self.seats if seat.all_in] == [self.seat]
        return "all-in bring-in" if self.seat == self.owing else "all-in other"

    def short_bring_in(self):
        payer = self.seats[self.owing]
        return payer.all_in and 0 < payer.bet < int(self.name("bring_in")) and "short"

    def player_away(self):
        if "still away" not in self.story:
            return self.seat != self.owing and "back in time"
        return "bring-in away" if self.seat == self.owing else "still away"

    def card_dealt_early(self):
        first, *others = (len(seat.cards) for seat in self.seats)
        assert set(others) == {first - 1}
        assert (first == 7) == ("last card" in self.story)
        return "seen river" if "looked" in self.story else "early"

    def burn(self):
        assert (len(self.seats[0].cards) == 7) == ("last cards" in self.story)
        assert self.authority != WSOP_EVENT or "forgot" in self.story
        return "seen river" if "looked" in self.story else "checked" if "checked" in self.story else "movable"

    def river_face_up(self):
        assert [seat for seat, up in enumerate(self.up) if len(up) == 5] == [self.seat]
        if self.question.prompt.startswith("Who"):
            return len(self.seats) > 2 and self.seat > 0 and "opener"
        if self.seats[self.seat].all_in:
            return "all-in"
        return f"{'later' if self.seat else 'first'} of {'two' if len(self.seats) == 2 else 'many'}"

    river_face_up_heads_up = river_face_up_all_in = river_face_up

    def too_many_cards(self):
        up = len(self.up[self.seat])
        return f"{len(self.seats[self.seat].cards) - up} down, {up} up"

    too_few_cards = too_many_cards

    def up_cards_picked_up(self):
        assert not self.up[self.seat]
        if not any(seat.bet for seat in self.seats):
            return self.question.view.shown_down and "showdown"
        return "picks up" if "picks up" in self.story else "hides"

    def called_when_beaten(self):
        bettor = int(re.search(r"Seat (\d)’s up cards", self.story)[1]) - 1
        return brute.high(self.up[bettor]) > brute.high([s.card.code for s in self.seats[self.seat].cards]) and "beaten"

    def who_shows_first(self):
        if any(seat.all_in for seat in self.seats):
            return self.question.prompt.startswith("Who shows last") and "side pot"
        assert f"On the river, {self.name('sixth')} " in self.story
        return "bet" if "called" in self.story else "checked"

    def dealer_calls(self):
        ranks, suits = (Counter(part) for part in zip(*self.up[self.seat], strict=True))
        return (max(ranks.values()), max(suits.values())) == (2, 3) and "pair and draw"


def rule_again(question, razz):
    read = Reading(question, razz)
    key = (read.section, read.case, read.authority)
    right = re.sub(r"\{(\w+)\}", lambda role: read.name(role[1]), EXPECTED[key])
    (part,) = question.parts
    assert tuple(value for value, label in part.options.items() if re.search(right, label)) == part.right, question
    return key


def test_exactly_one_option_is_the_authoritys_ruling_and_every_ruling_comes_up():
    assert {rule_again(question, razz=False) for question in questions("seven-card-stud", 150)} == set(EXPECTED)


def test_in_razz_the_rulings_follow_the_high_door_card_and_the_low_board():
    assert len({rule_again(question, razz=True) for question in questions("razz", 30)}) > 50


@pytest.mark.parametrize(("section", "those", "words"), [(row[0], row[2], row[4]) for row in RULINGS])
def test_the_page_gives_the_ruling_that_the_drill_accepts_and_names_the_same_authority(section, those, words):
    mishap = mishaps()[section]
    assert words in " ".join(f"{mishap.ruling} {mishap.detail} {mishap.differences}".split())
    for whose in those:
        named_by = mishap.differences if words in mishap.differences else mishap.authority + mishap.differences
        assert NAMES[whose] in named_by


def test_no_card_is_shown_twice_and_no_hole_card_before_the_showdown():
    for question in questions("seven-card-stud", 150):
        shown = [seen for seat in question.view.seats for seen in seat.cards if seen.card]
        assert len({seen.card for seen in shown}) == len(shown)
        assert question.view.shown_down or all(seen.up for seen in shown)


def test_neither_the_length_nor_the_place_of_an_option_gives_it_away():
    asked, guesses = questions("seven-card-stud", 150), Counter()
    for question in asked:
        (part,) = question.parts
        lengths = {value: len(label) for value, label in part.options.items()}
        assert len(lengths) >= 3
        assert max(lengths.values()) - min(lengths.values()) <= 10, question
        picks = {"longest": max(lengths, key=lengths.get), "shortest": min(lengths, key=lengths.get)}
        guesses.update(way for way, value in picks.items() if (value,) == part.right)
        guesses[part.right] += 1
    assert max(guesses.values()) < 0.36 * len(asked)


def test_a_verdict_opens_with_one_sentence_and_ends_with_the_reason_for_the_ruling():
    for question in questions("razz", 30):
        (because,) = question.explain(question.right_answer).reasons
        for value in question.parts[0].options:
            reasons = question.explain({"ruling": (value,)}).reasons
            assert re.fullmatch(r"[^.]+\.", reasons[0].text)
            assert reasons[-1] == because


def test_the_drill_is_offered_only_for_games_dealt_as_the_authorities_describe():
    offered = {slug for slug, variant in variants().items() if skills_of(variant, "mishap")}
    assert {"seven-card-stud", "razz", "eight-or-better", "london-lowball"} <= offered
    assert not offered & {"mississippi-stud", "super-stud", "home-stud", "baseball", "chicago", "roll-your-own"}
    assert "mishap-beaten" not in {skill.name for skill in skills_of(variants()["eight-or-better"], "mishap")}


def test_the_drill_comes_up_only_when_asked_for():
    assert "mishap" not in USUAL_DRILLS


@pytest.mark.parametrize(
    ("rules", "offered"),
    [
        ("players = 6", True),
        ("street.third = { down = 3, expose = 1, bet = 'small' }", False),
        ("street.seventh = { down = 1, flip_fee = 1, bet = 'big' }", False),
        ("street.sixth = { up = 1 }", False),
        ("burns = false", False),
    ],
)
def test_a_tables_own_game_has_the_drill_only_if_it_keeps_the_cardrooms_deal(rules, offered):
    assert bool(skills_of(built(child(rules, "seven-card-stud")), "mishap")) == offered

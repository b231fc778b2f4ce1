import json
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import pytest

from benchmarks import self_play
from rulebook.engine import variants
from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.histories.split_file_into_hands import replay_first
from rulebook.engine.odds.bulk import samplers
from rulebook.engine.odds.bulk.shuffling import LikelyHoles
from rulebook.engine.odds.equity import odds
from rulebook.engine.players.deciding import bots
from rulebook.engine.players.deciding.betting_network import FOLD, chances_of, trained_network
from rulebook.engine.players.deciding.bots import GoodBot, good_bots, loose_bots
from rulebook.engine.players.deciding.costs_and_grades import Grade, grade_of
from rulebook.engine.players.deciding.playing_styles import BETS
from rulebook.engine.players.deciding.pricing import price
from rulebook.engine.players.deciding.reading_opponents import OpponentsRead, read_opponents
from rulebook.engine.players.deciding.simulated_card_choices import position_seen as imagined
from rulebook.engine.rules.choices import Choice
from rulebook.engine.running.player_observation import Observer, may_look
from rulebook.engine.running.runner import resume, run
from rulebook.engine.table.events import Action, Discarded
from rulebook.engine.table.house_rule_switches import House, Setup
from rulebook.engine.table.stakes import Stakes
from tests import brute
from tests.games import sweep
from tests.positions import BEATEN, LOCK, SURE_LOW, facing_a_bet, holes_read, position, position_seen
from tests.stacking import card, cards, is_whole

every_variant = sweep("variant")
STREAMS = [GoodBot(str(stream)) for stream in range(4)]
FIXTURES = Path(__file__).parents[2] / "fixtures"
BAD = (Grade.MISTAKE, Grade.BLUNDER)
HASTY = 0.002


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(bots, "EFFORT", HASTY)


def with_hidden_cards_shuffled(game, seat):
    """The game as it would be if every card that the seat has not seen had changed places."""
    table = game.table
    blind = not may_look(game.variant, table)
    own_discards = {c for e in game.events if isinstance(e, Discarded) and e.seat == seat for c in e.cards}
    hidden = [each for index, held in enumerate(table.seats) if blind or index != seat for each in held.down]
    hidden += [each for each in table.dead if each not in table.seen_dead and each not in own_discards]
    hidden += [each for name, each in table.markers.items() if name not in table.turned]
    hidden += table.burns + game.deck.cards
    swap = dict(zip(hidden, Random(len(game.events)).sample(hidden, len(hidden)), strict=True))

    def swapped(some):
        return [swap.get(each, each) for each in some]

    other = copy(game)
    other.table = replace(
        table,
        seats=[replace(held, cards=swapped(held.cards), pile=tuple(swapped(held.pile))) for held in table.seats],
        dead=swapped(table.dead),
        burns=swapped(table.burns),
        markers=dict(zip(table.markers, swapped(table.markers.values()), strict=True)),
    )
    return other


def check_that_unseen_cards_change_no_price(variant, monkeypatch):
    observe, elsewhere, met = Observer.observe, [], set()

    def observe_both(observer, game, seat):
        elsewhere.append(observe(Observer(len(game.table.seats)), with_hidden_cards_shuffled(game, seat), seat))
        return observe(observer, game, seat)

    class Examiner:
        def answer(self, choice, seen):
            for seat in (seat for table in seen.openings for seat in table.seats):
                assert set(seat.cards) - {HIDDEN} == set(seat.up)
            if (kind := (choice.kind, len(seen.rounds) > 2)) not in met:
                met.add(kind)
                assert price(choice, seen, effort=HASTY).options == price(choice, elsewhere[-1], effort=HASTY).options
            return choice.least

    monkeypatch.setattr(Observer, "observe", observe_both)
    run(variant, [Examiner()] * 2, 5)
    assert met


@every_variant
def test_the_bots_play_legally_with_short_stacks_and_never_go_by_unseen_cards(variant, hasty, monkeypatch):
    """One test, since a game's outlooks take long to work out, and only the last few games' are kept."""
    setup = Setup(stacks=(60, 1, 40, 7, 30, 23, 2, 19))
    assert is_whole(run(variant, good_bots(variant.players, 3), 3, setup))
    check_that_unseen_cards_change_no_price(variant, monkeypatch)


@pytest.mark.parametrize("slug", ["eight-or-better", "baseball"])
def test_a_resumed_hand_with_new_bots_goes_the_same_way(slug, hasty):
    whole = run(variants()[slug], good_bots(4, 1), 1)
    for cut in (0, len(whole.answers) // 2):
        assert resume(variants()[slug], good_bots(4, 1), 1, whole.answers[:cut]).answers == whole.answers


@pytest.mark.parametrize(
    ("name", "misses"),
    [("spots", 1), *(pytest.param(name, 2, marks=pytest.mark.slow) for name in ("spots-more", "spots-held-back"))],
)
def test_the_textbook_spots_are_played_and_graded_as_labelled(name, misses):
    wrong_advice, wrong, good = [], [], []
    for spot in map(json.loads, (FIXTURES / f"{name}.jsonl").read_text().splitlines()):
        hand = replay_first(spot["history"], variants()).record
        prices = price(hand.choice, hand.seen)
        wrong_advice += [spot["why"]] * (prices.best.answer.action not in spot["good"])
        for option in prices.options:
            (good if option.answer.action in spot["good"] else wrong).append(option.grade)
    assert len(wrong_advice) <= misses, wrong_advice
    assert wrong.count(Grade.GOOD) <= 0.3 * len(wrong)
    assert sum(grade in BAD for grade in good) <= 0.03 * len(good)


def test_calling_when_beaten_by_the_board_costs_exactly_the_call():
    choice, seen = facing_a_bet(*BEATEN)
    call = price(choice, seen).of(choice.least)
    assert (call.cost, call.share) == (pytest.approx(1, abs=0.01), 0)
    assert call.grade in BAD
    assert {each.answer(choice, seen).action for each in STREAMS} == {Action.FOLD}


@pytest.mark.parametrize("raises", [0, 2, 4])
def test_a_hand_that_is_beaten_on_board_folds_the_river_however_large_the_pot(raises):
    class Raiser:
        def answer(self, choice, seen):
            so_far, river = sum(act.action.aggressive for act in seen.rounds[-1]), seen.table.street == "seventh"
            if river and so_far:
                prices = price(choice, seen)
                assert (prices.best.answer.action, prices.best.share) == (Action.FOLD, 0)
                assert prices.of(choice.least).grade in BAD
                assert prices.of(choice.bets[0]).grade is Grade.BLUNDER
                return prices.best.answer
            return choice.bets[0] if river or so_far < raises else choice.least

    stacking = {0: cards("Kd 7s 4h 9c 2d Jh 3s"), 1: cards("5c 6d As Ad 8h 8s Qh")}
    assert run(variants()["seven-card-stud"], [Raiser()] * 2, 0, stacking=stacking).answers[-1].action is Action.FOLD


def worth_of_a_call(choice, prices):
    """In big bets, against folding."""
    return prices.of(choice.options[-1]).cost - prices.of(choice.least).cost


def test_a_hand_that_cannot_lose_raises_and_a_call_wins_just_the_pot():
    choice, seen = facing_a_bet(*LOCK)
    prices = price(choice, seen)
    assert worth_of_a_call(choice, prices) == pytest.approx(seen.table.pot / seen.stakes.big, abs=0.01)
    assert prices.of(choice.wagers[-1]).grade is Grade.BLUNDER
    assert {each.answer(choice, seen).action for each in STREAMS} == {Action.RAISE}


def test_an_all_in_call_wins_only_what_it_matches():
    choice, seen = facing_a_bet(*LOCK, stacks=(7, 1000))
    # Each has paid 3. The call is of 4, and the other 6 of the bet go back.
    assert worth_of_a_call(choice, price(choice, seen)) == pytest.approx(1, abs=0.01)


def test_folding_the_ace_of_spades_in_the_hole_is_a_blunder_in_chicago():
    choice, seen = facing_a_bet("chicago", "As 4c 7d 2h", "5c 6d Kh Qs", "8c 8d Jh 3s", street="fourth")
    prices = price(choice, seen)
    assert prices.showing.by_share["spade"] == 1
    assert prices.of(choice.wagers[-1]).grade is Grade.BLUNDER


def test_a_call_never_costs_much_more_than_its_chips_since_the_hand_can_be_given_up_later():
    choice, seen = facing_a_bet("chicago", "5d Js 8s", "2c 3c Kh", "4c 5c 9d", "6c 7c 7h", street="third")
    assert worth_of_a_call(choice, price(choice, seen, effort=0.3)) > -choice.to_call / seen.stakes.big - 0.05


def test_a_grade_allows_for_the_error_and_for_the_size_of_the_pot():
    assert [grade_of(cost, 0, 1) for cost in (0, 0.1, 0.5, 2)] == list(Grade)
    assert grade_of(0.5, 0.4, 1) is Grade.GOOD
    assert grade_of(0.5, 0, 20) is Grade.DOUBTFUL
    assert [grade_of(cost, 0, 90) for cost in (1, 2)] == [Grade.MISTAKE, Grade.BLUNDER]


def test_it_declares_for_the_half_that_it_is_sure_of():
    assert {each.answer(*position(*SURE_LOW, kind="declare")) for each in STREAMS} == {"low"}


def test_it_throws_away_the_cards_that_do_nothing_and_prices_any_other_discard():
    choice, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", kind="select")
    aces = choice.checked([seen.cards.index(each) for each in cards("Ac Ah")])
    prices = price(choice, seen, made=aces)
    assert {seen.cards[place] for place in prices.best.answer} == set(cards("2d 7s"))
    assert prices.of(aces).grade in BAD


def test_it_answers_a_kind_of_choice_that_it_does_not_know():
    @dataclass
    class Colour(Choice):
        kind, options = "colour", ("red", "black")

    assert STREAMS[0].answer(Colour("betting", 0), facing_a_bet(*LOCK)[1]) == "red"


def test_at_spread_limit_a_hand_that_cannot_lose_raises_more_than_the_least():
    setup, answers = Setup(House(betting="spread"), Stakes(5, 1, 2, 10)), []
    stacking = dict(enumerate(map(cards, LOCK[1:])))
    while (hand := resume(variants()[LOCK[0]], [None, None], 0, answers, setup, stacking)).table.street != "seventh":
        answers.append(hand.choice.least)
    hand = resume(hand.variant, [None, None], 0, [*answers, hand.choice.bets[0]], setup, stacking)
    assert price(hand.choice, hand.seen).best.answer.total > hand.choice.bets[0].total


def share(choice, seen):
    return price(choice, seen, effort=0.5).best.share


def test_a_draw_is_worth_less_when_its_suit_is_showing_elsewhere():
    def with_others_showing(suit):
        others = (f"Kc Kd Q{suit} 9{suit}", f"3c 3d J{suit} 8{suit}", f"4c 4d T{suit} 6{suit}")
        return share(*position("seven-card-stud", "2h 5h 7h Kh", *others, street="fourth"))

    assert with_others_showing("h") < with_others_showing("s") - 0.1


def chance(read, test):
    return sum(chance for hole, chance in holes_read(read).items() if test(hole))


def test_a_bet_makes_the_bettors_hand_look_stronger():
    read = price(*facing_a_bet("seven-card-stud", "9c 9d 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d Ah")).reads[1]
    unread = read._replace(chances=np.full(len(read.chances), 1 / len(read.chances)))

    def beats_nines(hole):
        return brute.high([*hole, "Kh", "Qs", "8c", "2d"]) > brute.high("9c 9d 4h 7s 2c Jd 3h".split())

    assert chance(read, beats_nines) > chance(unread, beats_nines) + 0.05
    assert chance(read, lambda hole: True) == pytest.approx(1)
    assert chance(read, lambda hole: any(each[0] == "K" for each in hole)) > 0.21  # as if dealt at random


def test_a_bring_in_for_a_full_bet_shows_a_good_start_and_is_not_raised_with_a_poor_one():
    prices = price(*facing_a_bet("eight-or-better", "9h 8c 7c", "As 4d 3h", street="third"))
    # Of any two cards, both are eight or lower a little over one time in three.
    assert chance(prices.reads[1], lambda hole: all(card(code).low <= 8 for code in hole)) > 0.55
    assert not prices.best.answer.action.aggressive


def test_the_share_of_the_pot_is_what_counting_the_hole_cards_as_read_gives():
    own, board, street = "9c 9d 4h 7s 2c", "Kh Qs Jc Td", variants()["five-card-stud"].streets[-1].name
    prices = price(*position("five-card-stud", own, f"3c {board}", street=street))
    wins = chance(prices.reads[1], lambda hole: brute.high(own.split()) > brute.high([*board.split(), *hole]))
    assert prices.best.share == pytest.approx(wins, abs=0.02)


@pytest.mark.parametrize("slug", ["home-stud", "lowball", "chicago", "deuces-wild", "follow-the-queen"])
def test_before_anyone_has_acted_the_share_of_the_pot_agrees_with_the_odds(slug):
    first = "3d 7h 2s" if slug == "lowball" else "3d 7h As"
    choice, seen = position(slug, first, "5c 6d Kh", "Tc Td 6h")
    assert not seen.rounds[-1]
    prices, theirs = price(choice, seen), odds(position_seen(seen), budget=200_000)
    margin = 1.5 / prices.deals**0.5 + theirs.margin
    assert prices.best.share == pytest.approx(theirs.seats[0].equity, abs=margin)


def test_a_seat_remembers_its_own_discards_and_nobody_elses():
    choice, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", street="fifth")
    assert set(seen.thrown) == set(cards("Ah 7s"))
    assert card("Ah") not in imagined(choice, seen).unseen
    assert set(seen.table.dead) == {HIDDEN}


def test_fewer_hands_go_through_their_steps_the_longer_that_each_takes(monkeypatch):
    events, play_out = [], samplers.play_out

    def counted(*arguments):
        game, stood = play_out(*arguments)
        events.append(len(game.events))
        return game, stood

    monkeypatch.setattr(samplers, "play_out", counted)
    for seats in (2, 7):
        hand = resume(variants()["anaconda"], [None] * seats, 1, ())
        price(hand.choice, hand.seen, effort=bots.EFFORT)
        assert 0 < sum(events) < 2000
        events.clear()


def test_loose_bots_fold_less_than_good_ones(hasty):
    def folds(seating):
        hands = [run(variants()["razz"], seating(5, seed), seed) for seed in range(3)]
        return np.mean([answer.action is Action.FOLD for hand in hands for answer in hand.answers])

    assert folds(loose_bots) < folds(good_bots) - 0.05


def facing_bets(bets):
    """The first seat's river, after the other has bet or checked on each of the last four streets."""
    stacking, answers = {0: cards("9c 9d 4h 7s 2c Jd 3h"), 1: cards("5c 6d Kh Qs 8c 2d Ah")}, []
    while True:
        hand = resume(variants()["seven-card-stud"], [None, None], 0, answers, stacking=stacking)
        if hand.choice.seat == 0 and hand.table.street == "seventh":
            return hand.choice, hand.seen
        answers.append(
            hand.choice.bets[0] if bets and hand.choice.seat and len(hand.seen.rounds) > 1 else hand.choice.least
        )


def test_a_player_who_bets_every_street_is_read_as_liking_to_bet_more_than_one_who_checks():
    def liking(choice, seen):
        read = read_opponents(seen, imagined(choice, seen), np.random.default_rng(0), 1000, loose=False)
        assert not read.styles[:, 0].any()
        return read.styles[BETS, 1] @ read.likely[1].chances - read.styles[BETS, 1].mean()

    assert liking(*facing_bets(True)) > 0 > liking(*facing_bets(False))


def test_a_dealt_hole_is_played_in_the_styles_that_were_read_with_it():
    holes = LikelyHoles(np.array([[0, 2, 1, 4], [1, 3, 0, 5]]), np.array([0.1, 0.2, 0.3, 0.4]))
    read = OpponentsRead({0: holes}, np.arange(4.0).reshape(1, 1, 4), None)
    board, dealt = 1 << 20, np.repeat([0b11, 0b1100, 0b110000, 0b101], 2000)
    styles = read.styles_holding({0: dealt | board}, np.random.default_rng(0)).reshape(4, -1).astype(int)
    found = np.array([np.bincount(each, minlength=4) / len(each) for each in styles])
    assert found == pytest.approx(np.array([[0.25, 0, 0.75, 0], [0, 1, 0, 0], [0, 0, 0, 1], holes.chances]), abs=0.04)


def test_self_play_soon_teaches_that_a_bad_hand_folds_more_than_a_good_one(monkeypatch):
    monkeypatch.setattr(self_play, "any_table", lambda rng: (variants()["razz"], 2, Stakes()))
    for name, size in (("HANDS", 600), ("TABLES", 1), ("STEPS", 2)):
        monkeypatch.setattr(self_play, name, size)
    rng = np.random.default_rng(0)
    pupil = self_play.untaught(rng)
    assert [layer.shape for layer in pupil.layers] == [layer.shape for layer in trained_network().layers]
    list(self_play.teach(pupil, 80, 0.01, 0.05, rng))
    lesson = self_play.play(pupil, *self_play.any_table(rng), rng)
    folds, own = chances_of(pupil.leanings(lesson.cues), lesson.legal)[FOLD], lesson.cues[0]
    worse = own < np.median(own)
    assert folds[lesson.legal[FOLD] & worse].mean() > 1.5 * folds[lesson.legal[FOLD] & ~worse].mean()

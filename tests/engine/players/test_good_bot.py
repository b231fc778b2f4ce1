from copy import copy
from dataclasses import dataclass, replace
from random import Random

import pytest

from rulebook.engine import variants
from rulebook.engine.cards.card import HIDDEN
from rulebook.engine.explain.coach import Coach, coach
from rulebook.engine.odds.equity import odds
from rulebook.engine.players.good_bot import GoodBot, bot, good_bots
from rulebook.engine.players.good_bot.judgement import trials_for
from rulebook.engine.rules.choices import Choice
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.observation import Observer, may_look
from rulebook.engine.running.runner import resume, run
from rulebook.engine.table.events import Action, Discarded
from rulebook.engine.table.house import Setup
from tests import brute
from tests.games import sweep
from tests.positions import BEATEN, LOCK, SURE_LOW, facing_a_bet, position, position_seen
from tests.stacking import card, cards, is_whole

every_variant = sweep("variant")
STREAMS = [GoodBot(str(stream)) for stream in range(8)]


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(bot, "EFFORT", 1)
    monkeypatch.setattr(coach, "EFFORT", 1)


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


@every_variant
def test_a_choice_and_its_advice_are_the_same_whatever_the_cards_that_cannot_be_seen(variant, hasty, monkeypatch):
    observe, elsewhere = Observer.observe, []

    def observe_both(observer, game, seat):
        elsewhere.append(observe(Observer(), with_hidden_cards_shuffled(game, seat), seat))
        return observe(observer, game, seat)

    class Examiner:
        def answer(self, choice, seen):
            answer = GoodBot("a").answer(choice, seen)
            assert answer == GoodBot("a").answer(choice, elsewhere[-1])
            assert Coach().advise(choice, seen) == Coach().advise(choice, elsewhere[-1])
            # Staying in reaches the later streets.
            return choice.least if choice.kind == "wager" else answer

    monkeypatch.setattr(Observer, "observe", observe_both)
    run(variant, [Examiner()] * 2, 5)
    assert elsewhere


@every_variant
def test_it_plays_every_game_legally_at_a_full_table_with_short_stacks(variant, hasty):
    setup = Setup(stacks=(60, 1, 40, 7, 300, 23, 2, 90))
    assert is_whole(run(variant, good_bots(variant.players, 3), 3, setup))


@pytest.mark.parametrize("slug", ["eight-or-better", "auction", "anaconda"])
def test_a_resumed_hand_with_new_bots_goes_the_same_way(slug, hasty):
    whole = run(variants()[slug], good_bots(4, 1), 1)
    for cut in range(0, len(whole.answers), 7):
        assert resume(variants()[slug], good_bots(4, 1), 1, whole.answers[:cut]).answers == whole.answers


def test_it_folds_when_beaten_by_the_board():
    assert {each.answer(*facing_a_bet(*BEATEN)).action for each in STREAMS} == {Action.FOLD}


def test_it_raises_a_hand_that_cannot_lose():
    assert {each.answer(*facing_a_bet(*LOCK)).action for each in STREAMS} == {Action.RAISE}


def test_it_declares_for_the_half_that_it_is_sure_of():
    assert {each.answer(*position(*SURE_LOW, kind="declare")) for each in STREAMS} == {"low"}


def test_it_throws_away_the_cards_that_do_nothing():
    choice, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", kind="select")
    assert {seen.cards[place] for place in STREAMS[0].answer(choice, seen)} == set(cards("2d 7s"))


def test_it_answers_a_kind_of_choice_that_it_does_not_know():
    @dataclass
    class Colour(Choice):
        kind, options = "colour", ("red", "black")

    choice, (_, seen) = Colour("betting", 0), facing_a_bet(*LOCK)
    assert STREAMS[0].answer(choice, seen) == Coach().advise(choice, seen).answer == "red"


def share(seen, reads=False):
    return trials_for(seen, "test", 3000, reads).estimate()


def test_a_draw_is_worth_less_when_its_suit_is_showing_elsewhere():
    def with_others_showing(suit):
        others = (f"Kc Kd Q{suit} 9{suit}", f"3c 3d J{suit} 8{suit}", f"4c 4d T{suit} 6{suit}")
        return share(position("seven-card-stud", "2h 5h 7h Kh", *others, street="fourth")[1]).share

    assert with_others_showing("h") < with_others_showing("s") - 0.1


def test_a_bet_makes_the_bettors_hand_look_stronger():
    _, seen = facing_a_bet("seven-card-stud", "9c 9d 4h 7s 2c Jd 3h", "5c 6d Kh Qs 8c 2d Ah")
    assert share(seen, reads=True).share < share(seen).share - 0.1


def test_the_share_of_the_pot_is_what_counting_every_hole_card_gives():
    own, board = "9c 9d 4h 7s 2c".split(), "Kh Qs Jc Td".split()
    _, seen = position(
        "five-card-stud", "9c 9d 4h 7s 2c", "3c Kh Qs Jc Td", street=variants()["five-card-stud"].streets[-1].name
    )
    holes = [each.code for each in seen.variant.deck if each.code not in own + board]
    wins = sum(brute.high(own) > brute.high([*board, hole]) for hole in holes)
    assert share(seen).share == pytest.approx(wins / len(holes), abs=0.01)


@pytest.mark.parametrize("street", ["fourth", "sixth"])
@pytest.mark.parametrize("slug", ["seven-card-stud", "razz", "eight-or-better", "chicago", "deuces-wild", "mariah"])
def test_the_share_of_the_pot_agrees_with_the_odds(slug, street):
    hands = ("As 3d 7h 7c 5s 9d 2h", "5c 6d Kh 4s 8c Jd Qh", "Tc Td 6h 8d 3c Jh 9c")
    _, seen = position(slug, *hands, street=street)
    theirs, ours = odds(position_seen(seen), budget=150_000), share(seen)
    # The odds leave out the deals in which the pot rides, and the bot shares those evenly.
    expected = theirs.seats[0].equity * (1 - theirs.void) + theirs.void / 3
    assert ours.share == pytest.approx(expected, abs=3 * ours.error + theirs.margin)


def test_a_seat_remembers_its_own_discards_and_nobody_elses():
    _, seen = position("super-stud", "Ac 2d Ah 7s As", "5c 6d Kh Ks Jc", street="fifth")
    assert set(seen.thrown) == set(cards("Ah 7s"))
    assert card("Ah") not in trials_for(seen, "", 1).unknown.unseen
    assert set(seen.table.dead) == {HIDDEN}


def test_the_hands_ranked_for_a_choice_are_bounded_at_any_table(monkeypatch):
    ranked, cards_of = [], Variant.cards_of
    monkeypatch.setattr(Variant, "cards_of", lambda *arguments: ranked.append(1) or cards_of(*arguments))

    class Counter:
        def answer(self, choice, seen):
            ranked.clear()
            GoodBot("a").answer(choice, seen)
            assert len(ranked) < 3 * bot.EFFORT
            return choice.least

    run(variants()["seven-card-stud"], [Counter()] * 8, 0)
    assert ranked

"""Mechanics that no book game uses, but that a table's own games do."""

from random import Random

import pytest

from rulebook.engine import play
from rulebook.engine.analysis.example_hand_search import example_deal, example_seed
from rulebook.engine.cards.card import JOKERS
from rulebook.engine.errors import InputError
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.outline.rules_in_order import outline
from rulebook.engine.explain.spoken_summary import spoken_summary
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.loading.slugs_parents_and_folders import BOOK, variants
from rulebook.engine.loading.unplayable_rules import faults_in, trial_faults
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.rules.mechanics.hooks_and_traits import NotableEvent
from rulebook.engine.table.events import Dealt, Passed
from rulebook.engine.table.house_rule_switches import Setup
from tests.own_files import built, child
from tests.stacking import is_whole, stacked

QUIET = "Qc Qd 8h Ts 6s Jd 7d"
RULES = {
    "black twos": 'wild.fixed = { ranks = "2", colour = "black" }',
    "hearts": 'wild.fixed = { suit = "hearts" }',
    "highest down": 'wild.personal = { among = "down", pick = "highest" }',
    "lowest up": 'wild.personal = { among = "up" }',
    "kept sequence": 'wild.sequence = { first = "9", keep = true }',
    "jokers": "wild.joker = { count = 2 }",
    "bugs": 'wild.joker = { count = 2, plays = "bug" }',
    "paid": 'wild.paid = { ranks = "5", fee = 5 }',
    "flat fee": 'trigger.nine = { kind = "pay or fold", on = "9", fee = 2 }',
    "bonus": 'trigger.four = { kind = "extra", on = "4", face = "down", fee = 3 }',
    "pair folds": 'trigger.pair = { kind = "fold", on = "pair" }',
    "pair earns": 'trigger.more = { kind = "extra", on = "pair" }',
    "red takes": 'trigger.red = { kind = "take", on = "red" }',
    "two down": "share.high = { most_down = 2 }",
    "low of one down": "share.low = { most_down = 1 }",
    "ace": 'share.ace = { kind = "card", card = "Ah", face = "any" }',
    "pass right": 'street.pass = { after = "third", steps = [{ kind = "pass", to = "right" }] }',
    "swap": 'street.swap = { after = "fourth", steps = [{ kind = "swap", fee = 2 }] }',
    "ride": "trigger.ride = {}",
    "four cards": "share.high = { four_card_hands = true }",
    "last out": "last_out = true",
}


def ours(name, *hands, **choices):
    return stacked(built(child(RULES[name])), *hands, **choices)


@pytest.mark.parametrize(
    ("name", "held", "best"),
    [
        ("black twos", "2c 2d Kh Ks 9d 5c 3h", "KKK95"), ("hearts", "2h 5h Kc Ks 9d 4c 3d", "KKKK9"),
        ("highest down", "9c 3d 9h Ks Kd 5c 2h", "KKKK5"), ("lowest up", "2c 4d 4h Ks Kd 9c Ah", "KKKKA"),
        ("jokers", "Jk 2d Kh Ks 9d 5c 3h", "KKK95"), ("two down", "Kc Kd 2h 4s 9d 5c Kh", "KK954"),
    ],
)  # fmt: skip
def test_each_makes_the_hand_that_its_rule_says(name, held, best):
    assert ours(name, held, QUIET).ranks(0) == best


def test_a_sequence_can_keep_its_earlier_ranks():
    assert ours("kept sequence", "2c 2d 9h 3s", QUIET).wild_ranks(4) == "9T"


def test_two_jokers_are_two_more_cards_in_the_deck():
    hand = ours("jokers", "", "")
    assert (len(hand.hand.stub), set(hand.hand.variant.deck) >= JOKERS) == (40, True)


def test_an_up_wild_is_wild_only_if_it_is_paid_for_and_a_down_one_always():
    hands = "5c Kd 5h Ks 9d 2c 3h", QUIET
    paid, unpaid = ours("paid", *hands, accepts={0: [True]}), ours("paid", *hands)
    assert (paid.ranks(0), paid.fees, unpaid.ranks(0), unpaid.fees) == ("KKKK9", [(0, 5)], "KKK95", [])


def test_an_up_card_can_cost_a_flat_fee():
    hands = "9c Kd 9h Ks 4d 2c 3h", QUIET
    assert (ours("flat fee", *hands).fees, ours("flat fee", *hands, accepts={0: [False]}).table.live) == ([(0, 2)], [1])


def test_a_bonus_card_can_be_bought_or_turned_down():
    hands = "9c Kd 4h Ks 5d 2c 3h Ac", QUIET
    bought, not_bought = ours("bonus", *hands, accepts={0: [True]}), ours("bonus", *hands)
    assert (bought.down(0), bought.fees, not_bought.down(0)) == ("9c Kd Ks Ac", [(0, 3)], "9c Kd 3h")


def test_a_new_pair_is_a_cue_and_a_third_of_the_rank_is_not():
    assert ours("pair folds", "9c 9d 9h 4s 4d", QUIET).table.live == [1]
    assert ours("pair earns", "2c 3d 9h 9s 9d 4c 5c Kc", QUIET).up(0) == "9h 9s 9d 4c 5c"


def test_a_share_for_one_card_can_count_it_face_up():
    assert ours("ace", "2c 3d Ah 9s 5d 4c Kc", QUIET).winners["ace"] == [0]


def test_cards_can_be_passed_to_the_right():
    assert [parcel[:2] for parcel in ours("pass right", "", "", "").events(Passed)[0].parcels] == [
        (0, 2),
        (1, 0),
        (2, 1),
    ]


def test_bonus_cards_that_are_always_discarded_do_not_go_round_for_ever():
    variant = built(child("""trigger.bad = false
trigger.ugly = false
street.fourth = { up = 1, turn = "Good", bet = "small" }
trigger.more = { kind = "extra", on = "2 3 4 5 6 7 8 9 10 J Q K A" }
street.third = { down = 2, turn = "Bad", bet = "small" }
street.fifth = { up = 1, bet = "big" }
trigger.lose = { kind = "lose cards", marker = "Bad" }""", "good-bad-ugly"))  # fmt: skip
    assert faults_in(variant) == []
    assert len(play(variant, 2, 0, folds=False).cuts(Dealt)) < 250


@pytest.mark.parametrize(
    ("rules", "parent", "fault"),
    [
        ("trigger.ride = {}", "home-stud", "more than half"),
        ("trigger.ride = {}", "high-low-split", "cannot have a declare"),
        ("wild.joker = {}", "kankakee", "other jokers"),
        ("wild.fixed = {}", "home-stud", "name at least one rank"),
        ("share.high = { most_down = 3 }", "cowboys", "too many to choose among"),
        ('trigger.heart = { kind = "take", on = "hearts" }', "razz", "before the bring-in"),
        (
            'street.pass = { after = "third", steps = [{ kind = "pass", cards = 3 }] }',
            "home-stud",
            "only two down cards",
        ),
        ('street.more = { after = "piles", steps = ["swap"] }', "cowpie", "once the piles are made"),
        ('street.more = { after = "third", steps = [' + '"swap", ' * 9 + "] }", "home-stud", "8 of them swaps"),
    ],
)
def test_a_mixture_that_cannot_work_is_refused_in_plain_words(rules, parent, fault):
    assert fault in " ".join(faults_in(built(child(rules, parent))))


def test_a_pot_that_nobody_can_win_is_refused():
    variant = built(child('share.second = { kind = "high", place = 2 }\ntrigger.ride = {}'))
    assert "would always ride" in trial_faults(variant)[0]


def wild_mixtures(count):
    """These rules, and the book's wilds, triggers, shares and supplies, added to any book game."""
    rng = Random(2)
    fronts = [path.read_text(encoding="utf-8").split("+++")[1] for path in sorted(BOOK.glob("*.md"))]
    groups = ("wild", "trigger", "share", "supply")
    lines = sorted({line for front in fronts for line in front.splitlines() if line.startswith(groups)})
    for _ in range(count):
        rules = rng.sample(sorted(RULES.values()), rng.randint(1, 3)) + rng.sample(lines, rng.randint(0, 2))
        text = child("\n".join(rules), rng.choice(sorted(variants())))
        try:
            variant = built(text)
        except InputError:
            continue
        if not (faults_in(variant) or trial_faults(variant)):
            yield text, variant


def check_whole_game(text, variant):
    assert built(written(variant)).spec.written() == variant.spec.written(), text
    assert all(
        [
            spoken_summary(variant),
            *(item.text for item in outline(variant)),
            *(each for item in outline(variant) for each in item.rulings),
        ]
    ), text
    for seed, stacks in enumerate([(1000,) * 8, (1, 40, 7, 300, 23, 2, 90, 15)]):
        hand = play(variant, variant.players if seed else 2, seed, folds=not seed, setup=Setup(stacks=stacks))
        assert is_whole(hand), text
        assert (hand.table_before(len(hand.events)), hand.table.undealt) == (hand.table, len(hand.stub)), text
        assert len(hand.events) < 20_000, text
        assert frames(hand), text
        assert Explainer(hand.showdown).payout(), text


def test_any_mixture_of_them_plays_whole_and_describes_itself():
    sound = list(wild_mixtures(120))
    assert len(sound) > 50
    for text, variant in sound:
        check_whole_game(text, variant)


@pytest.mark.parametrize("name", sorted(set(RULES) - {"ride"}))
def test_each_has_an_example_that_shows_its_twists(name):
    variant = built(child(RULES[name]))
    assert all(example_deal(variant, example_seed(variant, 0)).notable_events.values())


def test_the_search_for_an_example_tries_few_hands_of_a_very_heavy_game(monkeypatch):
    shares = "\n".join(f'share.b{n} = {{ kind = "badugi" }}' for n in range(12))
    variant = built(child(f'players = 2\nstreet.third = {{ down = 13, up = 8, bet = "small" }}\n{shares}'))
    never, tried = NotableEvent("never", "Never", lambda *_: tried.append(1)), []
    monkeypatch.setitem(vars(variant), "notable_events", (never,))
    example_seed(variant, 0)
    assert 0 < len(tried) < 10

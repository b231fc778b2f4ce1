"""What must hold for every variant, at every table size."""

import re
from itertools import product
from statistics import median

from rulebook.engine import play, variants
from rulebook.engine.analysis.example_hand_search import example_deal, example_seed
from rulebook.engine.explain.example_hand_frames import frames
from rulebook.engine.explain.outline.rules_in_order import rules_by_key
from rulebook.engine.explain.why_acts_first import why_first
from rulebook.engine.explain.why_wins_and_payout import Explainer
from rulebook.engine.loading.slugs_parents_and_folders import BOOK, Library
from rulebook.engine.table.events import Acted, Action, Dealt, Folded, Opened
from rulebook.engine.table.house_rule_switches import House, Setup
from tests.games import sweep
from tests.stacking import is_whole

every_variant = sweep("variant")
OTHER_RULES = House("suit", "off", "4", "five-cards", "ace-to-six", "face-value", "on", "shares")
SETUPS = [Setup(), Setup(), Setup(OTHER_RULES, stacks=(1, 40, 7, 300, 23, 2, 90, 15))]
COMMON_RULES = set(re.findall(r"\{#([a-z-]+)\}", (BOOK.parent / "pages" / "rules.md").read_text(encoding="utf-8")))


def test_the_book_has_a_hundred_variants_and_no_faults():
    assert (len(variants()), Library().faults) == (100, [])


@every_variant
def test_hands_at_every_table_size_keep_the_rules_of_any_game(variant):
    """Dealing is most of the cost, so each hand is dealt once and checked in several ways."""
    for players, seed in product(range(2, variant.players + 1), range(24)):
        folds = bool(seed % 2)
        hand = play(variant, players, seed, folds=folds, setup=SETUPS[seed % 3])
        assert is_whole(hand), "a card or a chip is lost or doubled"
        assert hand.table_before(len(hand.events)) == hand.table
        if not folds:
            check_nobody_folds_by_choice(hand)
        if seed < 3:
            check_every_ruling_has_its_reasons(hand)
            assert {event.rule for event in hand.events} <= COMMON_RULES | set(rules_by_key(hand.variant))


def check_nobody_folds_by_choice(hand):
    assert not [event for event in hand.events if isinstance(event, Acted) and event.action is Action.FOLD]
    assert not [event for event in hand.events if isinstance(event, Folded) and event.chosen]


def check_every_ruling_has_its_reasons(hand):
    for event, table in hand.replay():
        if isinstance(event, Opened):
            reasons = why_first(hand.variant, table, event.bring_in)
            assert f"Seat {event.seat + 1}" in " ".join(reason.text for reason in reasons[:2])
    explainer = Explainer(hand.showdown)
    assert all(reason.text.endswith(".") for reason in explainer.reasons() + explainer.payout())


@every_variant
def test_a_player_sees_only_their_own_down_cards_and_none_in_a_no_peek_game(variant):
    hand = play(variant, 3, 1, folds=False)
    own = {event.card for event in hand.events if isinstance(event, Dealt) and event.seat == 0}
    first = frames(hand, viewer=0)[1]
    seen = {each.card for seat in first.view.seats for each in seat.cards if not each.up} - {None}
    assert seen <= own
    assert bool(seen) != variant.no_peek


@every_variant
def test_example_hands_show_every_twist(variant):
    for number in range(3):
        hand = example_deal(variant, example_seed(variant, number))
        assert all(hand.notable_events.values())
        assert hand.table.shown_down or variant.knocks_out


def test_the_median_variant_needs_at_most_five_lines_of_rules():
    about = ("name", "summary", "aliases", "family", "extends")
    fronts = [path.read_text(encoding="utf-8").split("+++")[1].strip().splitlines() for path in BOOK.glob("*.md")]
    assert median(sum(not line.startswith(about) for line in front) for front in fronts) <= 5

"""What must hold for every variant, at every table size."""

import re
from statistics import median

from rulebook.engine import play, variants
from rulebook.engine.analysis.example_hand_search import example_hand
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


def all_hands(variant, seeds):
    for players in range(2, variant.players + 1):
        for seed in range(seeds):
            yield play(variant, players, seed, folds=bool(seed % 2), setup=SETUPS[seed % 3])


def test_the_book_has_a_hundred_variants_and_no_faults():
    assert (len(variants()), Library().faults) == (100, [])


@every_variant
def test_no_card_or_chip_is_lost_or_doubled(variant):
    for hand in all_hands(variant, 24):
        assert is_whole(hand)
        assert hand.table_before(len(hand.events)) == hand.table


@every_variant
def test_with_folds_off_nobody_folds_by_choice(variant):
    for seed in range(10):
        events = play(variant, variant.players, seed, folds=False).events
        assert not [event for event in events if isinstance(event, Acted) and event.action is Action.FOLD]
        assert not [event for event in events if isinstance(event, Folded) and event.chosen]


@every_variant
def test_a_player_sees_only_their_own_down_cards_and_none_in_a_no_peek_game(variant):
    hand = play(variant, 3, 1, folds=False)
    own = {event.card for event in hand.events if isinstance(event, Dealt) and event.seat == 0}
    first = frames(hand, viewer=0)[1]
    seen = {each.card for seat in first.view.seats for each in seat.cards if not each.up} - {None}
    assert seen <= own
    assert bool(seen) != variant.no_peek


@every_variant
def test_every_ruling_has_its_reasons(variant):
    for hand in all_hands(variant, 3):
        for cut in hand.cuts(Opened):
            opened = hand.events[cut]
            reasons = why_first(hand.variant, hand.table_before(cut), opened.bring_in)
            assert f"Seat {opened.seat + 1}" in " ".join(reason.text for reason in reasons[:2])
        explainer = Explainer(hand.showdown)
        assert all(reason.text.endswith(".") for reason in explainer.reasons() + explainer.payout())


@every_variant
def test_example_hands_show_every_twist(variant):
    for number in range(3):
        hand = example_hand(variant, number)
        assert all(hand.notable_events.values())
        assert hand.table.shown_down or variant.knocks_out


@every_variant
def test_every_event_names_a_rule_that_the_site_can_show(variant):
    common = set(re.findall(r"\{#([a-z-]+)\}", (BOOK.parent / "pages" / "rules.md").read_text(encoding="utf-8")))
    assert {event.rule for event in play(variant, variant.players, 0, folds=False).events} <= common | set(
        rules_by_key(variant)
    )


def test_the_median_variant_needs_at_most_five_lines_of_rules():
    about = ("name", "summary", "aliases", "family", "extends")
    fronts = [path.read_text(encoding="utf-8").split("+++")[1].strip().splitlines() for path in BOOK.glob("*.md")]
    assert median(sum(not line.startswith(about) for line in front) for front in fronts) <= 5

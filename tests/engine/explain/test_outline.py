"""What is said of a game is true of that game."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

import pytest

from rulebook.engine import variants
from rulebook.engine.explain.compare_two_games import compare
from rulebook.engine.explain.outline.rule_item_and_phases import Phase
from rulebook.engine.explain.outline.rules_in_order import outline, rules_by_key
from rulebook.engine.explain.spoken_summary import spoken_summary, winners_in_brief
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.split_front_matter import split_page
from rulebook.engine.money import Money
from rulebook.engine.players.quick_bot import quick_bots
from rulebook.engine.rules.fees_and_caps import amounts_of
from rulebook.engine.running.runner import run
from rulebook.engine.table.events import Burned, Opened, Redealt, StreetBegan
from rulebook.engine.table.house_rule_switches import PRESETS, STANDARD
from rulebook.engine.table.stakes import Stakes
from tests.games import sweep

every_variant = sweep("variant")
SPREAD = STANDARD.switched("betting", "spread")
NO_ANTE = replace(STANDARD, stakes=Stakes(0, 2, 5, 10))
QUARTERS = replace(STANDARD, stakes=Stakes(1, 1, 2, 4), money=Money(Decimal("0.25"), "$"))


def game(slug, changes=""):
    if not changes:
        return variants()[slug]
    settings, _ = split_page(f'+++\nname = "Ours"\nsummary = "Ours."\n{changes}\n+++')
    return build("ours", read_front(settings), "", variants()[slug], own=True)


def read_out(variant):
    """In the order printed: a street’s last words wait for the rules needed during it."""
    items, said = outline(variant), []
    for item in (item for item in items if not item.during):
        during = [text for each in items if each.during == item.key for text in (each.words, *each.rulings)]
        said += [item.words, *during, item.then, *item.rulings]
    return " ".join([spoken_summary(variant), *filter(None, said)])


@every_variant
def test_every_mechanic_has_its_rule_under_a_key_that_no_table_changes(variant):
    keys = [item.key for item in outline(variant)]
    assert len(keys) == len(set(keys))
    for mechanic in variant.mechanics:
        assert rules_by_key(variant)[mechanic.key].text == mechanic.describe(variant)
    for house in (SPREAD, NO_ANTE, QUARTERS, PRESETS["tournament"]):
        assert {item.key for item in outline(variant.under(house))} | {"open-pair"} == {*keys, "open-pair"}


@every_variant
def test_the_bets_and_the_running_out_of_played_hands_are_those_in_the_outline(variant):
    rules = rules_by_key(variant.under(QUARTERS))
    for seed in range(3):
        hand = run(variant, quick_bots(variant.players, seed, folds=False), seed)
        bets = {}
        for event in hand.events[max(hand.cuts(Redealt), default=0) :]:
            if isinstance(event, StreetBegan):
                street = bets[event.rule] = []
            elif isinstance(event, Opened):
                street.append("$1" if event.big else "50¢")
            elif event.rule == "running-out" and not isinstance(event, Burned):
                assert "short-deck" in rules
        for key, sizes in bets.items() if len(hand.table.live) > 1 and not variant.no_peek else ():
            assert re.findall(r"Bet (\S+) at a time", rules[key].text) == sizes, key


@every_variant
def test_no_sentence_outlives_the_stakes_that_it_is_about(variant):
    assert not re.search(r"\bantes\b|a new ante|we ante", read_out(variant.under(NO_ANTE)))
    assert not re.search("chips at a time|fixed|complete it", read_out(variant.under(SPREAD)))
    assert not re.search(r"(small|big) (bet|limit)|\d chips?\b", read_out(variant.under(QUARTERS)))


@sweep("variant", amounts_of)
def test_no_sentence_ignores_a_tables_amounts(variant):
    numbers = [amount for amount in amounts_of(variant) if not amount.choices]
    dear = tuple((amount.name, ",".join(["77"] * len(amount.value.split(",")))) for amount in numbers)
    variant = variant.under(replace(STANDARD, amounts=dear))
    effects = [effect for listener in variant.listeners for effect in listener.effects(variant.money)]
    said = " ".join([read_out(variant), *effects, *(notable.label for notable in variant.notable_events)])
    assert ("77" in said) == bool(numbers)
    assert not re.search(r"(?:pay|costs|paying|priced at) (?!77)\d|match the pot(?!, up to 77)", said)
    assert not re.search(r"(?:card|it|sale) is free|, free\b", said) or not variant.supplies


@pytest.mark.parametrize(
    ("slug", "words", "said"),
    [
        ("mississippi-mud", "pass", False),
        ("anaconda", "While nobody has an up card of their own, the first player", True),
        ("razzdeucey", "best ace-to-five low board", True),
        ("follow-the-queen", "A queen as the last up card", True),
        ("second-hand-high-low", "best of the rest", False),
        ("night-baseball", "up or down", False),
        ("razz", "of different ranks", True),
        ("razz", "from clubs, the lowest, through diamonds and hearts to spades", True),
        ("razz", "call the 2 chips, or complete it to 5 chips", True),
        ("razz", "shuffle the burned cards", True),
        ("baseball", "Five of a kind beats a straight flush", True),
        ("home-stud", "five of a kind", False),
        ("home-stud", "low)", False),
        ("cowboys", "When the deck is empty", True),
        ("five-card-stud", "When the deck is empty", False),
        ("seven-card-stud", "Straights and flushes do not", True),
        ("mississippi-stud", "Straights and flushes count only with five", True),
        ("oxford-stud", "Straights and flushes count only with five", True),
        ("guillotine", "the pot as it is won", True),
        ("auction", "To bid, everyone hides chips", True),
        ("mariah", "even those who had folded", True),
        ("linoleum", "pays goes into the pot", True),
        ("razz", "pays goes into the pot", False),
        ("football-wild", "An up four does nothing special.", True),
        ("blind-cowboys", "Nothing is wild.", True),
        ("mexican-sweat", "after a turn in which the player folds or is put out", True),
    ],
)
def test_a_game_says_what_its_table_needs_and_no_more(slug, words, said):
    assert (words in read_out(game(slug))) == said


@pytest.mark.parametrize(
    ("slug", "changes", "gone"),
    [
        ("woolworth", 'trigger.five = { kind = "pay or fold", on = "5", fee = 2 }', "costs nothing"),
        ("murder", 'wild.fixed = { single = "Qs" }', "It is not wild"),
        ("double-qualifier", "share.high = {}", "least hand"),
        ("five-card-stud", 'bring_in = "low card"', "no bring-in"),
        ("super-stud", "open_pair = true", "never raises the limit"),
        ("kings-and-little-ones", "wild.fixed = false", "another wild"),
        ("royal-chicago", "share.low-spade = false", "both the highest and the lowest"),
    ],
)
def test_a_ruling_goes_when_a_child_changes_what_it_is_about(slug, changes, gone):
    assert (gone in read_out(game(slug)), gone in read_out(game(slug, changes))) == (True, False)


@pytest.mark.parametrize(
    ("slug", "in_order"),
    [
        ("good-bad-ugly", ["Lay three cards face down", "two cards down", "Turn over the Bad", "discards", "Bet 10"]),
        ("wall-street", ["two cards down", "Lay four cards face up in a line", "takes one of the line", "Bet 5"]),
        ("kings", ["two cards down, then is offered", "gets one from the deck, and must keep that", "Bet 5"]),
        ("auction", ["two cards down", "To bid", "Bet 5"]),
        ("choose-your-own", ["two cards down and one up", "Bet 5", "Turn up as many cards in the centre"]),
        ("stud-with-the-bug", ["One joker is shuffled", "two cards down"]),
        ("change-the-diaper", ["deal the next card face up in the centre", "While the wild marker", "two cards down"]),
    ],
)
def test_a_rule_comes_before_it_is_needed(slug, in_order):
    places = [read_out(game(slug)).index(words) for words in in_order]
    assert places == sorted(places)


@every_variant
def test_what_the_dealer_says_is_within_fifty_words(variant):
    assert len(spoken_summary(variant).split()) <= 50


def test_a_qualifier_for_high_stands_beside_the_lows():
    brief = "Best high hand (three of a kind or better) splits with best eight-or-better low"
    assert winners_in_brief(game("double-qualifier")) == brief


def test_a_tables_own_words_come_last():
    last = outline(game("razz", 'ruling.ours = "The winner deals."'))[-1]
    assert (last.key, last.phase, last.text) == ("ruling-ours", Phase.OWN_WORDS, "The winner deals.")


def test_a_file_may_remove_a_ruling_that_its_parent_lacks():
    assert "ruling-passes" not in rules_by_key(game("anaconda", "ruling.passes = false\nruling.other = false"))


def test_a_tables_words_stay_on_one_line_and_read_left_to_right():
    assert outline(game("razz", r'ruling.ours = "Be\n\u202ekind."'))[-1].text == "Be kind."


@pytest.mark.slow
def test_every_comparison_reads_the_same_from_either_side():
    for first, second in combinations(variants().values(), 2):
        rows = compare(first, second)
        assert [row._replace(first=row.second, second=row.first) for row in rows] == compare(second, first)


def test_a_comparison_is_silent_on_what_neither_game_has():
    def headings(first, second):
        return {row.heading for row in compare(game(first), game(second))}

    assert not headings("razz", "seven-card-stud") & {"As the cards land", "Wild cards"}
    assert headings("razz", "baseball") >= {"As the cards land", "Wild cards"}


@pytest.mark.parametrize(
    ("slug", "answer"),
    [
        ("kings", "count as wild on that low board"),
        ("change-the-diaper", "at once, before anyone else gets a card"),
        ("night-baseball", "first two betting rounds"),
        ("good-bad-ugly", "redealt to all, with no new ante"),
        ("mississippi-stud", "no bet or burn between them"),
    ],
)
def test_a_dealer_is_not_left_to_guess(slug, answer):
    assert answer in read_out(game(slug))


@pytest.mark.parametrize(("kind", "ruled"), [('"fixed"', True), ('"conditional", of = "K"', False)])
def test_the_bring_in_rules_on_wilds_only_if_everyone_can_know_one(kind, ruled):
    ours = game("seven-card-stud", f'wild.twos = {{ kind = {kind}, ranks = "2" }}')
    assert ("door card that everyone knows is wild" in read_out(ours)) == ruled


@every_variant
def test_advice_holds_at_any_stakes(variant):
    assert not re.search(r"\b(antes?|small bets?|big bets?)\b", variant.prose)

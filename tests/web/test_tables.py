"""How cards and tables are marked."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.template.loader import render_to_string

from rulebook.engine import play, variants
from rulebook.engine.cards.card import DECK, Unsuited
from rulebook.engine.explain import Reason
from rulebook.engine.running.table_view_hiding_cards import Seen, view_of
from rulebook.web.card_table import drawn, large_card
from rulebook.web.cards_in_text import small_card, with_cards
from rulebook.web.rule_citations import cited
from trainer.drills.pick_skill_and_seed import new_ref
from trainer.drills.question import Explanation
from trainer.practice.question_and_verdict_screen import Onward, Screen, verdict


def showdown(players):
    variant = variants()["seven-card-stud"]
    return view_of(variant, play(variant, players, 1).table)


def marked(html, mark):
    return re.findall(rf'class="card [^"]*\b{mark}\b[^>]*data-card="(\w+)"', html)


@pytest.fixture
def question():
    return new_ref(variants()["razz"], "winners", 2, Random(1)).question


def test_a_table_outlines_points_at_and_deals_in_just_the_cards_named(question):
    first, second, third = (seen.card for seen in question.view.seats[0].cards[:3])
    table = drawn(question.view, {first, second}, deciding=[second], fresh=[third])
    html = render_to_string("web/card_table.html", {"table": table})
    assert '<span class="legend pointer">' in html
    assert marked(html, "lifted") == [first.code, second.code]
    assert (marked(html, "deciding"), marked(html, "fresh")) == ([second.code], [third.code])
    assert re.search(f'aria-label="{second.spoken}[^"]*decides it"', html)


@pytest.mark.parametrize(("slug", "marks"), [("seven-card-stud", False), ("chicago", True)])
def test_down_cards_are_marked_at_a_showdown_only_where_they_can_decide_it(slug, marks):
    table = drawn(new_ref(variants()[slug], "winners", 2, Random(1)).question.view)
    html = render_to_string("web/card_table.html", {"table": table})
    assert ("faces" in table.classes.split(), "dealt down" in html, 'data-face="down"' in html) == (marks, marks, True)


@pytest.mark.parametrize("players", range(2, 9))
def test_each_seat_has_its_own_place_round_the_oval_and_the_visitors_is_at_the_bottom(players):
    view = showdown(players)
    for you in range(players):
        places = [row.classes for row in drawn(view, you=you).rows]
        html = render_to_string("web/card_table.html", {"table": drawn(view, you=you)})
        assert ["data-you" in seat for seat in re.findall('<li class="seat[^>]*', html)].index(True) == you
        assert (len(set(places)), places[you] in ("s", "sw")) == (players, True)


def test_a_card_of_unknown_suit_is_never_confused_with_a_real_one():
    king = DECK[-1]
    for draw in (small_card, lambda card: large_card(Seen(card, up=True))):
        drawings = [draw(card) for card in (king, Unsuited(king), king)]
        assert ["spades" in html for html in drawings] == [True, False, True]


def test_a_suit_in_a_sentence_is_never_left_to_become_an_emoji():
    html = with_cards("K♥ wins, since ♥ outranks ♦.")
    assert (html.count('class="mini hearts"'), re.findall("[♦♥](.)", html)) == (1, ["\ufe0e"] * 3)


def test_a_rule_is_linked_once_and_its_link_carries_the_house_rules():
    reasons = [Reason("One.", "low-hands"), Reason("Two.", "low-hands"), Reason("Three.", "mishap.misdeal")]
    urls = [each.url for each in cited(variants()["razz"], reasons, {"raises": "4"})]
    assert urls == ["/rules/?raises=4#low-hands", "", "/mishaps/?raises=4#misdeal"]


def test_a_verdict_says_its_lead_once_points_at_its_card_and_folds_the_rest(question):
    card = question.view.seats[1].cards[3].card
    lead = Reason("This card is the point.", "low-hands", (card,))
    told = Explanation([Reason("The rest of it."), lead], point=lead)
    screen = Screen(replace(question, explain=lambda answer: told), "Razz", "Who wins?", "/", Onward("/"))
    html = render_to_string("drills/drill.html", verdict(screen, question.right_answer) | {"rules": None})
    shown, _, folded = html.partition("<details")
    assert marked(html, "deciding") == [card.code]
    assert (lead.text in shown, lead.text in folded) == (True, False)
    assert ("The rest of it." in shown, "The rest of it." in folded) == (False, True)


@pytest.mark.parametrize("words", ["Seat 1", "Seat 8’s", "8-6-3-2-A.", "(10-9-8-7-6)", "7-5-x-x-x"])
def test_a_seats_name_or_a_low_is_never_broken_across_lines(words):
    assert with_cards(f"It is {words} now") == f'It is <span class="whole">{words}</span> now'

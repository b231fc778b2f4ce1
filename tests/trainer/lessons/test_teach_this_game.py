import re
from collections import Counter
from html import unescape

import pytest
from django.template.loader import render_to_string
from django.test import Client

from rulebook.engine import variants
from rulebook.engine.cards.card import Rank
from rulebook.library.markdown_pages import sections
from tests import brute
from tests.games import sweep
from tests.host.hosting import kept
from tests.own_files import child, mixtures, ours
from tests.pages import HTMX, as_form, links, main, verdict, words, wrong_answer
from trainer.lessons.teaching import sample_hands, twist_example
from trainer.lessons.teaching.choosing_screens import teaching_screen, teaching_screens
from trainer.lessons.teaching.twists_of_a_game import twists_by_screen

GLOSSARY = [entry.title.lower().split(", ") for entry in sections("glossary")]
# These have an everyday sense too: "the ace is high", "cards that everyone shares", "what does it set off?"
EVERYDAY = {"high", "low", "share", "set", "run", "limit", "complete", "natural", "seventh street"}
# The game's name, the hand chart, a link to the rule, and the button that sends an answer.
FURNITURE = re.compile(
    r'<nav.*?</nav>|<p class="drill-meta">.*?</p>|<footer.*?</footer>|<a class="source".*?</a>|'
    r'(?<=primary">)Check|then (tap )?Check',
    re.S,
)


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", html)).lower().split())


def terms_in(text):
    """The longest that fit, so that "straight flush" is not also a straight."""
    found = set()
    for term in sorted({term for entry in GLOSSARY for term in entry if term in text}, key=len, reverse=True):
        text, count = re.subn(rf"(?<![\w-]){re.escape(term)}(s|es|d|ed|ing)?(?![\w-])", "…", text)
        found |= {term} if count else set()
    return found


def unshown(html, shown):
    """Adds the words that a page explains to `shown`, and gives those that it uses besides."""
    html = FURNITURE.sub("<br>", html)
    shown |= {term for word in re.findall(r"<dfn>(.*?)</dfn>", html) for term in terms_in(text_of(word))}
    shown |= {"wild", "wild card"} if shown & {"wild", "wild card"} else set()
    return terms_in(text_of(html)) - shown - EVERYDAY


def passages(slug, number):
    return teaching_screen(variants()[slug], number).passages


def twists(variant):
    return [each for screen in teaching_screens(variant) for each in screen.passages if each.kind == "twist"]


def told(passage):
    return " ".join(passage.texts())


def seen_at(screen):
    return [seen for seat in screen.table.view.seats for seen in seat.cards if seen.card]


@sweep("variant")
def test_a_game_is_taught_to_the_end_with_no_word_that_has_not_been_shown(client, variant):
    url, shown, screens = f"/variants/{variant.slug}/teach/", set(), teaching_screens(variant)
    for question in [None] * (len(screens) - 1) + [each.question for each in screens[-1].passages]:
        response = client.get(url)
        assert unshown(main(response), shown) == set(), url
        if question:
            for answer, outcome in ((question.right_answer, "right"), (wrong_answer(question), "wrong")):
                marked = client.post(url, as_form(question, answer))
                assert verdict(marked) == outcome
                assert unshown(main(marked), set(shown)) == set(), url
        url = re.search(r'href="([^"]*)" rel="next"', response.text)[1]
    for ending in (marked, client.get(url)):
        assert {f"/play/{variant.slug}/", f"/train/next/?game={variant.slug}"} <= set(links(ending))
    assert ("low" in shown) == bool(variant.low_share)
    assert all(len(screen.new_words) <= 3 for screen in screens)


@sweep("variant")
def test_a_game_takes_five_screens_or_six_with_a_second_twist(variant):
    screens = teaching_screens(variant)
    shown = ["twist"] * min(len(twists(variant)), 2)
    assert [screen.passages[0].kind for screen in screens] == ["chart", "deal", "betting", *shown, "question"]
    assert shown
    assert all(screen.passages[0].table for screen in screens[2:])
    assert len(screens[-1].passages) == 2


@sweep("variant")
def test_no_rule_that_play_sets_off_goes_untaught(variant):
    said = " ".join(map(told, twists(variant)))
    assert [each.key for each in (*variant.listeners, *variant.supplies) if each.describe(variant) not in said] == []


def test_the_check_notices_a_word_that_was_not_shown():
    assert unshown("<p>The <dfn>pot</dfn> goes to the best kickers.</p>", set()) == {"kicker"}


@sweep("variant")
def test_the_chart_runs_from_the_best_hand_down(variant):
    first = teaching_screen(variant, 1).passages[0]
    hands = [row.cards for row in first.rows if not row.name.startswith(("Four-card", "No low"))]
    naturals = [[seen.card.code for seen in hand if not seen.wild] for hand in hands]
    if any(share.ranks_high for share in variant.shares):
        values = [brute.high(cards, 5 - len(cards)) for cards in naturals][::-1]
        assert len(values) == 9 + variant.has_wilds
    else:
        values = [brute.low(cards, scale=variant.low_scale) for cards in naturals]
    assert values == sorted(set(values))


def test_baseballs_five_of_a_kind_has_no_wild_but_the_marked_one():
    five = passages("baseball", 1)[0].rows[0].cards
    assert [seen.card.rank in (Rank.THREE, Rank.NINE) for seen in five] == [seen.wild for seen in five]


def test_the_chart_names_the_letters_on_the_cards():
    assert "ace (A), king (K), queen (Q), jack (J)" in told(passages("follow-the-queen", 1)[0])


def test_a_swap_is_told_without_the_betting_before_it():
    (screen,) = twists(variants()["english-stud"])
    assert screen.story.startswith("Seat 1 throws away")


def test_eight_or_better_shows_which_hands_are_no_low():
    rows = passages("eight-or-better", 1)[1].rows
    assert [row.name == "No low" for row in rows] == [
        brute.eight_or_better([seen.card.code for seen in row.cards]) is None for row in rows
    ]


def test_the_deal_grows_two_down_four_up_and_one_down():
    rows = passages("seven-card-stud", 2)[0].rows
    assert ["".join("u" if seen.card else "d" for seen in row.cards) for row in rows] == [
        "ddu", "dduu", "dduuu", "dduuuu", "dduuuud",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("rules", "shared"), [("", 0), ('street.seventh = { shared = "card", bet = "big" }', 1)], ids=["alone", "shared"]
)
def test_the_deal_shows_the_small_pile_apart_from_the_rest(rules, shared):
    last = teaching_screen(ours(rules, of="cowpie"), 2).passages[0].rows[-1]
    assert (len(last.cards), len(last.pile), len(last.marks.lifted)) == (5, 2, shared)


@sweep("variant")
def test_the_round_of_betting_is_opened_by_the_board_that_looks_best_with_nothing_wild(variant):
    (screen,) = teaching_screen(variant, 3).passages
    seats = [seat for seat in screen.table.view.seats if seat.live]
    boards = {seat.index: [seen.card.code for seen in seat.cards if seen.card] for seat in seats}
    opener = int(re.match(r"Seat (\d)", screen.story)[1]) - 1
    assert len(boards) > 1
    assert all(spot.shared for spot in screen.table.view.centre)
    if variant.slug != "shifting-sands":  # where every first up card is wild, and is marked so
        assert not any(seen.wild for seen in seen_at(screen))
    if not any(boards.values()) or "the first player on the dealer’s left goes first" in told(screen):
        assert opener == min(boards)
        return
    forced, low = "brings it in" in screen.story, "shows the lowest" in told(screen)
    ace = 1 if low and variant.low_scale.ace_low else 14

    def looks(cards):
        ranks = [ace if card[0] == "A" else "23456789TJQK".index(card[0]) + 2 for card in cards]
        sets = sorted(((ranks.count(rank), rank) for rank in set(ranks)), reverse=True)
        return [count for count, _ in sets], [rank for _, rank in sets]

    ranked = sorted(map(looks, boards.values()), reverse=low == forced)
    assert looks(boards[opener]) == ranked[0] != ranked[1]


def test_follow_the_queen_shows_a_second_queen_changing_the_wild_rank():
    (screen,) = twists(variants()["follow-the-queen"])
    dealt = [seat.cards[place] for place in range(2, 6) for seat in screen.table.view.seats if seat.cards[place:]]
    *_, first, last = (place for place, seen in enumerate(dealt) if seen.card.rank is Rank.QUEEN)
    old, new = dealt[first + 1].card.rank, dealt[last + 1].card.rank
    assert {seen.card.rank for seen in dealt if seen.wild} == {new} != {old}
    assert screen.story.startswith(f"After {dealt[first].card}, {old.plural} were wild.")
    assert f"gets {dealt[last].card}. The next up card" in screen.story


@sweep("variant")
def test_every_twist_in_play_happens_on_its_screen_with_no_card_named_twice_running(variant):
    in_play = [each.title for group in twists_by_screen(variant) for each in group[1:] if not each.at_showdown]
    assert [each.heading for each in twists(variant) if each.table and each.heading] == in_play
    assert not any(re.search(r"(\w+[♣♦♥♠])\. \1:", each.story) or each.story[:1].islower() for each in twists(variant))


def test_the_centre_cards_are_laid_before_any_is_turned_and_the_good_is_shown_with_whole_hands():
    rows = passages("good-bad-ugly", 2)[0].rows
    assert ("face down in the centre" in rows[0].about, len(rows[0].cards)) == (True, 3)
    good, _, ugly = twists(variants()["good-bad-ugly"])
    assert [len(seat.cards) for seat in good.table.view.seats] == [7, 7, 7]
    rank = ugly.table.view.centre[2].seen.card.rank
    assert all(rank in {seen.card.rank for seen in row.seat.cards if seen.up} for row in ugly.table.rows)


def test_the_cards_passed_and_received_are_named_and_outlined():
    (screen,) = twists(variants()["anaconda"])
    (before,), after = screen.rows, screen.table.view.seats[0].cards
    held, holds = ({seen.card for seen in cards} for cards in (before.cards, after))
    assert (set(before.marks.lifted), set(screen.table.marks.lifted)) == (held - holds, holds - held)
    assert [str(card) in screen.story for card in held ^ holds] == [True] * 6


@pytest.mark.parametrize(
    ("slug", "title", "labels"),
    [
        ("razzdeucey", "A split pot", ["Ace-to-five", "Deuce-to-seven"]),
        ("cowpie", "Two piles", ["Large pile", "Small pile"]),
    ],
)
def test_two_shares_of_one_kind_go_by_the_same_names_beside_hands_on_buttons_and_in_verdicts(
    client, slug, title, labels
):
    screen, question = teaching_screen(variants()[slug], 4), passages(slug, 5)[0].question
    assert (screen.title, [part.label for part in question.parts]) == (title, labels)
    assert all(row.labelled and [hand.label for hand in row.hands] == labels for row in screen.passages[0].table.rows)
    both_wrong = {part.field: tuple(set(part.options) - set(part.right)) for part in question.parts}
    assert re.fullmatch(f"{labels[0]}: Seat .* {labels[1]}: Seat .*", question.explain(both_wrong).lead.text)


def test_the_words_that_practice_uses_for_a_full_house_and_for_the_two_bets_are_shown():
    (house,) = (row for row in passages("home-stud", 1)[0].rows if row.name == "Full house")
    (three, _), (two, _) = Counter(seen.card.rank for seen in house.cards).most_common()
    assert f"{three.plural} full of {two.plural}" in house.about
    assert "5 chips (the small bet) for two rounds, then 10 chips (the big bet)" in told(passages("home-stud", 3)[0])


@pytest.mark.parametrize(
    ("slug", "charts"),
    [
        ("razzdeucey", ["Low ace-to-five", "Low deuce-to-seven"]),
        ("baseball", ["High best first; grey cards only break ties"]),
    ],
)
def test_the_chart_under_a_question_has_only_the_games_own_rankings(client, slug, charts):
    url = re.search(r'<details [^>]*hx-get="([^"]*)"', client.get(f"/train/{slug}/winners/", follow=True).text)[1]
    chart = main(client.get(unescape(url)))
    assert [text_of(each) for each in re.findall("<h2>(.*?)</h2>", chart)] == [each.lower() for each in charts]
    assert "<a " not in chart


def test_baseballs_wilds_and_its_threes_and_its_fours_each_happen():
    (wilds,), (three, four) = passages("baseball", 4), passages("baseball", 5)
    assert any(seen.wild and seen.card in wilds.table.marks.lifted for seen in seen_at(wilds))
    assert "match the pot or fold" in three.story
    paid, pot = re.search(r"pays (\d+) chips to stay in\. That makes the pot (\d+) chips", three.story).groups()
    assert 2 * int(paid) == int(pot) == three.table.view.pot
    (row,) = four.table.rows
    assert row.seat.cards[-2].card.rank is Rank.FOUR
    assert f"an extra card, {row.seat.cards[-1].card}" in four.story


@pytest.mark.parametrize(
    ("slug", "bets"),
    [
        ("seven-card-stud", ["Then betting"] * 5),
        ("b", ["Then betting"]),
        ("no-peek", ["", "Betting after each turn"]),
    ],
)
def test_the_deal_shows_where_the_betting_comes(client, slug, bets):
    assert [row.betting for row in passages(slug, 2)[0].rows] == bets
    assert words(client.get(f"/variants/{slug}/teach/2/")).count(bets[-1]) == len(list(filter(None, bets)))


def test_a_page_looks_for_no_other_screens_twist(client, monkeypatch):
    monkeypatch.setattr(twist_example, "sample_hands", lambda *_: pytest.fail("It looked for a twist."))
    for number in (1, 2, 3, 6):
        assert client.get(f"/variants/baseball/teach/{number}/?stakes=3,3,7,14").status_code == 200


def test_the_question_on_follow_the_queen_has_something_wild():
    question = passages("follow-the-queen", 5)[0].question
    assert question.told(question.right_answer) in {rank.plural.capitalize() for rank in Rank}


def test_the_screens_follow_the_tables_money_and_rules_and_keep_them_in_their_links(client):
    response = client.get("/variants/home-stud/teach/3/?stakes=1,2,5,10&chip=$0.05&raises=4")
    assert "25¢ (the small bet) for two rounds, then 50¢ (the big bet)" in re.sub("</?dfn>", "", response.text)
    assert "four raises" in words(response)
    assert all("raises=4" in link for link in links(response))
    assert "ace (A) is the highest" in words(client.get("/variants/high-low-split/teach/?home-low=deuce-to-seven"))


@pytest.mark.django_db
def test_a_guest_who_taps_through_reads_the_hosts_ruling_after_the_twist(client):
    client.post("/table/", {"ruling": "Queens pay double.", "game": "chicago"})
    guest = Client()
    url = next(each for each in links(guest.get(kept(client, "chicago"))) if "/teach/" in each)
    for _ in range(3):
        url = unescape(re.search(r'href="([^"]*)" rel="next"', guest.get(url).text)[1])
    assert "Our ruling. Queens pay double." in words(guest.get(url))


@pytest.mark.django_db
def test_an_answer_is_not_stored_and_a_slip_can_be_sent_again(client, django_assert_max_num_queries):
    url, question = "/variants/chicago/teach/5/", passages("chicago", 5)[0].question
    refused = client.post(url, {"high": "0"})
    assert (refused.status_code, verdict(refused)) == (400, None)
    assert "Say who wins" in words(refused)
    assert client.post(url, {"high": "0"}, headers=HTMX).status_code == 400
    with django_assert_max_num_queries(0):
        assert verdict(client.post(url, as_form(question, question.right_answer), headers=HTMX)) == "right"
    assert verdict(client.get(url)) is None


@pytest.mark.parametrize("number", range(6, 12))
def test_an_address_from_when_there_were_more_screens_leads_to_the_ending(client, number):
    assert "/play/razz/" in links(client.get(f"/variants/razz/teach/{number}/"))


def test_without_a_script_the_games_own_chart_is_under_the_question(client):
    chart = re.search("<noscript>(.*?)</noscript>", main(client.get("/variants/razzdeucey/teach/5/")), re.S)[1]
    assert re.findall("The best low</td><td>([^<]+)", chart) == ["5-4-3-2-A", "7-5-4-3-2"]


@pytest.mark.parametrize(("drill", "heard"), [("first", "Right answer: "), ("winners", "Wins: ")])
@pytest.mark.django_db
def test_a_screen_reader_hears_wins_only_of_a_winner(client, drill, heard):
    url = client.get(f"/train/home-stud/{drill}/", follow=True).redirect_chain[-1][0]
    marked = client.post(url, {"first": "0", "high": "0"}, follow=True)
    assert set(re.findall('class="tick"><span class="unseen">([^<]*)', marked.text)) == {heard}


@pytest.mark.parametrize("path", ["razz/teach/0/", "razz/teach/21/", "no-such-game/teach/"])
def test_there_are_no_other_screens(client, path):
    assert client.get(f"/variants/{path}").status_code == 404


def test_mixtures_of_rules_are_taught_too():
    for text, variant in mixtures(40):
        pages = [render_to_string("teaching/screen.html", {"teaching": each}) for each in teaching_screens(variant)]
        assert len(pages) <= 6, text
        shown = set()
        assert [unshown(html, shown) for html in pages] == [set()] * len(pages), text
        assert not re.search("<(script|form|a )", "".join(pages))


def test_a_twist_that_never_turns_up_is_told_without_a_deal(monkeypatch):
    monkeypatch.setattr(sample_hands, "MOST_EVENTS", 1)
    (screen,) = twists(ours('share.high = { kind = "high", trumped_by = { rank = "7", count = 4 } }'))
    assert (screen.table, screen.lines[-1]) == (None, ("Four sevens beat anything.",))


def test_a_rule_in_a_tables_own_words_is_read_out_and_no_hand_is_dealt_against_it(client, own_variants):
    own_variants(ours=child('instead.share-high = "The best <b>blackjack</b> *total* wins."'))
    screens = teaching_screens(own_variants().variants["ours"])
    pages = [client.get(f"/variants/ours/teach/{number}/") for number in range(1, len(screens) + 2)]
    assert any("The best &lt;b&gt;blackjack&lt;/b&gt; *total* wins." in page.text for page in pages)
    assert not any("data-seat" in page.text or "/play/ours/" in page.text for page in pages)
    assert client.get("/variants/ours/").text.count("data-declined") == 2

import re
from html import unescape
from pathlib import Path

import pytest

from rulebook.engine import variants
from rulebook.search import index_and_ranking as ranking
from rulebook.search.run_search import site_index
from rulebook.search.typos_and_initials import Speller
from tests.own_files import DR_PEPPER
from tests.pages import games_listed, words

FIXTURES = Path(__file__).parents[1] / "fixtures"


def cases(name):
    lines = (FIXTURES / name).read_text(encoding="utf-8").splitlines()
    return [(query, right.split()) for query, right in (line.split("\t") for line in lines)]


def search(client, query, **others):
    return client.get("/variants/", {"q": query, **others})


def results(client, query, **others):
    found = re.findall(r'<a href="([^"]*)" data-result', search(client, query, **others).text)
    return [unescape(url) for url in found]


def starts_right(urls, right):
    return any(url in right or url.partition("#")[0] in right for url in urls[:1])


def ranked(query):
    return [document.url for document in site_index().search(query).documents]


def answer(client, query, **others):
    found = re.search(r'class="short-answer">(.*?)</div></li>', search(client, query, **others).text, re.S)
    return found and " ".join(unescape(re.sub(r"</?mark>|<[^>]+>", "", found[1].replace("<p>", " "))).split())


@pytest.mark.parametrize(("query", "right"), cases("searches.tsv"))
def test_a_realistic_search_puts_a_right_page_first(client, query, right):
    assert starts_right(found := results(client, query), right), found[:3]


@pytest.mark.slow
def test_nineteen_in_twenty_of_a_wider_set_put_a_right_page_first():
    """These queries and their right pages are model-labelled, and the ranking was tuned on them."""
    wider = cases("searches-more.tsv")
    missed = [query for query, right in wider if not starts_right(ranked(query), right)]
    assert len(missed) <= len(wider) // 20, missed


def test_nine_in_ten_loosely_typed_searches_put_a_right_page_first():
    """Mishaps as people describe them, initials, missing spaces and several slips. They are model-labelled."""
    loose = cases("searches-loose.tsv")
    missed = [query for query, right in loose if not starts_right(ranked(query), right)]
    assert len(missed) <= len(loose) // 10, missed


@pytest.mark.parametrize("card", ["aces of spades", "sixes of clubs", "queens of hearts"])
def test_any_card_that_the_deck_has_twice_finds_the_ruling(client, card):
    assert results(client, f"deck has two {card}")[0] == "/mishaps/#duplicate-card"


def test_either_spelling_of_a_shared_name_finds_every_game_that_goes_by_it(client):
    for spelling in ("black maria", "black mariah"):
        found = games_listed(search(client, spelling))
        assert found[:3] == ["black-mariah", "follow-the-queen-black-mariah", "mariah"]


def test_every_name_and_alias_finds_its_game_before_any_that_lacks_the_name():
    def games_found(query):
        return [document.slug for document in site_index().search(query).documents if document.slug]

    for variant in variants().values():
        assert games_found(variant.name)[0] == variant.slug
        for alias in variant.aliases:
            sharing = sum(alias in (other.name, *other.aliases) for other in variants().values())
            assert variant.slug in games_found(alias.upper())[:sharing], alias


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("7 card stud", "seven-card-stud"), ("7-card stud", "seven-card-stud"), ("8 or better", "eight-or-better"),
        ("stud8", "eight-or-better"), ("stud hi lo", "eight-or-better"), ("stud hilo", "eight-or-better"),
        ("heinz57", "heinz-57"), ("basebal", "baseball"), ("bsaeball", "baseball"), ("kigns", "kings"),
        ("folow the quen", "follow-the-queen"), ("chicgo", "chicago"), ("rasz", "razz"), ("lino", "linoleum"),
        ("six you’re out", "six-youre-out"), ("2-7", "deuce-to-seven-razz"), ("touchdown", "football-points"),
        ("how to play razz", "razz"), ("good bad ugly", "good-bad-ugly"), ("missisipi", "mississippi-stud"),
        ("low ball", "lowball"), ("paigow", "pai-gow-split"), ("follow the q", "follow-the-queen"), ("raz", "razz"),
        ("ＲＡＺＺ", "razz"), ("Chicagó", "chicago"), ("7 card stud hi lo", "eight-or-better"),
        ("stud h/l", "eight-or-better"), ("folo the quen", "follow-the-queen"), ("folowthequeen", "follow-the-queen"),
        ("ftq", "follow-the-queen"), ("g.b.u.", "good-bad-ugly"), ("6cs", "six-card-stud"),
    ],
)  # fmt: skip
def test_ordinary_spellings_and_typos_find_the_game(client, typed, slug):
    assert results(client, typed)[:1] == [f"/variants/{slug}/"]


def test_the_first_letter_typed_already_finds_something(client):
    assert [letter for letter in "abcdfghklprstw" if not results(client, letter)] == []


def test_a_mended_query_says_how_it_was_read(client):
    assert "for “follow the queen”" in words(search(client, "folow the quen"))


@pytest.mark.parametrize("query", ["bridge", "guts", "chess", "spit in the ocean", "goat", "pizza", "a" * 50, "♠"])
def test_a_word_that_the_book_lacks_is_not_bent_into_one_that_it_has(client, query):
    assert "Nothing matches" in words(search(client, query))


def test_a_word_that_had_to_be_left_out_is_named(client):
    assert "without “zanzibar”" in words(search(client, "zanzibar baseball"))


def test_hi_lo_finds_the_high_low_games_first(client):
    found = games_listed(search(client, "hi lo"))
    assert (set(found[:2]), "high-low-regular" in found) == ({"eight-or-better", "high-low-split"}, True)


def test_a_name_that_means_two_games_finds_both(client):
    assert set(games_listed(search(client, "football"))[:2]) == {"football-points", "football-wild"}
    assert games_listed(search(client, "black mariah"))[:2] == ["black-mariah", "follow-the-queen-black-mariah"]


def test_all_kinds_of_page_stand_in_one_list_and_each_address_once(client):
    found = results(client, "declare")
    assert {"/variants/high-low-split/", "/glossary/#declare", "/rules/#declare", "/learn/declaring/"} <= set(found[:4])
    assert len(found) == len(set(found))


def test_a_short_answer_is_shown_whole(client):
    assert "Three cards of one rank and two of another" in answer(client, "boat")
    assert answer(client, "baseball") is None


def test_an_answer_follows_the_house_rules_and_its_link_carries_them(client):
    assert "three raises" in answer(client, "how many raises")
    assert "four raises" in answer(client, "how many raises", raises=4)
    assert results(client, "how many raises", raises=4)[0] == "/rules/?raises=4#betting"
    assert "three raises" not in words(search(client, "raise", raises=4))


HANDS = "straight flush, quads, full house, flush, straight, 3 of a kind, two pair, pair, high card".split(", ")
NAMES = {"quads": "four of a kind", "3 of a kind": "three of a kind", "pair": "one pair"}


def test_asked_either_way_round_the_answer_names_the_better_of_any_two_hands(client):
    for place, better in enumerate(HANDS):
        for worse in HANDS[place + 1 :]:
            verdict = f"{NAMES.get(better, better)} beats {NAMES.get(worse, worse)}"
            for query in (f"does a {better} beat a {worse}", f"{worse} vs {better}"):
                assert verdict in answer(client, query).lower(), query


def test_asked_what_beats_a_hand_the_answer_lists_all_that_do(client):
    assert "loses to full house, four of a kind, straight flush and five of a kind." in answer(
        client, "what beats a flush"
    )


def test_a_result_never_quotes_an_amount_that_the_table_has_changed(client):
    assert "is free" in words(search(client, "beside the deck"))
    assert "is free" not in words(search(client, "beside the deck", **{"linoleum.market-prices": "3,4"}))


def test_matches_are_highlighted_and_the_query_stays_text(client):
    assert "<mark>Razz</mark>" in search(client, "razz").text
    response = search(client, '"><script>zzqx OR *')
    assert ("<script>zzqx" in response.text, "Nothing matches" in words(response)) == (False, True)


def test_a_tables_own_words_stay_text_in_the_list_and_in_results(client, own_variants):
    own_variants(dr_pepper=DR_PEPPER.replace("Dr Pepper", "Dr <img> Pepper").replace("Tens,", "<img> Tens,"))
    for response in (client.get("/variants/"), search(client, "pepper img")):
        assert ("<img> " in response.text, "&lt;" in response.text) == (False, True)


def test_a_long_search_is_refused(client):
    response = search(client, "razz " * 30)
    assert (response.status_code, "limit is 100" in response.text) == (400, True)


def test_however_many_unknown_words_a_query_has_only_a_few_are_mended(monkeypatch):
    tried = []
    monkeypatch.setattr(Speller, "mended", lambda _, word: tried.append(word))
    site_index().search(" ".join(f"zq{letter}x" for letter in "abcdefghijklmnopqrst"))
    assert len(tried) == ranking.MOST_MENDED

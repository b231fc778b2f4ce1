import pytest

from rulebook.engine import variants
from tests.pages import HTMX, games_listed, links, words


def found(client, **query):
    return games_listed(client.get("/variants/", query))


def test_the_home_page_has_a_door_for_each_kind_of_visitor(client):
    assert links(client.get("/"))[:3] == ["/learn/", "/tonight/", "/train/seven-card-stud/winners/"]


def test_the_catalogue_lists_every_game_once_by_family(client):
    response = client.get("/variants/")
    assert sorted(games_listed(response)) == sorted(variants())
    assert words(response).index("Cardroom") < words(response).index("Pay for your cards")


def test_every_name_and_alias_finds_its_game_before_any_that_lacks_the_name(client):
    for variant in variants().values():
        assert found(client, q=variant.name)[0] == variant.slug
        for alias in variant.aliases:
            sharing = sum(alias in (other.name, *other.aliases) for other in variants().values())
            assert variant.slug in found(client, q=alias.upper())[:sharing], alias


@pytest.mark.parametrize(
    ("typed", "slug"),
    [
        ("7 card stud", "seven-card-stud"), ("7-card stud", "seven-card-stud"), ("8 or better", "eight-or-better"),
        ("stud8", "eight-or-better"), ("stud hi lo", "eight-or-better"), ("stud hilo", "eight-or-better"),
        ("heinz57", "heinz-57"), ("basebal", "baseball"), ("bsaeball", "baseball"),
        ("folow the quen", "follow-the-queen"), ("chicgo", "chicago"), ("rasz", "razz"), ("lino", "linoleum"),
        ("six you’re out", "six-youre-out"), ("2-7", "deuce-to-seven-razz"), ("touchdown", "football-points"),
        ("how to play razz", "razz"), ("good bad ugly", "good-bad-ugly"), ("missisipi", "mississippi-stud"),
        ("low ball", "lowball"), ("paigow", "pai-gow-split"),
    ],
)  # fmt: skip
def test_ordinary_spellings_and_typos_find_the_game(client, typed, slug):
    assert found(client, q=typed)[:1] == [slug]


def test_hi_lo_finds_the_high_low_games_first(client):
    assert {"eight-or-better", "high-low-split", "high-low-regular"} <= set(found(client, q="hi lo")[:4])


def test_a_name_that_means_two_games_finds_both(client):
    assert set(found(client, q="football")[:2]) == {"football-points", "football-wild"}
    assert found(client, q="black mariah")[:2] == ["black-mariah", "follow-the-queen-black-mariah"]


def test_search_covers_the_glossary_and_the_course(client):
    assert "/glossary/#horse" in links(client.get("/variants/?q=horse"))
    assert "/learn/best-five/" in links(client.get("/variants/?q=kicker"))


def test_matches_are_highlighted_and_the_query_stays_text(client):
    assert "<mark>Razz</mark>" in client.get("/variants/?q=razz").text
    response = client.get("/variants/", {"q": '"><script>zzqx OR *'})
    assert ("<script>zzqx" in response.text, "Nothing matches" in words(response), games_listed(response)) == (
        False,
        True,
        [],
    )


def test_a_long_search_is_refused(client):
    response = client.get("/variants/", {"q": "razz " * 30})
    assert (response.status_code, "limit is 100" in response.text) == (400, True)


def test_htmx_gets_a_fragment_and_both_forms_vary(client):
    page, fragment = client.get("/variants/?q=razz"), client.get("/variants/?q=razz", headers=HTMX)
    assert ("<html" in page.text, "<html" in fragment.text) == (True, False)
    assert all("HX-Request" in response["Vary"] for response in (page, fragment))


def test_eight_players_lists_only_the_games_that_seat_eight(client):
    cardroom = (
        "seven-card-stud razz eight-or-better high-low-regular deuce-to-seven-razz london-lowball action-razz razzdugi"
    )
    assert set(found(client, players=8)) == {*cardroom.split(), "kankakee", "kankakee-no-joker"}
    assert found(client, players=9) == []


def test_filters_combine_with_each_other_and_with_search(client):
    assert set(found(client, declare="yes", **{"no-peek": "yes"})) == {"juneau", "six-youre-out"}
    assert found(client, wilds="no", **{"match-pot": "yes"}) == ["guillotine"]
    assert found(client, q="chicago", wilds="yes") == ["chicago-taxi"]


def test_each_option_shows_how_many_games_it_would_leave(client):
    assert "Wild cards Any (10) Yes (1) No (9)" in words(client.get("/variants/?players=8"))


def test_an_empty_result_says_which_filter_to_loosen(client):
    response = client.get("/variants/?players=8&no-peek=yes")
    assert "Drop “No-peek” to see 10 games" in words(response)
    assert "/variants/?players=8" in links(response)


def test_surprise_me_keeps_to_the_filters(client):
    assert client.get("/surprise/?players=8&wilds=yes").url == "/variants/kankakee/"


def test_a_comparison_marks_only_what_differs(client):
    text = words(client.get("/compare/?game=black-mariah&with=low-chicago"))
    assert ("Spade Differs" in text, "Third street Differs" in text) == (True, False)

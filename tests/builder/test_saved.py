import re

import pytest
from django.db import OperationalError, connection
from django.test import Client

from rulebook.catalogue.views import measure_saved_game
from rulebook.engine.analysis.play_measured_hands import measure
from rulebook.library import saved_games
from rulebook.library.game_by_slug import variants
from rulebook.library.models import SavedGame
from tests.builder.building import DEAR, Form, child, save
from tests.host.hosting import address, edit, linked, planned

pytestmark = pytest.mark.django_db

HANDS = "hand=(9c 9d) Kc Kd 5h 6s (Jc)&hand=(Ac Ad) As 7d 7h 8s (2c)"
ODDS = "hand=Ac Ad 5s 6d 7h 8s&hand=Kc Kd 5h 6s Jc Qd"


def pages_of(client, slug):
    """Each page that a game has, as its reply."""
    lineup = linked("razz", slug)
    quiz = client.get(f"/quiz/?game={slug}")["Location"]
    urls = [
        *(f"/variants/{slug}/{end}" for end in ("", "card/", "?step=9999")),
        f"/compare/?game={slug}&with=baseball",
        f"/judge/?variant={slug}",
        f"/judge/?variant={slug}&{HANDS}",
        f"/odds/?variant={slug}",
        f"/train/{slug}/winners/",
        f"/train/next/?game={slug}",
        quiz.replace("/?", "/sheet/?"),
        f"/play/{slug}/",
        f"/build/?from={slug}",
        lineup,
        f"{lineup}cards/",
    ]
    return {url: client.get(url, follow=True) for url in urls}


def test_a_saved_game_works_for_a_stranger_wherever_a_book_game_does(client):
    slug = save(client)
    for url, response in pages_of(Client(), slug).items():
        assert (url, response.status_code, "Dear Baseball" in response.text) == (url, 200, True)
        assert "noindex" in response["X-Robots-Tag"]
    assert Client().get(f"/judge.json?variant={slug}&{HANDS}").json()["winners"] == {"high": [0]}


def test_its_odds_are_those_of_the_book_game_with_its_rules(client):
    slug = save(client, child('wild.fixed = { ranks = "2" }'))
    ours, theirs = (client.get(f"/odds.json?variant={each}&{ODDS}").json() for each in (slug, "deuces-wild"))
    assert [seat["equity"] for seat in ours["seats"]] == [seat["equity"] for seat in theirs["seats"]]


def test_only_its_maker_finds_it(client):
    slug, stranger = save(client), Client()
    menus = ("/variants/", "/variants/?q=dear", "/variants/?q=dear bas&wilds=yes", "/judge/", "/train/", "/play/")
    for url in (*menus, "/compare/", "/build/", "/build/yours/"):
        assert (url, slug in client.get(url).text, slug in stranger.get(url).text) == (url, True, False)
    for url in ("/sitemap.xml", "/variants/baseball/", "/variants/?wilds=no", "/variants/?q=razz"):
        assert slug not in client.get(url).text
    assert slug not in stranger.get(f"/variants/{slug[:-1]}/").text
    assert "Disallow: /variants/saved-" in stranger.get("/robots.txt").text


def test_search_puts_a_game_of_that_very_name_before_the_makers_own(client):
    slug = save(client)
    found = re.findall(r'href="/variants/([\w-]+)/" data-result', client.get("/variants/?q=baseball").text)
    assert found[:2] == ["baseball", slug]


def test_a_double_tap_saves_one_game_and_an_edit_makes_another(client):
    first = save(client)
    assert save(client) == first
    form = Form.of(client, first).set("nine", fee="3")
    second = form.post("save")["Location"].split("/")[2]
    assert second != first
    assert client.get(f"/variants/{first}/file/").text == DEAR
    edited = DEAR.replace("fee = 2", "fee = 3").replace("Dear Baseball", "Dear Baseball, version 2")
    assert client.get(f"/variants/{second}/file/").text == edited


def test_a_child_of_a_saved_game_does_not_give_its_address_away(client):
    first = save(client)
    second = save(client, child("players = 5", of=first))
    file = client.get(f"/variants/{second}/file/").text
    assert first not in file + Client().get(f"/variants/{second}/").text
    assert all(words in file for words in ('extends = "baseball"', "players = 5", "trigger.nine"))


def test_it_never_changes_though_its_parent_does_and_its_file_still_gives_it(client, own_variants):
    own_variants(club=child('wild.fixed = { ranks = "2" }', name="Club"))
    slug = save(client, child("players = 5", of="club"))
    before = variants()[slug].spec
    own_variants(club=child('wild.fixed = { ranks = "K" }', name="Club"))
    assert variants()[slug].spec == before
    assert "Built on" not in client.get(f"/variants/{slug}/").text
    assert own_variants(copy=client.get(f"/variants/{slug}/file/").text).variants["copy"].spec == before


def test_a_download_goes_straight_into_the_data_folder(client, own_variants):
    response = client.post("/build/", {"source": child(of="baseball", name="Baseball"), "do": "download"})
    assert response["Content-Disposition"] == 'attachment; filename="baseball-ours.md"'
    assert own_variants(baseball_ours=response.text).variants["baseball-ours"].parent.slug == "baseball"


@pytest.mark.parametrize(
    "as_saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: f"\n\n{text}\n\n",
    ],
    ids=["BOM", "CRLF", "CR", "no-break spaces", "blank lines"],
)
def test_a_file_as_people_save_it_is_the_same_game(client, as_saved):
    assert save(client, as_saved(DEAR)) == save(client)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("", "must start with a line of +++"),
        (child(of="basebal"), "Did you mean “baseball”?"),
        (child('wild.fixed = { rank = "2" }'), "wild.fixed.rank: unknown key"),
        (child("street.fourth = { discard = 3 }"), "only two down cards"),
        (child() + "x" * 17_000, "limit of 16 KB"),
        (child(name="\\u0000"), "control character"),
        (child('trigger.extra = { on = "red" }'), "past 24"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_faulty_file_is_refused_with_its_faults_and_its_text(client, source, words):
    response = client.post("/build/", {"source": source})
    assert (response.status_code, words in response.text, SavedGame.objects.count()) == (400, True, 0)
    assert Form(client, response).source.strip() == source.strip()


def test_there_is_a_limit_on_games_saved_an_hour(client, monkeypatch):
    monkeypatch.setattr(saved_games, "MOST_AN_HOUR", 2)
    monkeypatch.setattr(saved_games, "MOST_AN_HOUR_IN_ALL", 3)
    statuses = [
        each.post("/build/", {"source": child(name=f"Game {number}")}).status_code
        for number, each in enumerate([client, client, client, Client(), Client()])
    ]
    assert statuses == [302, 302, 429, 302, 429]
    SavedGame.objects.update(saved_at="2020-01-01T00:00Z")
    assert save(client)


def test_a_strangers_text_stays_text_and_their_links_are_not_followed(client):
    tag = "<i onclick=x>"
    lines = (
        f'aliases = ["{tag}"]',
        f'family = "{tag}"',
        f'ruling.ours = "{tag}"',
        f'street.fourth = {{ title = "{tag}", up = 1, turn = "{tag}", bet = "small" }}',
        f'wild.marker = {{ marker = "{tag}" }}',
        f'share.points = {{ scores = {{ 2 = 1 }}, unit = "{tag}" }}',
    )
    prose = f"</textarea>{tag} [a](https://example.org/) [b](javascript:alert(1)) <https://example.org/c>"
    slug = save(client, child(*lines, name=tag).replace('"Ours."', f'"{tag}"') + prose)
    replies = pages_of(client, slug)
    replies |= {url: client.get(url) for url in ("/variants/", "/variants/?q=onclick", "/build/yours/", "/train/")}
    assert [url for url, reply in replies.items() if tag in reply.text.lower() or reply.status_code == 500] == []
    links = re.findall(r'<a href="(?:https|javascript):[^>]*>', replies[f"/variants/{slug}/"].text)
    assert [("example.org" in link, "nofollow" in link) for link in links] == [(True, True)] * 2


def test_a_rule_in_words_is_shown_and_said_not_to_be_applied(client):
    slug = save(client, child('ruling.ours = "The winner buys the pizza."', of="woolworth"))
    for url in (f"/judge/?variant={slug}&{HANDS}", f"/train/{slug}/winners/", f"/play/{slug}/"):
        assert "does not apply this written rule:</strong> The winner buys" in client.get(url, follow=True).text
    for url in (f"/variants/{slug}/", f"/variants/{slug}/card/"):
        assert client.get(url).text.count("The winner buys the pizza.") == 2  # said aloud, and as a rule
    assert client.get(f"/odds.json?variant={slug}&{ODDS}").json()["unapplied"] == ["The winner buys the pizza."]
    assert "does not apply" not in client.get("/judge/?variant=woolworth").text


def test_games_move_with_a_transfer_code_and_go_when_progress_is_deleted(client):
    phone, stranger = Client(), Client()
    slugs, theirs = [save(client), save(phone, child())], save(stranger)
    code = client.post("/progress/code/", follow=True).context["transfer"]["code"]
    phone.post("/progress/join/", {"code": code})
    slugs.append(save(phone, child(name="Later")))
    assert all(slug in device.get("/variants/").text for slug in slugs for device in (client, phone))
    client.post("/progress/delete/")
    assert [stranger.get(f"/variants/{slug}/").status_code for slug in (*slugs, theirs)] == [404, 404, 404, 200]


def test_only_its_maker_can_delete_it(client):
    slug, stranger = save(client), Client()
    save(stranger, child())
    for other in (stranger, Client()):
        refusal = other.post(f"/variants/{slug}/delete/")
        assert (refusal.status_code, "Nothing was deleted" in refusal.text) == (403, True)
    assert stranger.get(f"/variants/{slug}/").status_code == 200
    assert "The game has been deleted" in client.post(f"/variants/{slug}/delete/", follow=True).text
    assert "already gone" in client.post(f"/variants/{slug}/delete/", follow=True).text
    assert "may have deleted it" in stranger.get(f"/variants/{slug}/").text


def test_its_amounts_are_kept_but_stay_out_of_other_games_pages_and_links(client, django_assert_num_queries):
    slug, guest = save(client), Client()
    guest.post(f"/variants/{slug}/amounts/", {f"{slug}.nine-fee": "7"})
    guest.post("/house-rules/", {"raises": "4"})
    assert guest.get(f"/variants/{slug}/card/").context["variant"].house.changes[f"{slug}.nine-fee"] == "7"
    with django_assert_num_queries(0):
        assert slug not in guest.get("/variants/razz/card/").text
    assert slug not in guest.get("/variants/razz/").text + guest.get("/house-rules/").text
    shared = Client().get(address(edit(guest, address(planned(guest)), add=slug)))
    assert shared.context["rules"].house.changes[f"{slug}.nine-fee"] == "7"
    assert guest.get(f"/play/{slug}/", follow=True).context["variant"].house.changes[f"{slug}.nine-fee"] == "7"


def test_with_the_database_down_search_omits_it_and_its_pages_say_why(client):
    slug = save(client)
    lineup = linked("razz", slug)
    client.post(f"/variants/{slug}/amounts/", {f"{slug}.nine-fee": "7"})

    def down(*query):
        raise OperationalError("it is down")

    with connection.execute_wrapper(down):
        found = client.get("/variants/?q=baseball")
        assert (found.status_code, slug in found.text, "are left out" in found.text) == (200, False, True)
        for url in (f"/variants/{slug}/", f"/judge.json?variant={slug}", f"/train/{slug}/winners/"):
            reply = client.get(url)
            assert (reply.status_code, "The database is not answering" in reply.text) == (503, True)
        assert [client.get(url).status_code for url in ("/variants/razz/", "/judge/", "/build/", lineup)] == [200] * 4
        refused = client.post("/build/", {"source": child()})
        assert (refused.status_code, Form(client, refused).source) == (503, child())


def test_figures_are_measured_once_on_a_sample_that_fits_the_budget(client, monkeypatch):
    monkeypatch.setattr(measure_saved_game, "MOST_EVENTS", 3000)
    slug = save(client)
    url = re.search(r'hx-get="(\S+/measure/\S+)"', client.get(f"/variants/{slug}/?players=3").text)[1]
    text = Client().get(url, follow=True).text
    counts = SavedGame.objects.get().figures["3"]
    assert 8 < counts["hands"] < 200
    assert counts == measure(variants()[slug], 3, counts["hands"])
    assert all(words in text for words in ("At three players, you usually need", f"over {counts['hands']} hands"))
    monkeypatch.setattr(measure_saved_game, "MOST_EVENTS", 6000)
    client.get(url)
    assert SavedGame.objects.get().figures["3"] == counts


def test_it_keeps_its_parent_when_only_the_wording_of_a_ruling_changes(client, own_variants):
    own_variants(club=child('ruling.ours = "Be kind."', name="Club"))
    slug = save(client, child("players = 5", of="club"))
    own_variants(club=child('ruling.ours = "Be very kind."', name="Club"))
    assert variants()[slug].parent.slug == "club"
    assert "Be kind." in client.get(f"/variants/{slug}/").text


def test_your_games_come_twenty_to_a_page(client):
    slugs = [save(client, child(name=f"Game {number}")) for number in range(21)]
    pages = [client.get(f"/build/yours/?page={number}").text for number in (1, 2)]
    assert [[slug for slug in slugs if slug in page] for page in pages] == [slugs[1:], slugs[:1]]
    assert ('href="?page=2" rel="next"' in pages[0], 'href="?page=1" rel="prev"' in pages[1]) == (True, True)


def test_a_rule_in_words_is_part_of_what_the_dealer_says(client):
    slug = save(client, child('ruling.ours = "The winner buys the pizza."', of="woolworth"))
    for url in (f"/variants/{slug}/", f"/variants/{slug}/card/"):
        assert re.search(r'class="saying">[^<]*wins\. The winner buys the pizza\.<', client.get(url).text)


def test_a_change_is_offered_under_a_name_of_its_own(client):
    slug = save(client, DEAR.replace("Dear Baseball", "Dear Baseball, version 9"))
    assert 'value="Dear Baseball, version 10"' in client.get(f"/build/?from={slug}").text
    assert 'value="Dear Baseball, version 2"' in client.get(f"/build/?from={save(client)}").text


def test_a_saved_game_drops_the_books_old_rulings_and_keeps_its_makers(client):
    slug = save(client, child('ruling.ours = "Be kind."', of="woolworth"))
    row = SavedGame.objects.get(slug=slug)
    whole = row.whole.replace("[ruling]", '[ruling]\nfee = "A wild carries no charge."')
    assert whole != row.whole
    SavedGame.objects.update(whole=whole, parent="")
    assert variants()[slug].spec.rulings == (("ours", "Be kind."),)

"""/replay/: bringing a history, stepping through a hand, and keeping it."""

import re
import tomllib
from datetime import timedelta
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from rulebook.library import visitors
from tests import playing
from tests.histories import ALL_IN, HOLDEM, MUCK, SIDE_POTS, SPOT, THIRD, line_of, phh, replayed
from tests.pages import HTMX, links, words
from trainer.models.replays import HeldHand, KeptHand, Upload
from trainer.takeaway import transfer_codes

pytestmark = pytest.mark.django_db


def bring(client, text, **fields):
    return client.post("/replay/", {"history": text, **fields})


def upload(client, data):
    return client.post("/replay/", {"file": SimpleUploadedFile("hands.txt", data)})


def keep(client, text):
    return client.post(bring(client, text).url + "keep/").url.partition("#")[0]


def steps(client, url):
    count = int(re.search(r"\d+ of (\d+)", words(client.get(url, headers=HTMX)))[1])
    return [client.get(url, {"step": step}, headers=HTMX) for step in range(1, count + 1)]


def cards(response):
    return set(re.findall(r'data-card="(\w\w)"', response.text))


def test_one_hand_opens_in_the_review_with_a_remark_on_each_turn(client):
    page = client.get(bring(client, MUCK).url)
    assert len(re.findall(r'id="choice-\d+"', page.text)) == 5
    assert playing.net(page.text) == 375
    assert "noindex" in page["X-Robots-Tag"]
    assert "no-store" in page["Cache-Control"]


def test_hole_cards_stay_hidden_until_they_are_shown_and_every_street_is_dealt(client):
    url = bring(client, ALL_IN).url
    *before, last = steps(client, url)
    for page in (*before, client.get(url)):
        assert {"5d", "2s"} & cards(page) == ({"5d", "2s"} if "Qh" in cards(page) else set())  # shown before fourth
        assert ("Tc" in cards(page)) == ("Ks" in cards(page))
    assert {"5d", "2s", "Tc"} <= cards(last)
    story = " ".join(map(words, (*before, last)))
    assert all(f"{street} street." in story for street in ("Third", "Fourth", "Fifth", "Sixth", "Seventh"))
    assert "rake is €3" in words(last)
    assert all('class="folded"' in page.text for page in before[2:])


def test_an_all_in_that_shows_only_at_the_end_stays_hidden_until_then(client):
    *before, last = steps(client, bring(client, ALL_IN.replace("Old Tom shows [5d 2s 4h]\n", "")).url)
    assert not any({"5d", "2s", "Tc"} & cards(page) for page in before)
    assert {"5d", "2s", "Tc"} <= cards(last)


def test_a_hand_that_is_mucked_is_not_said_to_have_folded(client):
    *before, last = steps(client, bring(client, MUCK).url)
    assert ("Mucked" in words(last), any("Mucked" in words(page) for page in before)) == (True, False)


def test_a_history_in_the_box_for_a_name_is_never_cut_short_and_is_told_where_it_belongs(client):
    reply = bring(client, "", you=MUCK.replace("\n", " "))
    assert "That history is in the box for a name" in words(reply)
    assert not re.search(r'name="you"[^>]* maxlength', reply.text)


def test_a_file_need_not_be_brought_again_after_a_wrong_name(client):
    reply = client.post("/replay/", {"file": SimpleUploadedFile("hands.txt", MUCK.encode()), "you": "Nobody"})
    assert "The players are" in words(reply)
    assert unescape(re.search(r"<textarea[^>]*>\n(.*)</textarea>", reply.text, re.DOTALL)[1]) == MUCK


def test_a_list_of_one_hand_claims_no_order(client):
    assert "biggest" not in words(client.get(bring(client, MUCK + "\n\n" + HOLDEM).url))


def test_no_card_is_drawn_that_the_player_never_saw(client):
    seen = set(re.findall(r"\b[2-9TJQKA][cdhs]\b", MUCK.partition("SUMMARY")[0]))
    url = bring(client, MUCK).url
    assert set().union(*map(cards, [*steps(client, url), client.get(url)])) <= seen


@pytest.mark.parametrize(
    "text", [SPOT, SPOT.replace("????3c", "??????"), MUCK[: MUCK.index("Jon: calls $1") + 14] + "*"]
)
def test_a_hand_that_stops_is_reviewed_as_far_as_it_goes(client, text):
    page = client.get(bring(client, text).url, {"step": 99})
    assert "The history stops here." in words(page)
    assert "Coach:" in words(page) or 'id="choice-2"' in page.text


def test_a_file_is_listed_by_pot_with_its_skipped_and_faulty_hands(client):
    text = "\n\n".join([MUCK, HOLDEM, ALL_IN, MUCK.replace("Kit: brings", "Jon: brings"), HOLDEM, SIDE_POTS])
    url = upload(client, text.encode()).url
    page = client.get(url)
    assert [link.removeprefix(url) for link in links(page) if link.startswith(url)] == ["6/", "3/", "1/"]
    for said in ("2 hands were skipped", f"Line {line_of(text, 'Jon: brings')}:", "Razz", "You gain $3.75."):
        assert said in words(page)
    assert "<b>Moved" not in client.get(url + "6/").text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", [ALL_IN, SIDE_POTS, SPOT + "# é"], ids=["euros", "accent", "phh"])
def test_a_file_reads_the_same_in_each_encoding(client, text, encoding):
    assert upload(client, text.replace("\n", "\r\n").encode(encoding)).status_code == 302
    assert HeldHand.objects.get().text == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\n" + MUCK.replace("Kit: brings", "Jon: brings").encode(), "Line 14: Jon acts"),
        (HOLDEM.encode() * 2, "None of these 2 hands"),
        (b"Dear diary", "not a hand history"),
        (b"PK\3\4" + bytes(range(256)), "not "),
        (b" \n", "Paste a hand history"),
        (b"x" * 5_000_001, "limit of 5 MB"),
    ],
    ids=range(6),
)
def test_what_cannot_be_replayed_is_refused_and_not_held(client, data, message):
    reply = upload(client, data)
    assert reply.status_code == 400
    assert message in words(reply)
    assert not Upload.objects.exists()


def test_pasted_text_survives_a_refusal_and_its_markup_stays_text(client):
    reply = bring(client, phh("<b>", more="# \0"))
    assert reply.status_code == 400
    assert "&lt;b&gt;" in reply.text
    assert "<b>Ivy" not in client.get(bring(client, MUCK.replace("Jon", "<b>Ivy")).url).text


def test_an_upload_is_private_and_is_erased_after_its_hour(client):
    url, erased = bring(client, MUCK).url, []
    assert Client().get(url).status_code == Client().post(url + "keep/").status_code == 404
    assert timedelta(minutes=59) < Upload.objects.get().expires_at - timezone.now() <= timedelta(hours=1)
    Upload.objects.update(expires_at=timezone.now())
    assert client.get(url).status_code == 404

    def note(**_):
        erased.append(True)

    visitors.erased.connect(note)
    visitors.expiring.send(None)
    assert erased
    assert not HeldHand.objects.exists()


def test_a_kept_hand_has_no_names_numbers_or_chat_and_anyone_with_its_link_can_open_it(client):
    url = keep(client, SIDE_POTS)
    assert keep(client, SIDE_POTS) == url
    page, stored = Client().get(url), str(KeptHand.objects.values("phh", "summary").get())
    assert not re.search(r"Zoë|\bAl\b|Dee|7001|2021|said", stored + words(page))
    assert playing.net(page.text) == 1200
    assert replayed(Client().get(url + "hand.phh").text).won == replayed(SIDE_POTS).won


def test_only_its_keeper_can_delete_a_hand(client):
    url = keep(client, MUCK)
    delete = re.search(r'action="([^"]*/delete/)"', client.get(url).text)[1]
    Client().post(delete)
    assert url in links(client.get("/replay/"))
    client.post(delete)
    assert client.get(url).status_code == 404


def test_hands_move_with_a_transfer_code_and_go_with_everything_else(client):
    url, other = keep(client, MUCK), Client()
    bring(other, SPOT)
    code = transfer_codes.new_code(other.cookies[visitors.COOKIE].value, timezone.now())
    transfer_codes.redeem(client.cookies[visitors.COOKIE].value, code, timezone.now())
    assert url in links(other.get("/replay/"))
    assert Upload.objects.count() == 2
    other.post("/progress/delete/")
    assert not KeptHand.objects.exists()
    assert not HeldHand.objects.exists()


@pytest.mark.parametrize(("path", "field"), [("/variants/", "q"), ("/judge/", "hand"), ("/odds/", "hand")])
@pytest.mark.parametrize("text", [MUCK * 4, ALL_IN.replace("\n", " ")[:100], SPOT.replace("\n", "")], ids=range(3))
def test_a_history_pasted_elsewhere_is_offered_a_replay(client, path, field, text):
    page = client.get(path, {field: text})
    assert page.status_code == 200
    assert 'action="/replay/"' in page.text
    assert ("Kit: brings" in page.text) == ("\n" in text)
    assert client.get(path, {field: text}, headers=HTMX)["HX-Redirect"].startswith("/replay/")


def test_a_hand_played_here_downloads_once_it_is_over(client):
    url = client.get("/play/razz/", {"players": 3, "opponents": "easy"}).url
    assert client.get(url.partition("?")[0] + "hand.phh").status_code == 404
    page = client.get(url)
    while playing.net(page.text) is None:
        page = client.post(playing.action(page.text), playing.staying_in(page.text), follow=True)
    review = client.get(next(link for link in links(page) if link.endswith("/review/")))
    text = client.get(next(link for link in links(review) if link.endswith(".phh"))).text
    fields = tomllib.loads(text)
    seat = fields["_you"] - 1
    assert fields["finishing_stacks"][seat] - fields["starting_stacks"][seat] == playing.net(page.text)
    assert playing.net(client.get(bring(client, text).url).text) == playing.net(page.text)


def test_a_house_rule_is_told_with_no_word_of_shares_that_the_game_lacks(client):
    text = phh(*THIRD, more='_house_rules = { odd-chip = "five-cards" }')
    assert "In a tie, an odd chip goes to the highest card played." in words(client.get(bring(client, text).url))

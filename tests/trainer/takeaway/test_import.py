"""The export, /table/import/, the transfer code and deleting, each with all that a person can make."""

import json
import re
from pathlib import Path
from random import Random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

from rulebook.library.game_by_slug import variants
from rulebook.library.models import Night, SavedGame, Visitor
from tests.builder.building import child, save
from tests.histories import MUCK
from tests.host.hosting import NAMES, edit, kept, slugs
from tests.host.test_table import database_down
from tests.pages import answer, as_form, deal, links, question_at, words, wrong_answer
from tests.playing import finish, sit
from trainer.models.attempts import Attempt
from trainer.models.hands import Hand
from trainer.models.replays import KeptHand
from trainer.takeaway.importing import damaged_files, save_in_batches

pytestmark = pytest.mark.django_db

FIXTURES = Path(__file__).parents[2] / "fixtures"
DOLLARS = {"small": "$4/$8", "ante": "$1"}


def export(client):
    return json.loads(client.get("/progress/export.json").getvalue())


def bring(client, data):
    raw = data if isinstance(data, bytes) else json.dumps(data).encode()
    return client.post("/table/import/", {"file": SimpleUploadedFile("export.json", raw)}, follow=True)


def join(client, other):
    code = re.search(r'class="code">([^<]+)', client.post("/progress/code/", follow=True).text)[1]
    return other.post("/progress/join/", {"code": code}, follow=True)


def make_everything(client):
    """Gives the saved game's slug."""
    slug = save(client, child())
    for drill, right in (("winners", False), ("pot", False), ("hand", False), ("first", True)):
        answer(client, deal(client, f"/train/razz/{drill}/"), right)
    question = question_at(url := deal(client, f"/train/{slug}/winners/"), variants())
    client.post(url, as_form(question, wrong_answer(question)))
    client.post("/sprint/")
    url, html = sit(client, slug)
    finish(client, html)
    client.get(f"{url}review/")
    client.post(client.post("/replay/", {"history": MUCK}).url + "keep/")
    client.post("/house-rules/", DOLLARS)
    client.post("/table/", {"favourite": slug})
    client.post("/table/", {"ruling": "No check-raise.", "game": slug})
    client.post("/table/", {"names": "Ann, Bo"})
    kept(client, "razz", slug, names=NAMES[:3])
    return slug


def pages_of(client):
    """Each page that shows something imported."""
    urls = ["/progress/", "/table/", "/play/", "/replay/", "/train/", "/learn/", "/build/yours/", "/progress/delete/"]
    for miss in Attempt.objects.filter(right=False):
        urls += [f"/progress/misses/{miss.pk}/", f"/train/next/?mode=review&of=1&n=1&miss={miss.pk + 1}"]
    urls += [hand.get_absolute_url() + end for hand in Hand.objects.all() for end in ("", "review/")]
    urls += [f"/tonight/{night.key}/{end}" for night in Night.objects.all() for end in ("", "deal/")]
    urls += [hand.get_absolute_url() for hand in KeptHand.objects.all()]
    urls += [f"/variants/{game.slug}/" for game in SavedGame.objects.all()]
    return {url: client.get(url, follow=True).status_code for url in urls}


def test_a_time_just_after_a_whole_second_comes_back_as_it_was_written(client):
    answer(client, deal(client), right=True)
    Attempt.objects.update(answered_at="2025-06-01T20:00:01.000400Z")
    before = export(client)
    client.post("/progress/delete/")
    bring(client, before)
    assert export(client)["attempts"][0]["answered_at"] == "2025-06-01T20:00:01.000Z"
    assert export(client) == before


def test_everything_comes_back_after_deleting_and_a_game_has_its_old_link(client):
    slug = make_everything(client)
    before, progress = export(client), words(client.get("/progress/"))
    assert all(before.values())
    assert all(before["table"].values())
    client.post("/progress/delete/")
    assert (Visitor.objects.count(), client.get(f"/variants/{slug}/").status_code) == (0, 404)
    assert "$4/$8" not in words(client.get("/variants/razz/"))
    said = words(bring(client, before))
    assert "5 answers 1 sprint 1 hand against bots 1 kept hand 1 saved game 1 night" in said
    assert "The night has a new link" in said
    assert (export(client), words(client.get("/progress/"))) == (before, progress)
    assert "$4/$8" in words(client.get(f"/variants/{slug}/"))
    assert set(pages_of(client).values()) == {200}
    assert "You already had everything" in words(bring(client, before))
    assert export(client) == before


def test_a_copy_takes_over_no_game_hand_or_night_and_its_lists_follow_the_new_link(client):
    slug, other = make_everything(client), Client()
    theirs = export(client)
    assert "1 saved game got a new link" in words(bring(other, theirs))
    copy = export(other)
    (new_slug,) = (game["slug"] for game in copy["saved_games"])
    assert new_slug != slug
    assert json.dumps(copy) == json.dumps(theirs).replace(slug, new_slug)
    assert "You already had everything" in words(bring(other, theirs))
    other.post("/progress/delete/")
    assert export(client) == theirs
    assert "You already had everything" in words(bring(client, theirs))


def test_the_export_holds_no_secret_and_no_unfinished_hand(client):
    make_everything(client)
    _, html = sit(client)
    client.post(re.search(r'<form class="turn"[^>]* action="([^"]*)"', html)[1], {"choice": "auto"})
    secrets = [
        client.cookies["learner"].value,
        *Hand.objects.filter(net=None).get().shuffles,
        *Hand.objects.values_list("key", flat=True),
        *Night.objects.values_list("key", flat=True),
        *KeptHand.objects.values_list("token", flat=True),
        *Visitor.objects.values_list("devices__key", flat=True),
    ]
    text = json.dumps(export(client))
    assert [secret for secret in secrets if secret in text] == []


def test_where_stakes_differ_ours_stand_and_it_asks(client):
    other = Client()
    other.post("/house-rules/", DOLLARS)
    client.post("/house-rules/", {"small": "$2/$4", "ante": "$1"})
    assert "/table/#differences" in links(bring(client, export(other)))
    assert "$2/$4" in words(client.get("/variants/razz/"))
    client.post("/table/", {"settle": "1", "take-stakes": "theirs"})
    assert "$4/$8" in words(client.get("/variants/razz/"))


def test_a_second_import_does_not_say_imported_while_the_stakes_still_differ(client):
    other = Client()
    make_everything(other)
    other.post("/house-rules/", DOLLARS)
    client.post("/house-rules/", {"small": "$2/$4", "ante": "$1"})
    data = export(other)
    first, second = bring(client, data), bring(client, data)
    assert ("<h1>Imported" in first.text, "<h1>Nothing was added" in second.text) == (True, True)
    assert "/table/#differences" in links(second)


@pytest.mark.parametrize("name", ["format-1", "format-1-with-hands", "format-1-with-review"])
def test_an_earlier_export_comes_in_whole_and_once(client, name):
    old = json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))["export"]
    assert f"{len(old['attempts'])} answers" in words(bring(client, old))
    assert "You already had everything" in words(bring(client, old))
    new = export(client)
    for part in old.keys() - {"format"}:
        assert all(now.items() >= then.items() for now, then in zip(new[part], old[part], strict=True))
    assert set(pages_of(client).values()) == {200}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again_reads_the_same(client, encoding):
    client.post("/table/", {"names": "Zoë"})
    before, other = export(client), Client()
    bring(other, json.dumps(before, indent=2, ensure_ascii=False).replace("\n", "\r\n").encode(encoding))
    assert export(other) == before


def test_a_damaged_file_changes_nothing_and_says_why(client):
    make_everything(client)
    text = json.dumps(export(client))
    client.post("/progress/delete/")

    def changed(part, place, **values):
        data = json.loads(text)
        data[part][place] |= values
        return data

    cases = {
        "That file is empty": b"",
        "cut short": text[:-40].encode(),
        "cannot be read as JSON": b"\x89PNG\r\n\x1a\n\xff\xfe",
        "not a Studbook export": {"name": "Ann"},
        "later Studbook": {"format": 9, "attempts": []},
        "“attempts” no. 4 “level”": changed("attempts", 3, level=7),
        "null character": changed("attempts", 3, answer_text="\0"),
        "it cannot be read": changed("attempts", 3, answer_text="\ud800"),
        "answer 1 does not hold together": changed("attempts", 0, answer={}),
        "hand 1 does not hold together": changed("hands", 0, net=123456),
        "Saved game 1 cannot be imported": changed("saved_games", 0, whole="+++\n+++\n"),
        "Kept hand 1 cannot be imported": changed("kept_hands", 0, phh='variant = "FR"\n'),
    }
    for message, data in cases.items():
        response = bring(client, data)
        assert (response.status_code, message in words(response), Visitor.objects.count()) == (400, True, 0), message


def test_an_oversized_file_is_refused_with_its_limit(client, monkeypatch):
    response = client.post("/table/import/", b"", "multipart/form-data; boundary=x", CONTENT_LENGTH="99000000")
    assert "the limit is 80 MB" in words(response)
    monkeypatch.setattr(damaged_files, "_MOST_CONTAINERS", 2)
    assert "more than the limit of 2 lists" in words(bring(client, b"[[],[]]"))


def test_a_list_that_would_pass_its_limit_changes_nothing(client):
    make_everything(other := Client())
    client.post("/table/", {"names": "Cy"})
    before, theirs = export(client), export(other)
    theirs["table"]["regulars"] = [f"Guest {number}" for number in range(40)]
    assert "at most 40 regulars" in words(bring(client, theirs))
    assert export(client) == before


def test_a_kept_hand_of_a_game_that_is_not_here_is_named_as_left_out(client):
    data = export(client) | {"kept_hands": [{"kept_at": "2027-01-01T00:00:00Z", "phh": 'variant = "gone"\n'}]}
    assert "1 kept hand was left out" in words(bring(client, data))


def test_an_import_that_is_cut_off_is_ended_by_importing_again(client, monkeypatch):
    for _ in range(3):
        answer(client, deal(client))
    data, other = export(client), Client()
    other.get("/train/razz/winners/", follow=True)

    def down(seconds):
        raise OperationalError

    with monkeypatch.context() as patch:
        patch.setattr(save_in_batches, "BATCH", 2)
        patch.setattr(save_in_batches.time, "sleep", down)
        assert "Import the file again" in words(bring(other, data))
    assert "1 answer" in words(bring(other, data))
    assert export(other) == data


def places_in(data, path=()):
    yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places_in(data[key], (*path, key))


def altered(data, rng):
    """A copy with one value changed or gone."""
    copy = json.loads(json.dumps(data))
    kinds = {}
    for path in list(places_in(copy))[1:]:
        kinds.setdefault(tuple(step for step in path if isinstance(step, str)), []).append(path)
    *path, last = rng.choice(rng.choice(list(kinds.values())))
    holder = copy
    for step in path:
        holder = holder[step]
    others = [None, "", "x", "<b>", "0", "9", "-1", "NaN", "1e999", -1, 0, 1, 9, 10**15, 0.5, True, [], {}, [[]], ["9"]]
    if rng.random() < 0.2:
        del holder[last]
    else:
        holder[last] = rng.choice([each for each in others if type(each) is type(holder[last])] * 6 + others)
    return copy, (*path, last)


@pytest.mark.slow
def test_an_altered_file_is_refused_or_breaks_no_page(client):
    make_everything(client)
    data, rng = export(client), Random(1)
    for _ in range(25):
        client.post("/progress/delete/")
        copy, place = altered(data, rng)
        if bring(client, copy).status_code == 400:
            assert Visitor.objects.count() == 0, place
        else:
            assert max(pages_of(client).values()) < 500, place


def test_a_transfer_code_carries_the_same_things_and_their_links_stay(client):
    make_everything(phone := Client())
    before, night = export(phone), Night.objects.get().key
    join(client, phone)
    assert export(client) == export(phone) == before
    assert Night.objects.get().key == night


def test_joining_a_device_that_imported_the_others_export_doubles_no_answer_or_hand(client):
    answer(client, deal(client))
    client.post("/sprint/")
    finish(client, sit(client)[1])
    client.get("/progress/")  # which reviews the hand
    before, phone = export(client), Client()
    bring(phone, before)
    join(client, phone)
    assert export(phone) == before


def test_joined_browsers_are_asked_about_their_stakes_and_catch_up_with_each_other(client):
    client.post("/house-rules/", {"small": "$2/$4", "ante": "$1"})
    url, other = kept(client, "razz"), Client()
    other.post("/house-rules/", DOLLARS)
    assert join(client, other).redirect_chain[-1][0] == "/table/#differences"
    assert "$2/$4" in words(other.get("/variants/razz/"))
    other.post("/table/", {"settle": "1", "take-stakes": "theirs"})
    assert "$4/$8" in words(client.get("/variants/razz/"))
    with database_down():
        assert "$4/$8" in words(client.get("/variants/razz/"))
    assert slugs(edit(other, url, add="kings")) == ["razz", "kings"]


def test_deleting_first_lists_what_will_go_with_its_shared_links(client):
    assert "Nothing to delete" in words(client.get("/progress/delete/"))
    slug = make_everything(client)
    page = client.get("/progress/delete/")
    assert "5 answers 1 sprint 1 hand against bots 1 kept hand 1 uploaded history 1 saved game 1 night" in words(page)
    assert "A night comes back at a new link" in words(page)
    assert "<li>Your stakes and house rules</li>" in page.text
    shared = {f"/variants/{slug}/", f"/tonight/{Night.objects.get().key}/", KeptHand.objects.get().get_absolute_url()}
    assert shared <= set(links(page))
    assert Visitor.objects.count() == 1

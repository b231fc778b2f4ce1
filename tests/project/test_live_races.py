"""A live quiz on real servers: requests that race on several workers, and a restart."""

import os
import re

import pytest

from tests.servers import Visitor, attempts, serving
from tests.trainer.live.rooms import action, poll_url, scores

pytestmark = pytest.mark.slow

ROUNDS = 6


def opened(server):
    host = Visitor(server)
    host.get("/live/")
    return host, host.post(f"/live/?game=razz&drill=first&length={ROUNDS}", {}).headers["Location"]


def at_the_door(server, url):
    guest = Visitor(server)
    guest.get(f"{url}join/")
    return guest


def at_once(server, *posts):
    """Sends each form on a connection of its own before reading any reply."""
    tabs = [Visitor(server, visitor.cookies) for visitor, _, _ in posts]
    for tab, (_, url, form) in zip(tabs, posts, strict=True):
        tab.start_post(url, form)
    return [tab.reply().status for tab in tabs]


def test_joins_answers_and_steps_that_race_each_count_once(data, database):
    with serving(data, "--workers", "2" if os.name == "posix" else "1", **database) as server:
        host, url = opened(server)
        guests = [at_the_door(server, url) for _ in range(22)]
        statuses = at_once(server, *[(guest, f"{url}join/", {"name": "Sam"}) for guest in guests])
        assert sorted(statuses) == [302] * 20 + [409] * 2
        guests = [guest for guest, status in zip(guests, statuses, strict=True) if status == 302][:4]
        counted = 0
        for number in range(1, ROUNDS + 1):
            assert at_once(server, *[(host, action(host.get(url), "advance"), {})] * 3) == [302] * 3
            page = guests[0].get(url)
            assert f"Question {number} of" in page.text
            seats = re.findall(r'data-seat="(\d)"', page.text)[:2]
            posts = [(guest, action(page, "answer"), {"first": seat}) for guest in guests for seat in seats]
            posts[number:number] = [(host, action(host.get(url), "advance"), {})] * 2
            assert set(at_once(server, *posts)) == {302}
            page = host.get(url)
            assert "data-verdict" in page.text
            counted += "".join(re.findall(r'<dl class="chosen">.*?</dl>', page.text, re.DOTALL)).count("<bdi>")
        kept = [each for guest in guests for each in attempts(server, guest)]
        assert len(kept) == counted > 0
        assert len(scores(page)) == 20
        assert (rights := sum(each["right"] for each in kept)) * 100 <= sum(scores(page).values()) <= rights * 120
    assert "ERROR" not in server.log.read_text()


def test_a_room_carries_on_after_the_server_is_killed(data, database):
    with serving(data, **database) as server:
        host, url = opened(server)
        ann, bo = at_the_door(server, url), at_the_door(server, url)
        for guest in (ann, bo):
            guest.post(f"{url}join/", {"name": "Sam"})
        host.post(action(host.get(url), "advance"), {})
        page = bo.get(url)
        answer = action(page, "answer"), {"first": re.findall(r'data-seat="(\d)"', page.text)[0]}
        ann.post(*answer)
    with serving(data, **database) as server:
        bo = Visitor(server, bo.cookies)
        assert bo.get(poll_url(page)).status == 204
        bo.post(*answer)
        assert "data-verdict" in bo.get(poll_url(page)).text
        assert len(attempts(server, ann)) == 1

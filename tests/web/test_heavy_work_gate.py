import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice
from threading import BoundedSemaphore, Event

import pytest
from django.http import HttpResponse
from django.test import Client

from rulebook.web import heavy_work_gate
from rulebook.web.error_replies_and_size_limits import Guard


def crowd(rf, size, refusals):
    """Sends requests to a view that finishes only once so many have been refused. Gives the replies as they came."""
    finish = Event()
    view = heavy_work_gate.heavy(lambda request: HttpResponse(str(finish.wait(60))))

    def serve(request):
        try:
            return view(request)
        except heavy_work_gate.Busy as error:
            return Guard(view).process_exception(request, error)

    with ThreadPoolExecutor(size) as pool:
        replies = as_completed([pool.submit(serve, rf.get("/odds.json")) for _ in range(size)])
        first = list(islice(replies, refusals))
        finish.set()
        return [reply.result() for reply in (*first, *replies)]


def test_a_few_run_a_few_wait_and_the_rest_are_refused_without_waiting(rf, monkeypatch):
    monkeypatch.setattr(heavy_work_gate, "PATIENCE", 60)
    replies = crowd(rf, 50, refusals=36)
    assert [reply.status_code for reply in replies] == [503] * 36 + [200] * 14
    assert "Try again in a moment" in json.loads(replies[0].content)["error"]
    assert (replies[0]["Retry-After"], "no-store" in replies[0]["Cache-Control"]) == ("60", True)


def test_a_request_whose_turn_does_not_come_is_refused(rf, monkeypatch):
    monkeypatch.setattr(heavy_work_gate, "PATIENCE", 0.01)
    assert [reply.status_code for reply in crowd(rf, 6, refusals=4)] == [503] * 4 + [200] * 2


def test_a_view_that_fails_gives_its_place_back(rf):
    view = heavy_work_gate.heavy(lambda request: 1 / 0)
    for _ in range(20):
        with pytest.raises(ZeroDivisionError):
            view(rf.get("/"))


def test_a_refusal_is_not_logged(client, monkeypatch, caplog):
    monkeypatch.setattr(heavy_work_gate, "_places", BoundedSemaphore(0))
    assert (client.get("/variants/razz/measure/").status_code, caplog.text) == (503, "")


def test_a_crash_is_logged_by_its_route_and_not_its_address(monkeypatch, caplog):
    monkeypatch.setattr(heavy_work_gate, "_places", None)
    assert Client(raise_request_exception=False).get("/variants/razz/measure/").status_code == 500
    assert caplog.messages == ["Failed at /variants/<slug:slug>/measure/"]

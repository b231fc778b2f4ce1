import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.http import HttpResponse
from django.urls import get_resolver, path

from rulebook.project import bridge
from rulebook.project.asgi import routes, threads_for
from rulebook.web.heavy import heavy
from tests.servers import Visitor, serving

SCOPE = {
    "method": "POST",
    "path": "/",
    "query_string": b"",
    "headers": [],
    "client": ("127.0.0.1", 1),
    "server": ("127.0.0.1", 2),
    "http_version": "1.1",
    "scheme": "http",
}

urlpatterns = [path("odds/", heavy(HttpResponse)), path("rules/", HttpResponse)]


def piece(body, more=True):
    return {"type": "http.request", "body": body, "more_body": more}


def exchange(*messages, times=1):
    """The status and body from an application that repeats the request's body. After the messages comes silence."""
    waiting, sent = list(messages), []

    def echo(environ, start):
        start("200 OK", [])
        yield from [environ["wsgi.input"].read()] * times

    async def receive():
        return waiting.pop(0) if waiting else await asyncio.Future()

    async def send(message):
        sent.append(message)

    with ThreadPoolExecutor(1) as threads:
        asyncio.run(bridge.Bridge(echo, lambda path: threads, longest_body=8)(SCOPE, receive, send))
    assert not sent[-1]["more_body"]
    return sent[0]["status"], b"".join(message["body"] for message in sent[1:])


def test_a_form_that_arrives_in_pieces_is_handed_over_whole():
    assert exchange(piece(b"fir"), piece(b"st=1", more=False)) == (200, b"first=1")


@pytest.mark.parametrize("ending", [[], [{"type": "http.disconnect"}]], ids=["silence", "hanging up"])
def test_half_a_form_never_reaches_the_site(monkeypatch, ending):
    monkeypatch.setattr(bridge, "BODY_PATIENCE", 0.01)
    status, text = exchange(piece(b"fir"), *ending)
    assert (status, b"nothing was saved" in text) == (408, True)


def test_reading_stops_once_a_form_is_past_the_limit():
    assert exchange(piece(b"12345"), piece(b"6789"), piece(b"never read")) == (200, b"123456789")


def test_a_reply_too_long_for_memory_arrives_whole(monkeypatch):
    monkeypatch.setattr(bridge, "_IN_MEMORY", 1000)
    assert exchange(piece(b"12345678", more=False), times=65536) == (200, b"12345678" * 65536)


def test_the_trainer_and_heavy_views_take_none_of_the_threads_of_the_rules_pages(settings):
    pages, database = threads_for("/rules/"), threads_for("/progress/")
    assert {threads_for(url) for url in ("/variants/razz/", "/static/base.css", "/nowhere")} == {pages}
    assert {threads_for(url) for url in ("/learn/", "/train/razz/first/token/")} == {database}
    settings.ROOT_URLCONF = __name__
    assert len({pages, threads_for("/rules/"), database, threads_for("/odds/")}) == 3


def test_a_heavy_view_has_its_own_threads_though_its_address_begins_as_a_rules_page_does():
    assert threads_for("/variants/razz/measure/") is threads_for("/odds/") is not threads_for("/variants/razz/")


def test_no_address_begins_with_a_variable_part_which_threads_for_would_not_recognise():
    firsts = {route.partition("/")[0] for route, _ in routes(get_resolver())}
    assert ("tonight" in firsts, [first for first in firsts if "<" in first or "^" in first]) == (True, [])


def test_a_real_server_reads_accents_and_other_sites_cookies_and_states_the_limit_on_a_form(data):
    with serving(data) as server:
        visitor = Visitor(server, {"other": "café"})
        assert "crème" in visitor.get("/variants/?q=cr%C3%A8me").text
        assert [visitor.get(url).status for url in ("/variants/cr%C3%A8me/", "/%FF")] == [404, 404]
        url, form = visitor.deal()
        reply = visitor.post(url, form | {"more": "x" * 70_000})
        assert (reply.status, "the limit is 64 KB" in reply.text) == (400, True)

"""Plays a hand through its forms."""

import re
from html import unescape


def action(html):
    return unescape(re.search(r'<form class="turn"[^>]* action="([^"]*)"', html)[1])


def choices(html):
    return re.findall(r'name="choice" value="([^"]*)"', html)


def net(html):
    found = re.search(r'data-net="(-?\d+)"', html)
    return found and int(found[1])


def staying_in(html):
    """The form that checks or calls, and leaves any other kind of choice to the coach."""
    return {"choice": next(value for value in choices(html) if value in ("check", "call", "bring-in", "auto"))}


def at_random(html, rng):
    """A form as a player might fill it in. It never folds a bet, so that hands run their length."""
    values = [value for value in choices(html) if value not in ("fold", "auto")] or ["auto"]
    form = {"choice": rng.choice(values)}
    if most := re.search(r'name="bid"[^>]* max="(\d+)"', html):
        form["bid"] = rng.randint(0, min(int(most[1]), 9))
    if places := re.findall(r'name="place" value="(\d+)"', html):
        form["place"] = rng.sample(places, int(re.search(r'data-count="(\d+)"', html)[1]))
    return form


def sit(client, slug="seven-card-stud", query="players=3&opponents=easy"):
    """Gives the hand's URL, and its page."""
    url = client.get(f"/play/{slug}/?{query}")["Location"]
    return url, client.get(url).text


def finish(client, html, pick=staying_in):
    while net(html) is None:
        response = client.post(action(html), pick(html), follow=True)
        assert response.status_code == 200
        html = response.text
    return html

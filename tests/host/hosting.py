"""Plans, edits and deals a night as a browser would."""

import re
from html import unescape

from rulebook.library.lineup_and_next_deal import Lineup, seat_names
from rulebook.library.lineup_links import token_of

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")


def linked(*slugs, names=(), players=6, **rules):
    """A link that holds its line-up."""
    lineup = Lineup(title="Friday", names=names or seat_names((), players), slugs=slugs)
    return f"/tonight/{token_of(lineup, rules)}/"


def action(page, form):
    return unescape(re.search(rf'<form id="{form}" method="post" action="([^"]*)"', page.text)[1])


def edit(client, url, **fields):
    return client.post(action(client.get(url, follow=True), "edits"), fields, follow=True)


def tap(client, page, **fields):
    return client.post(action(page, "steps"), fields, follow=True)


def address(page):
    return f"/tonight/{page.context['night'].key}/"


def kept(client, *slugs, **more):
    return address(edit(client, linked(*slugs, **more)))


def planned(client, **fields):
    return client.post("/tonight/", fields, follow=True)


def slugs(page):
    return list(page.context["lineup"].slugs)


def standing(page):
    lineup = page.context["lineup"]
    return page.context["dealer"], lineup.hand, lineup.in_play, lineup.hand_of_game

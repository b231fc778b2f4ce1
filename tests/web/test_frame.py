"""The masthead, the footer, and the art that the stylesheets name."""

import hashlib
import re
from html import unescape
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"


def frame_links(response):
    frame = re.findall(
        r'<header class="masthead">.*?</header>|<footer class="colophon">.*?</footer>', response.text, re.S
    )
    return {text: unescape(href) for href, text in re.findall(r'<a [^>]*href="([^"]*)"[^>]*>([^<]*)', "".join(frame))}


@pytest.mark.parametrize(
    ("url", "chart"),
    [
        ("/variants/razz/", "/hands/"),
        ("/variants/london-lowball/", "/hands/?low=ace-to-six"),
        ("/variants/london-lowball/card/", "/hands/?low=ace-to-six"),
        ("/train/deuce-to-seven-razz/low/", "/hands/?low=deuce-to-seven"),
        ("/variants/high-low-split/?home-low=ace-to-six", "/hands/?low=ace-to-six&home-low=ace-to-six"),
        ("/variants/razz/?home-low=ace-to-six", "/hands/?low=ace-to-five&home-low=ace-to-six"),
        ("/rules/?home-low=deuce-to-seven", "/hands/?low=deuce-to-seven&home-low=deuce-to-seven"),
    ],
)
@pytest.mark.django_db
def test_the_footers_hand_chart_is_on_the_low_scale_in_view(client, url, chart):
    assert frame_links(client.get(url, follow=True))["Hand chart"] == chart


def test_with_no_game_in_view_the_hand_chart_follows_saved_house_rules(client):
    client.cookies["rules"] = "home-low=ace-to-six"
    assert frame_links(client.get("/glossary/"))["Hand chart"] == "/hands/?low=ace-to-six"


def test_every_link_in_the_frame_carries_a_links_house_rules_and_only_for_its_visitor(client):
    from_link = frame_links(client.get("/variants/razz/?raises=4"))
    assert from_link["Common rules"] == "/rules/?raises=4"
    assert [text for text, url in from_link.items() if "raises=4" not in url] == []
    assert [url for url in frame_links(client.get("/variants/razz/")).values() if "?" in url] == []


def test_art_is_named_with_its_version_because_browsers_keep_it_for_good():
    css = "".join(sheet.read_text() for sheet in STATIC.glob("*.css"))
    wanted = {
        f"art/{art.name}?v={hashlib.sha256(art.read_bytes()).hexdigest()[:10]}" for art in (STATIC / "art").iterdir()
    }
    assert set(re.findall(r'url\("([^"]*)"\)', css)) == wanted

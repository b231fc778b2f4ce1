"""What a hand's page or its review shows, whatever its layout."""

import re
from html import unescape


def facts(html):
    """`cards` are those drawn anywhere on it, and `verdicts` are the coach's."""
    result = re.search(r'data-net="(-?\d+)"', html)
    return {
        "cards": " ".join(sorted(set(re.findall(r'data-card="(\w+)"', html)))),
        "stacks": re.findall(r"Stack: </span>([^<]+)", html),
        "net": result and int(result[1]),
        "choices": sorted(re.findall(r'name="choice" value="([^"]*)"', html)),
        "verdicts": [unescape(text) for text in re.findall(r"<p><strong>([^<]+)</strong>", html)],
    }

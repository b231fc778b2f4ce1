"""One tap at a table of six, with the good bots' replies, beside a bare Django view."""

from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks.client import Client, data_folder
from benchmarks.pages import BARE, BLOCK
from rulebook.engine import variants
from tests.playing import action, choices, net, staying_in
from tests.servers import serving

FOLDS = 0.1  # of the bets faced. After a fold the bots play out the whole hand, which is the slowest tap.


def one_hand(site, slug, rng):
    """The seconds that each tap took, from the form's POST to the end of the page that it leads to."""
    site.request(f"/play/{slug}/?players=6&opponents=good")
    while net(html := site.text) is None:
        form = {"choice": "fold"} if "fold" in choices(html) and rng.random() < FOLDS else staying_in(html)
        yield site.request(action(html), form)


def rows():
    root, rng = str(Path(__file__).parents[2]), Random(1)
    slugs = [slug for slug, variant in variants().items() if variant.players >= 6]
    with data_folder() as data, serving(data) as server, serving(data, command=BARE, PYTHONPATH=root) as yardstick:
        site, bare, units, taps = Client(server), Client(yardstick), [], []
        for slug in slugs[:10]:
            list(one_hand(site, slug, rng))
        for slug in slugs:
            units += [bare.request("/") for _ in range(BLOCK)]
            taps += one_hand(site, slug, rng)
    unit = median(units)
    for work, seconds, target in (("median", median(taps), 100), ("p99", quantiles(taps, n=100)[98], 500)):
        measured, result = f"{seconds * 1e3:.0f} ms, of {len(taps):,} taps", f"{seconds / unit:.0f}× the bare view"
        yield f"A tap at a table of six, {work}", measured, result, f"at most {target}×", seconds <= target * unit

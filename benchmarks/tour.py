"""Every other kind of page, with a small input and a large one, beside the bare view."""

from pathlib import Path
from random import Random
from statistics import median
from urllib.parse import urlencode

from benchmarks.client import Client, data_folder
from benchmarks.pages import BARE, BLOCK
from rulebook.engine import variants
from rulebook.engine.cards.card import DECK
from tests.servers import serving

ROUNDS = 25
INSTANT = 100  # times the bare view: about a twentieth of a second
A_SECOND = 2500


def hands(rng, slug, seats, cards):
    dealt = [card.code for card in rng.sample(DECK, seats * cards)]
    return urlencode({"variant": slug, "hand": [" ".join(dealt[seat::seats]) for seat in range(seats)]}, doseq=True)


def kinds(rng):
    """Each with a way to make a URL that has not been asked for before, where the page has inputs, and its target."""

    def game():
        return rng.choice(list(variants()))

    return {
        "The home page, for a stranger": (lambda: "/", INSTANT),
        "The catalogue": (lambda: f"/variants/?players={rng.randint(2, 8)}", INSTANT),
        "A step of an example hand": (lambda: f"/variants/{game()}/?step={rng.randint(1, 12)}", INSTANT),
        "A dealer’s card": (lambda: f"/variants/{game()}/card/", INSTANT),
        "Two games compared": (lambda: f"/compare/?game={game()}&with={game()}", INSTANT),
        "The mishaps": (lambda: "/mishaps/", INSTANT),
        "A lesson": (lambda: f"/learn/{rng.choice(['lows', 'betting', 'pot-odds', 'wild-cards'])}/", INSTANT),
        "The daily hand": (lambda: "/daily/", INSTANT),
        "A new quiz": (lambda: "/quiz/?games=all", 2 * INSTANT),
        "A ruling, two hands of stud": (lambda: f"/judge/?{hands(rng, 'seven-card-stud', 2, 7)}", INSTANT),
        "A ruling, seven hands of eight or better": (lambda: f"/judge/?{hands(rng, 'eight-or-better', 7, 7)}", INSTANT),
        "The odds, two hands on sixth street": (lambda: f"/odds/?{hands(rng, 'razz', 2, 6)}", INSTANT),
        "The odds, two hands on fourth street": (lambda: f"/odds/?{hands(rng, 'eight-or-better', 2, 4)}", A_SECOND),
        "The odds, seven hands on third street": (lambda: f"/odds/?{hands(rng, 'kings', 7, 3)}", A_SECOND),
        "Sitting down to play": (lambda: f"/play/{game()}/", 2 * INSTANT),
        "The builder, from any game": (lambda: f"/build/?from={game()}", INSTANT),
        "A night planned, four for two hours": (lambda: "/tonight/?players=4&minutes=120", INSTANT),
        "A night planned, nine for six hours": (lambda: "/tonight/?players=9&minutes=360", INSTANT),
    }


def rows():
    root = str(Path(__file__).parents[2])
    with data_folder() as data, serving(data) as server, serving(data, command=BARE, PYTHONPATH=root) as yardstick:
        site, bare = Client(server), Client(yardstick)
        for work, (url, target) in kinds(Random(1)).items():
            site.request(url())
            unit = median(bare.request("/") for _ in range(3 * BLOCK))
            times = [site.request(url()) for _ in range(ROUNDS)]
            seconds = median(times)
            measured = f"{seconds * 1e3:.1f} ms; slowest {max(times) * 1e3:.0f}"
            yield (
                work,
                measured,
                f"{seconds / unit:.0f}× the bare view",
                f"at most {target:,}×",
                seconds <= target * unit,
            )

"""No game that the builder accepts can make the server work for long. BUILDER_GAMES=500 tries more of them."""

import os
from random import Random

import pytest

from rulebook.engine.players.deciding.bots import good_bots
from rulebook.engine.running.runner import run
from rulebook.library.game_by_slug import variants
from tests.builder.building import child, save
from tests.builder.random_games import random_game, within
from trainer.drills.drills_for_each_game import drills_of

pytestmark = [pytest.mark.django_db, pytest.mark.budget]

# In calls of Python functions.
CHECKING = 3_000_000
PAGE = 6_000_000
CHOICE = 1_000_000

GAMES = int(os.environ.get("BUILDER_GAMES", 6))
CHANGES = 16


class Metered:
    def __init__(self, bot, source):
        self.bot, self.source = bot, source

    def answer(self, choice, seen):
        with within(CHOICE, f"a bot's {choice.kind}\n{self.source}"):
            return self.bot.answer(choice, seen)


def use(client, slug, source, rng):
    def get(url):
        with within(PAGE, f"{url}\n{source}"):
            reply = client.get(url)
        assert reply.status_code in (200, 302) or url.startswith("/train/"), (url, source)
        return get(reply["Location"]) if reply.status_code == 302 else reply

    game = variants()[slug]
    for end in ("?step=9999", "card/", f"measure/?players={game.players}"):
        get(f"/variants/{slug}/{end}")
    for url in ("/compare/?with=razz&game=", "/judge/?variant=", "/odds/?variant=", "/build/?from="):
        get(url + slug)
    for drill in drills_of(game):
        get(f"/train/{slug}/{drill.name}/")
    get(f"/play/{slug}/?opponents=good&players={game.players}")
    players = rng.randint(2, game.players)
    hand = run(game, [Metered(bot, source) for bot in good_bots(players, 1)], rng.getrandbits(32))
    assert sum(seat.stack for seat in hand.table.seats) + hand.table.next_pot == sum(hand.setup.stacks[:players])


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_game_from_the_form_is_checked_shown_and_played_within_budget(client, seed):
    rng = Random(seed)
    sheet = random_game(rng, CHANGES, CHECKING)
    saved = client.post("/build/", dict(sheet.data.lists()) | {"do": "save"})
    use(client, saved["Location"].split("/")[2], sheet.source, rng)


TEN_CARDS = ("players = 5", 'street.third = { down = 5, up = 1, bet = "small" }')
EVERY_WAY = (
    'share.low = { scale = "deuce-to-seven" }',
    "share.badugi = {}",
    'share.second = { kind = "high", place = 2, most_down = 3 }',
)
HARD_GAMES = {
    "ten cards, half of them wild, four ways": (*TEN_CARDS, *EVERY_WAY, 'wild.fixed = { colour = "red" }'),
    "many extras": (*TEN_CARDS, *EVERY_WAY[:2], 'trigger.extra = { on = "4 5 6" }', "wild.personal = {}"),
    "swaps in a pot that rides": (
        *TEN_CARDS,
        *EVERY_WAY,
        "trigger.ride = { shares = 3 }",
        'wild.follow = { cue = "Q" }',
        f'street.swaps = {{ after = "seventh", steps = {["swap", "pass"] * 4} }}',
    ),
    "piles": (*TEN_CARDS, 'street.piles = { after = "seventh", arrange = 5, bet = "big" }', "wild.low-hole = {}"),
    "discards": ("players = 5", 'street.third = { down = 10, discard = 4, expose = 3, bet = "small" }', *EVERY_WAY),
    "redeals": (*TEN_CARDS, *EVERY_WAY, 'trigger.redeal = { on = "Q", limit = 10 }', "wild.joker = { count = 2 }"),
}


@pytest.mark.parametrize("name", HARD_GAMES)
def test_a_game_built_to_be_slow_stays_within_budget(client, name):
    source = child(*HARD_GAMES[name])
    with within(CHECKING, source):
        slug = save(client, source)
    use(client, slug, source, Random(0))

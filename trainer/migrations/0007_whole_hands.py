"""Gives each hand of format 2 its own rules, cards and answers, by playing it once more from its seed.

Format 2's shuffle, its numbering of answers and its book are frozen here. A hand whose game has gone, or no longer
leads to what was stored, keeps its row, its result and its review, and gets no file. The book's rulings are left out,
since a ruling in a file is a table's own words, which the engine does not apply.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from django.conf import settings
from django.db import migrations, models

from rulebook.engine.cards.card import Card
from rulebook.engine.errors import InputError
from rulebook.engine.loading.merging_inherited_keys import build, read_front
from rulebook.engine.loading.slugs_parents_and_folders import slug_of
from rulebook.engine.loading.split_front_matter import read_page, split_page
from rulebook.engine.loading.writing_variant_files import written
from rulebook.engine.rules.choices import Choice, WagerChoice
from rulebook.engine.rules.house_rules_from_link import read_kept_house
from rulebook.engine.rules.variant import Variant
from rulebook.engine.running.player_observation import Observation
from rulebook.engine.running.runner import resume
from rulebook.engine.table.house_rule_switches import Setup

BOOK = Path(__file__).with_name("format_2_games.jsonl")  # each line is [slug, whether it was reserved, front matter]


class Games:
    """The games that format 2 served: its book, the table's own files, and the saved games."""

    def __init__(self, saved: Any) -> None:
        self.saved = saved
        self.built: dict[str, Variant] = {}
        book = [json.loads(line) for line in BOOK.read_text(encoding="utf-8").splitlines()]
        reserved = {slug for slug, is_reserved, _ in book if is_reserved}
        paths = sorted((settings.DATA_DIR / "variants").glob("[!.~]*.[mM][dD]"), reverse=True)
        self.own = {slug: path for path in paths if (slug := slug_of(path.stem)) not in reserved}
        self.addresses = {slug: self.address_of(slug) for slug, _, _ in book}
        self.book = {self.addresses[slug]: front for slug, _, front in book}

    def address_of(self, slug: str) -> str:
        """A book game moved aside for a table's own game of the same name."""
        return self.address_of(f"{slug}-book") if slug in self.own else slug

    def find(self, slug: str) -> Variant:
        if slug not in self.built:
            keys, prose = self.page(slug)
            front, parent = read_front(keys), None
            if front.extends:
                named = slug_of(front.extends)
                parent = self.find(self.addresses[named] if slug in self.book or named == slug else named)
            self.built[slug] = build(slug, front, prose, parent, own=slug not in self.book)
        return self.built[slug]

    def page(self, slug: str) -> tuple[dict[str, Any], str]:
        if slug in self.book:
            return self.book[slug], ""
        if slug in self.own:
            return read_page(self.own[slug])
        row = self.saved.get(slug=slug)
        keys, prose = split_page(row.whole)
        rulings = {name: words for name, words in keys.get("ruling", {}).items() if words in row.written_rules}
        return keys | {"ruling": rulings}, prose


class Unfinished(Exception):
    """The stored answers have run out."""


class Replay:
    """Shuffles and answers as format 2 did, and notes the results. It sits in every seat."""

    def __init__(self, hand: Any) -> None:
        self.hand, self.rng = hand, Random(int(hand.seed, 16))
        self.shuffles: list[str] = []
        self.answers: list[Any] = []

    def shuffle(self, cards: Iterable[Card]) -> list[Card]:
        order = sorted(cards, key=lambda _: self.rng.random())
        self.shuffles.append(" ".join(card.code for card in order))
        return order

    def answer(self, choice: Choice[Any], seen: Observation) -> Any:
        hand, number = self.hand, len(self.answers)
        if (choice.seat == hand.seat) != (number in hand.choices or number == len(hand.answers)):
            raise InputError("The turns fall differently.")
        if number == len(hand.answers):
            raise Unfinished
        place, options = hand.answers[number], choice.options
        if isinstance(choice, WagerChoice) and place >= len(options):  # a spread's totals came after the options
            answer: Any = (choice.bets[0].action, choice.span[place - len(options)])
        else:
            answer = options[place]
        self.answers.append(
            [part.code if isinstance(part, Card) else part for part in answer] if isinstance(answer, tuple) else answer
        )
        return answer

    def run(self, variant: Variant) -> None:
        """Raises an error unless the hand comes out as it was stored."""
        hand, net = self.hand, None
        variant = variant.under(read_kept_house(hand.rules, {variant.slug: variant}))
        setup = Setup(stakes=variant.house.stakes, stacks=tuple(hand.stacks), pot=hand.pot)
        with suppress(Unfinished):
            played = resume(variant, [self] * len(hand.stacks), self.shuffle, (), setup)
            net = played.table.seats[hand.seat].stack - hand.stacks[hand.seat]
        if len(self.answers) < len(hand.answers) or hand.net not in (None, net):
            raise InputError("The hand ends differently.")


def make_whole(apps: Any, schema_editor: Any) -> None:
    hands, files = apps.get_model("trainer", "Hand").objects, apps.get_model("trainer", "GameFile").objects
    hands.update(played_at=models.F("started_at"))
    games = Games(apps.get_model("library", "SavedGame").objects)
    for key in list(hands.values_list("key", flat=True)):
        hand = hands.defer("review").get(key=key)
        try:
            variant, replay = games.find(hand.variant), Replay(hand)
            replay.run(variant)
        except (InputError, LookupError, RecursionError, games.saved.model.DoesNotExist):
            hands.filter(key=key).update(answers=[])
            continue
        text = variant.derived(written)
        file, _ = files.get_or_create(digest=hashlib.sha256(text.encode()).hexdigest(), defaults={"text": text})
        hands.filter(key=key).update(game_file=file, shuffles=replay.shuffles, answers=replay.answers)


class Migration(migrations.Migration):
    dependencies = [("trainer", "0006_game_files"), ("builder", "0002_move_to_library")]

    operations = [migrations.RunPython(make_whole)]

"""A question about what a card sets off tells its options apart by key, so keys must agree with the words."""

from collections import defaultdict

from rulebook.library.book_and_folder_games import catalogue
from trainer.drills.skills.what_happens_now import _DECOYS


def test_effects_that_read_alike_have_one_key_whichever_games_they_come_from():
    keys = defaultdict(set, {decoy.label: {decoy.key} for decoy in _DECOYS})
    for variant in catalogue().variants.values():
        for listener in variant.listeners:
            for place, effect in enumerate(listener.effects(variant.money)):
                keys[effect].add(listener.effect_key(place))
    assert len(keys) > len(_DECOYS)
    assert {effect: found for effect, found in keys.items() if len(found) > 1} == {}

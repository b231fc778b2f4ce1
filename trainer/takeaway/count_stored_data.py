"""Counts what a visitor has stored, to say what an import added and what deleting would take."""

from collections.abc import Mapping

from django.http import HttpRequest

from rulebook.library import table_and_cookie, visitors
from rulebook.library.models import Night, SavedGame, Visitor
from trainer.models.attempts import AT_THE_TABLE, Attempt, Sprint
from trainer.models.hands import Hand
from trainer.models.replays import KeptHand, Upload

NOUNS = {
    "answers": ("{:,} answer", "{:,} answers"),
    "sprints": ("{:,} sprint", "{:,} sprints"),
    "hands": ("{:,} hand against bots", "{:,} hands against bots"),
    "unfinished": ("{:,} unfinished hand", "{:,} unfinished hands"),
    "kept": ("{:,} kept hand", "{:,} kept hands"),
    "uploads": ("{:,} uploaded history", "{:,} uploaded histories"),
    "games": ("{:,} saved game", "{:,} saved games"),
    "nights": ("{:,} night", "{:,} nights"),
    "regulars": ("{:,} regular", "{:,} regulars"),
    "favourites": ("{:,} favourite", "{:,} favourites"),
    "rulings": ("{:,} ruling", "{:,} rulings"),
    "settings": ("Your stakes and house rules",) * 2,  # their number would mean nothing to a reader
}


def counts_of(request: HttpRequest) -> dict[str, int]:
    table = table_and_cookie.table_of(request)
    own = Visitor.objects.filter(devices__key=visitors.device_key(request))
    hands = Hand.objects.filter(learner__visitor__in=own, original=None)
    return {
        "answers": Attempt.objects.filter(learner__visitor__in=own).exclude(drill=AT_THE_TABLE).count(),
        "sprints": Sprint.objects.filter(learner__visitor__in=own).count(),
        "hands": hands.finished().count(),
        "unfinished": hands.filter(net=None).count(),
        "kept": KeptHand.objects.filter(visitor__in=own).count(),
        "uploads": Upload.objects.filter(visitor__in=own).count(),
        "games": SavedGame.objects.filter(visitor__in=own).count(),
        "nights": Night.objects.filter(table__visitor__in=own).count(),
        "regulars": len(table.regulars),
        "favourites": len(table.favourites),
        "rulings": len(table.rulings),
        "settings": len(table.rules),
    }


def told(counts: Mapping[str, int]) -> list[str]:
    """Such as "1,204 answers", for each kind of which there are any."""
    return [NOUNS[kind][count != 1].format(count) for kind, count in counts.items() if count > 0]

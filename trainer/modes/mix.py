"""Questions drawn at random from the chosen games and drills."""

from .mode import Mode
from .visit import Visit


class Mix(Mode):
    name = "mix"
    offers_levels = True

    def deal(self, visit: Visit) -> str:
        return self.url_of(self.scope.deal(visit.rules.house, visit.rng))

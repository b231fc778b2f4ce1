"""A set from the chosen games and drills or, where none is chosen, from those that suit the learner."""

from collections.abc import Mapping

from trainer.drills.tokens import QuestionRef

from .choosing import choose
from .frame import Onward, Place
from .practice_set import PracticeSet
from .visit import Visit


class Mix(PracticeSet):
    name = "mix"

    def ref(self, visit: Visit) -> QuestionRef:
        return choose(self.scope, visit.tally, visit.rules.house, visit.rng)

    def resumed(self, visit: Visit, rules_query: Mapping[str, str]) -> Place:
        title, answered = " · ".join(self.scope.described) or "Mixed practice", self.answered(visit)
        if 0 < answered < self.scope.length:
            detail = f"You have answered {answered} of {self.scope.length}."
            return Place(title, detail, Onward(self.next_url(rules_query), "Carry on"))
        detail = "You finished your last set." if answered else ""
        return Place(title, detail, Onward(Mix(self.scope).next_url(rules_query), "Start another"))

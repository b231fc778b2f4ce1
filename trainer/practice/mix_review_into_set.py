"""Practise, with nothing chosen: due skills are among the ten questions, and earlier misses come between them."""

from contextlib import suppress
from dataclasses import dataclass, replace

from trainer.drills.link_tokens import QuestionRef
from trainer.drills.pick_skill_and_seed import NoQuestion
from trainer.models.attempts import Attempt
from trainer.progress import skill_states
from trainer.progress.current_learner import Visit

from .choose_next_question import choose
from .mode_base_class import LARGEST_ID, NUMBER, NewQuestion
from .retry_misses import MISS, Replaying
from .set_of_ten import SET_NAME, SetMode, run_of

MISS_EVERY = 2  # new questions
DUE_SKILL_EVERY = 3


@dataclass(frozen=True)
class MixMode(SetMode):
    position = (("of", "set_id", SET_NAME), ("n", "number", NUMBER), ("miss", "miss", MISS))

    miss: int = 0  # the id of the last one asked. They come from the latest back, so each comes once.

    def deal(self, visit: Visit) -> NewQuestion | str:
        if miss := visit.without_database(lambda: self._next_miss(visit)):
            return MixedMissMode(self.scope, miss.pk, set_id=self.set_id).url_of_miss(miss)
        return self.deal_new(visit)

    def deal_new(self, visit: Visit) -> NewQuestion | str:
        return super().deal(visit)

    def ref(self, visit: Visit) -> QuestionRef:
        due = skill_states.due(visit.tally, visit.today) if self.scope.is_open else []
        if due and self.answered(visit) % DUE_SKILL_EVERY == 1:
            scope = replace(self.scope, skill=visit.rng.choice(due[: self.scope.length]))
            with suppress(NoQuestion):
                return choose(scope, visit.tally, visit.rules.house, visit.rng)
        return super().ref(visit)

    def _next_miss(self, visit: Visit) -> Attempt | None:
        """A miss has a verdict and rules of its own, so it would break a run at speed, or one under a link's rules."""
        if not (visit.learner and self.scope.is_open) or self.scope.speed or visit.rules.from_link:
            return None
        if (answered := self.answered(visit)) % MISS_EVERY or answered >= self.scope.length:
            return None
        earlier = visit.attempts.waiting().exclude(run=run_of(self.set_id))
        return earlier.filter(id__lt=self.miss or LARGEST_ID).last()


@dataclass(frozen=True)
class MixedMissMode(Replaying):
    """One miss, which leads on to the next of the ten."""

    name = "mixed-miss"
    position = (("of", "set_id", SET_NAME), ("miss", "miss", MISS))

    set_id: str = ""

    def deal(self, visit: Visit) -> NewQuestion | str:
        return MixMode(self.scope, self.set_id, miss=self.miss).deal_new(visit)

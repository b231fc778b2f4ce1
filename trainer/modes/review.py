"""New cards for whichever skill is due, in a game that the learner has already met."""

from dataclasses import replace

from trainer.drills.tokens import NoQuestion, Ticket
from trainer.progress import learners, review

from .mode import Mode
from .scope import REVIEWABLE
from .visit import Visit


class Review(Mode):
    name = "review"

    def deal(self, visit: Visit) -> str:
        tally = learners.tally_of(visit.learner)

        def dealt(skill: str) -> Ticket:
            return replace(self.scope, skill=skill).deal(visit.rules.house, visit.rng, prefer=tally.variants)

        try:
            return self.url_of(dealt(review.next_skill(tally.schedule, REVIEWABLE, visit.now, visit.rng) or ""))
        except NoQuestion:  # the house rules have changed, and no game has that skill any more
            return self.url_of(dealt(""))

    def where(self, ticket: Ticket) -> str:
        return super().where(ticket) or "Review"

"""Ten questions, and then a summary. A whole hand has an end of its own, so its calls stand outside the ten."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from django.http import QueryDict
from django.urls import reverse

from rulebook.web.preferences import link
from trainer.drills.skill import LEVELS
from trainer.drills.tokens import Ticket
from trainer.progress import scoring
from trainer.progress.standing import ENOUGH_ANSWERS, WHOLE_HAND

from .forms import SetForm, given_in, read_scope
from .frame import Hurry, Onward, Option
from .mode import Dealt, Mode
from .scope import FOLLOWS, Scope
from .visit import Visit

_SHOWDOWNS = ("winners", "low", "pot")  # in any other drill, what the game is might be the very answer
SWITCHES = {
    "speed": "Each answer goes straight on to the next. You see the misses at the end.",
    "flash": "The cards turn over after a few seconds, and you answer from memory.",
}


def run_of(set_id: str) -> str:
    return f"set:{set_id}"


def summary_url(set_id: str, scope: Scope, carried: Mapping[str, str]) -> str:
    return link(reverse("set", args=[set_id]), scope.fields, carried)


@dataclass(frozen=True)
class PracticeSet(Mode):
    """A set is named after its first question, so any question's plain address begins one."""

    set_id: str = ""
    number: int = 0  # of the question on show, from the second on

    @classmethod
    def read(cls, query: QueryDict) -> Self:
        place = given_in(SetForm, query)
        return cls(read_scope(query), place.get("of", ""), place.get("n", 0))

    @abstractmethod
    def ticket(self, visit: Visit) -> Ticket: ...

    @property
    def place(self) -> Mapping[str, object]:
        return {"of": self.set_id, "n": self.number}

    def answered(self, visit: Visit) -> int:
        """Counted from what is stored, so that Back, reload and a second tab can neither skip nor add a question."""
        if not (self.set_id and visit.learner):
            return 0
        return len(scoring.in_run(visit.learner, run_of(self.set_id)))

    def deal(self, visit: Visit) -> Dealt | str:
        answered = visit.regardless(lambda: self.answered(visit))
        if answered >= self.scope.length:
            return summary_url(self.set_id, self.scope, visit.rules.carried)
        return Dealt(replace(self, number=answered and answered + 1), visit.regardless(lambda: self.ticket(visit)))

    def following(self, ticket: Ticket) -> Self:
        return replace(self, set_id=self._id(ticket), number=0)

    def where(self, ticket: Ticket) -> str:
        if ticket.drill == WHOLE_HAND:
            return f"Call {ticket.step + 1} of {ticket.question.steps}"
        return f"{min(self.number or 1, self.scope.length)} of {self.scope.length}"

    def onward(self, ticket: Ticket, visit: Visit) -> Onward:
        if call := ticket.following:
            return Onward(self.url_of(call), "Carry on")
        if ticket.drill == WHOLE_HAND:
            return super().onward(ticket, visit)._replace(label="Deal again")
        if (self.number or 1) >= self.scope.length:
            return Onward(self._summary_url(ticket, visit), "Your summary", swaps=False)
        return super().onward(ticket, visit)

    def run(self, ticket: Ticket) -> str:
        return f"deal:{ticket.variant.slug}:{ticket.seed}" if ticket.drill == WHOLE_HAND else run_of(self._id(ticket))

    def hurries(self, ticket: Ticket) -> bool:
        return self.scope.speed and ticket.drill != WHOLE_HAND

    def hurry(self, ticket: Ticket, visit: Visit) -> Hurry:
        return Hurry(self.last_answer(ticket, visit), self._summary_url(ticket, visit))

    def levels(self, ticket: Ticket, visit: Visit) -> list[Option]:
        auto = self.following(ticket).next_url(visit.rules.carried, level=FOLLOWS)  # it always has a query
        fixed = [
            Option(str(level), f"Level {level}: {about}", f"{auto}&level={level}", level == self.scope.level)
            for level, about in LEVELS.items()
        ]
        return [Option("Auto", "The level follows you", auto, self.scope.level == FOLLOWS), *fixed]

    def switches(self, ticket: Ticket, visit: Visit) -> list[Option]:
        """Each keeps the same cards."""
        held = {"speed": self.scope.speed, "flash": self.scope.flash}
        if ticket.drill == WHOLE_HAND:
            del held["speed"]
        return [
            Option(name.title(), SWITCHES[name], self.url_of(ticket, **{name: "" if on else "on"}), on)
            for name, on in held.items()
        ]

    def introduces(self, ticket: Ticket, visit: Visit) -> bool:
        return visit.tally.of_game(ticket.variant.slug).answers < ENOUGH_ANSWERS and ticket.drill in _SHOWDOWNS

    def _summary_url(self, ticket: Ticket, visit: Visit) -> str:
        return summary_url(self._id(ticket), self.scope, visit.rules.carried)

    def _id(self, ticket: Ticket) -> str:
        return self.set_id or f"{ticket.seed:x}"

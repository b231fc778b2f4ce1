"""Asks a miss again. The answer is not scored, but a right one takes the miss out of the queue."""

from dataclasses import dataclass, replace

from django.urls import reverse

from rulebook.engine.errors import InputError
from rulebook.engine.rules.amounts import read_house
from rulebook.library.games import variants
from rulebook.web.links import link
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.tokens import NotAToken, Outdated, QuestionRef, read_ref
from trainer.models.attempts import Attempt, Attempts
from trainer.progress import stored, titles

from .frame import Frame, Onward
from .mode import Address, Mode
from .visit import Visit


@dataclass(frozen=True)
class Replaying(Mode):
    bookmarked = False

    miss: int = 0  # the id of the last one asked
    left: int = 0  # how many were waiting when this question was dealt, with itself

    @property
    def heading(self) -> str:
        what = "Your miss" if self.replays else "Due skill"
        return f"{what}, {self.left} waiting" if self.left > 1 else what

    def waiting(self, visit: Visit) -> Attempts:
        return Attempt.objects.filter(learner=visit.learner).waiting()

    def url_of_miss(self, miss: Attempt) -> str:
        """The question to answer again or, if too little was stored for that, the record of it."""
        if ref := _dealt_again(miss):
            return self.url_of(ref)
        return self._stored_url(miss) if stored.replay_of(miss) else link(reverse("miss", args=[miss.pk]), self.fields)

    def where(self, ref: QuestionRef) -> str:
        return self.heading

    def onward(self, ref: QuestionRef, visit: Visit) -> Onward:
        """Each miss has its own rules, so none are carried. A page that says it has borrowed some is loaded afresh."""
        return Onward(self.next_url({}), swaps=not visit.rules.from_link)

    def recall(self, address: Address, visit: Visit) -> Frame | None:
        if not self.replays:
            return None
        miss = Attempt.objects.filter(
            pk=self.replays, learner=visit.learner, variant=address.slug, drill=address.drill, token=address.token
        ).first()
        replay = stored.replay_of(miss) if miss else None
        if not miss or not replay or _dealt_again(miss):
            return None
        return Frame(
            question=replay.question,
            game=replay.game,
            title=titles.of_drill(miss.drill),
            action=self._stored_url(miss),
            onward=Onward(self.next_url({})),
            skill=SKILLS.get(miss.skill),
            small_print=replay.small_print,
            where=self.heading,
            first_look=miss.drill in DRILLS and DRILLS[miss.drill].first_look,
            scores=False,
        )

    def _stored_url(self, miss: Attempt) -> str:
        return link(reverse("question", args=(miss.variant, miss.drill, miss.token)), self.fields)


def _dealt_again(miss: Attempt) -> QuestionRef | None:
    """A question dealt afresh can explain any new mistake, so it is preferred while it is still the very same one."""
    try:
        variant = variants()[miss.variant].under(read_house(miss.rules, variants()))
        ref = read_ref(variant, miss.drill, miss.token)
    except (KeyError, InputError, NotAToken, Outdated):
        return None
    replay = stored.replay_of(miss)
    if replay and replace(replay.question, explain=ref.question.explain, parts=ref.question.parts) != ref.question:
        return None
    return ref

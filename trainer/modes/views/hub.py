"""The trainer's front page: choose what to practise, and how."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import catalogue
from rulebook.catalogue.saved import with_yours
from rulebook.pages import book
from rulebook.web.preferences import link
from rulebook.web.responses import page
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.skill import LEVELS
from trainer.progress import learners, review
from trainer.progress.tally import Tally

from ..review import Review
from ..scope import DEFAULT_LEVEL, REVIEWABLE
from ..subjects import by_subject
from ..visit import Visit


@require_safe
@never_cache
def hub(request: HttpRequest) -> HttpResponse:
    visit, tally, deal = Visit(request), Tally(), reverse("next-question")
    with learners.if_reachable():
        tally = learners.tally_of(visit.learner)
    traps = {
        subject: [(skill.title, link(deal, {"skill": skill.name}, visit.rules.carried)) for skill in group]
        for subject, group in by_subject(skill for skill in SKILLS.values() if skill.trap).items()
    }
    context = {
        "levels": LEVELS,
        "default_level": DEFAULT_LEVEL,
        "drills": {
            "Calling the game": [drill for drill in DRILLS.values() if not drill.playing],
            "Playing well": [drill for drill in DRILLS.values() if drill.playing],
        },
        "families": with_yours(catalogue().families, request),
        "first_game": book().first_game,
        "traps": traps,
        "total": tally.total,
        "review": Review().next_url(visit.rules.carried),
        "due": len(review.due(tally.schedule, REVIEWABLE, visit.now)),
    }
    return page(request, "modes/train.html", context)

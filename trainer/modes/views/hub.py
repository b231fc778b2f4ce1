"""The trainer's front page: choose what to practise, and how."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from rulebook.catalogue.registry import by_family, variants
from rulebook.pages import book
from rulebook.web.responses import page
from trainer.drills.registry import DRILLS, SKILLS
from trainer.drills.skill import LEVELS
from trainer.progress import learners, review

from ..practice import DEFAULT_LEVEL, REVIEWABLE


@require_safe
@never_cache
def hub(request: HttpRequest) -> HttpResponse:
    tally = learners.tally_of_visitor(request)
    context = {
        "levels": LEVELS,
        "default_level": DEFAULT_LEVEL,
        "drills": DRILLS.values(),
        "families": by_family(variants().values()),
        "first_game": book().first_game,
        "traps": [skill for skill in SKILLS.values() if skill.trap],
        "total": tally.total,
        "due": len(review.due(tally.schedule, REVIEWABLE, timezone.now())),
    }
    return page(request, "modes/train.html", context)

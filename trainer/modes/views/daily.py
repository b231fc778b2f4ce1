"""Today's hand, at an address that gives nothing away."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from trainer.progress import learners

from ..daily import Daily
from ..visit import Visit
from .dealing import deals
from .showing import as_it_stands, shown


@require_safe
@deals
def daily(request: HttpRequest) -> HttpResponse:
    visit = Visit(request)
    mode = Daily(day=visit.today)
    context = as_it_stands(mode, mode.ticket, visit) | {"today": visit.today}
    return learners.remember(request, shown(request, context))

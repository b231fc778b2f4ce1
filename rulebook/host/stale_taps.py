"""Each form on a night's page names the step that it saw, so a double tap or an older tab changes nothing."""

from django.http import HttpRequest
from django.urls import reverse

from rulebook.library.models import Night
from rulebook.web.links_and_qr_codes import link


def is_behind(request: HttpRequest, night: Night) -> bool:
    """Whether a form comes from before the night's last step, as on a second tap, or in an older tab."""
    return request.GET.get("step") != str(night.step)


def action(request: HttpRequest, name: str, night: Night) -> str:
    """Where a form on this page posts. A line-up from a link is kept at the place that the link names."""
    return link(reverse(name, args=[night.key]), place_in_link(request, night), {"step": night.step})


def place_in_link(request: HttpRequest, night: Night) -> dict[str, str]:
    return {} if night.pk else {name: value for name, value in request.GET.dict().items() if name != "q"}

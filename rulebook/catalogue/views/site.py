"""What machines ask for."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from ..registry import catalogue

_PAGES = ("", "variants/", "learn/", "train/", "judge/", "tonight/", "hands/", "house-rules/")
_ENDLESS = ("/quiz/", "/sprint/", "/tonight/*/", "/surprise/", "/progress/", "/judge.json", "/*?")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """It leaves the database alone, since a server without one can still serve the rules."""
    return HttpResponse("ok\n", "text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # The plain prefix is for crawlers that know no wildcards; "$" lets those that do into the trainer's front page.
    lines = ["User-agent: *", "Allow: /static/", "Allow: /train/$", "Disallow: /train/"]
    lines += [f"Disallow: {path}" for path in _ENDLESS] + [f"Sitemap: {request.build_absolute_uri('/sitemap.xml')}"]
    return HttpResponse("\n".join(lines) + "\n", "text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    paths = [f"/{page}" for page in _PAGES] + [
        document.url.partition("#")[0] for document in catalogue().index.documents
    ]
    return render(request, "catalogue/sitemap.xml", {"paths": dict.fromkeys(paths)}, "application/xml")

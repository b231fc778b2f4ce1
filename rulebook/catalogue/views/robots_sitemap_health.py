"""What machines ask for."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rulebook.library.saved_games import PREFIX
from rulebook.search.run_search import site_index

# The names of pages that are personal or different each time, or under which there is no end of addresses.
_ENDLESS = ("new-quiz", "live", "sprint", "daily", "surprise", "progress", "judge-json", "odds-json", "your-games")


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """It leaves the database alone, since a server without one can still serve the rules."""
    return HttpResponse("ok\n", "text/plain")


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    # The plain prefix is for crawlers that know no wildcards; "$" lets those that do into these front pages.
    fronts = reverse("train"), reverse("play-lobby")
    lines = ["User-agent: *", f"Allow: {settings.STATIC_URL}", *(f"Allow: {path}$" for path in fronts)]
    lines += [f"Disallow: {path}" for path in (*fronts, *map(reverse, _ENDLESS), f"{reverse('planner')}*/", "/*?")]
    lines.append(f"Disallow: {reverse('games')}{PREFIX}")
    lines.append(f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}")
    return HttpResponse("\n".join(lines) + "\n", "text/plain")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    """Every page that search can find, and that crawlers are let into."""
    paths = [reverse("home"), *(urlsplit(document.url).path for document in site_index().documents)]
    endless = set(map(reverse, _ENDLESS))
    context = {"paths": [path for path in dict.fromkeys(paths) if path not in endless]}
    return render(request, "catalogue/sitemap.xml", context, "application/xml")

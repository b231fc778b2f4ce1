"""The yardstick: Django with no middleware, rendering 100 paragraphs (30 KB) in a template loop."""

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.shortcuts import render
from django.urls import re_path

LOADER = ("django.template.loaders.locmem.Loader", {"page.html": "{% for p in paragraphs %}<p>{{ p }}</p>{% endfor %}"})
settings.configure(
    ROOT_URLCONF=__name__,
    SECRET_KEY="bare",
    ALLOWED_HOSTS=["127.0.0.1"],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {"loaders": [("django.template.loaders.cached.Loader", [LOADER])]},
        }
    ],
)
PARAGRAPHS = [f"Paragraph {number:3} of the yardstick. " * 9 for number in range(100)]
urlpatterns = [re_path("", lambda request: render(request, "page.html", {"paragraphs": PARAGRAPHS}))]
app = get_wsgi_application()

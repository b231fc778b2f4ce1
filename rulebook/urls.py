"""The rulebook's URLs. The list is flat, because each `include` that a path misses costs an exception."""

from django.urls import include, path

from .builder import urls as builder
from .catalogue import urls as catalogue
from .judge import urls as judge
from .judge.odds import urls as odds
from .mishaps import urls as mishaps

urlpatterns = [
    *catalogue.urlpatterns,
    *judge.urlpatterns,
    *odds.urlpatterns,
    *mishaps.urlpatterns,
    *builder.urlpatterns,
    path("tonight/", include("rulebook.tonight.urls")),
]

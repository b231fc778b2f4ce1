"""The rulebook's URLs."""

from django.urls import include, path

urlpatterns = [
    path("", include("rulebook.catalogue.urls")),
    path("", include("rulebook.judge.urls")),
    path("", include("rulebook.judge.odds.urls")),
    path("", include("rulebook.mishaps.urls")),
    path("", include("rulebook.builder.urls")),
    path("tonight/", include("rulebook.tonight.urls")),
]

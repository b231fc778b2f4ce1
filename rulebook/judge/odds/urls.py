"""The URLs of the odds."""

from django.urls import path

from . import views

urlpatterns = [
    path("odds/", views.odds_page, name="odds"),
    path("odds.json", views.odds_json, name="odds-json"),
]

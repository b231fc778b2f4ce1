"""The judge's URLs."""

from django.urls import path

from . import mishaps_page, views

urlpatterns = [
    path("judge/", views.judge_page, name="judge"),
    path("judge.json", views.judge_json, name="judge-json"),
    path("judge/cards.json", views.cards_json, name="judge-cards"),
    path("odds/", views.odds_page, name="odds"),
    path("odds.json", views.odds_json, name="odds-json"),
    path("mishaps/", mishaps_page.mishaps, name="mishaps"),
]

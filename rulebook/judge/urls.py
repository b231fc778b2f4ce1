"""The judge's URLs."""

from django.urls import path

from . import mishaps_page, views
from .ruling_or_odds import FINISHED, MORE_TO_COME

urlpatterns = [
    path("judge/", views.settle_it, {"address_says": FINISHED}, name="judge"),
    path("judge.json", views.judge_json, name="judge-json"),
    path("judge/cards.json", views.cards_json, name="judge-cards"),
    path("odds/", views.settle_it, {"address_says": MORE_TO_COME}, name="odds"),
    path("odds.json", views.odds_json, name="odds-json"),
    path("mishaps/", mishaps_page.mishaps, name="mishaps"),
]

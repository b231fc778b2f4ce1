"""The judge's URLs."""

from django.urls import path

from . import mishaps_page, settle_it_views
from .what_is_asked import FINISHED, MORE_TO_COME

urlpatterns = [
    path("judge/", settle_it_views.settle_it, {"address_says": FINISHED}, name="judge"),
    path("judge.json", settle_it_views.judge_json, name="judge-json"),
    path("judge/cards.json", settle_it_views.cards_json, name="judge-cards"),
    path("odds/", settle_it_views.settle_it, {"address_says": MORE_TO_COME}, name="odds"),
    path("odds.json", settle_it_views.odds_json, name="odds-json"),
    path("mishaps/", mishaps_page.mishaps, name="mishaps"),
]

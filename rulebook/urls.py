"""The rulebook's URLs."""

from django.urls import path

from .views import catalogue, compare, house, judge, reference, site, tonight, variant

urlpatterns = [
    path("variants/<slug:slug>/", variant.page),
    path("variants/<slug:slug>/card/", variant.dealers_card),
    path("variants/<slug:slug>/amounts/", house.set_amounts),
    path("variants/", catalogue.games),
    path("", catalogue.home),
    path("surprise/", catalogue.surprise),
    path("compare/", compare.compare),
    path("rules/", reference.rules),
    path("hands/", reference.hands),
    path("glossary/", reference.glossary),
    path("house-rules/", house.house_rules),
    path("judge/", judge.judge_page),
    path("judge.json", judge.judge_json),
    path("tonight/", tonight.planner),
    path("tonight/<str:token>/change/", tonight.change),
    path("tonight/<str:token>/cards/", tonight.cards),
    path("tonight/<str:token>/", tonight.lineup_page),
    path("healthz", site.health),
    path("robots.txt", site.robots),
    path("sitemap.xml", site.sitemap),
]

"""The catalogue's URLs."""

from django.urls import path

from rulebook.host import dealers_card

from .views import (
    compare,
    game_page,
    home_list_and_search,
    measure_saved_game,
    robots_sitemap_health,
    rules_hands_glossary,
)

urlpatterns = [
    path("variants/<slug:slug>/", game_page.page, name="game"),
    path("variants/<slug:slug>/card/", dealers_card.dealers_card, name="dealers-card"),
    path("variants/<slug:slug>/amounts/", game_page.set_amounts, name="amounts"),
    path("variants/<slug:slug>/measure/", measure_saved_game.measure, name="measure-game"),
    path("variants/", home_list_and_search.games, name="games"),
    path("", home_list_and_search.home, name="home"),
    path("surprise/", home_list_and_search.surprise, name="surprise"),
    path("compare/", compare.compare, name="compare"),
    path("rules/", rules_hands_glossary.rules, name="rules"),
    path("hands/", rules_hands_glossary.hands, name="hands"),
    path("glossary/", rules_hands_glossary.glossary, name="glossary"),
    path("healthz", robots_sitemap_health.health, name="health"),
    path("robots.txt", robots_sitemap_health.robots, name="robots"),
    path("sitemap.xml", robots_sitemap_health.sitemap, name="sitemap"),
]

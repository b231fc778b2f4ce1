"""The catalogue's URLs."""

from django.urls import path

from rulebook.host import dealers_card

from .views import amounts, browse, compare, game, measuring, reference, robots_and_health

urlpatterns = [
    path("variants/<slug:slug>/", game.page, name="game"),
    path("variants/<slug:slug>/card/", dealers_card.dealers_card, name="dealers-card"),
    path("variants/<slug:slug>/amounts/", amounts.set_amounts, name="amounts"),
    path("variants/<slug:slug>/measure/", measuring.measure, name="measure-game"),
    path("variants/", browse.games, name="games"),
    path("", browse.home, name="home"),
    path("surprise/", browse.surprise, name="surprise"),
    path("compare/", compare.compare, name="compare"),
    path("rules/", reference.rules, name="rules"),
    path("hands/", reference.hands, name="hands"),
    path("glossary/", reference.glossary, name="glossary"),
    path("healthz", robots_and_health.health, name="health"),
    path("robots.txt", robots_and_health.robots, name="robots"),
    path("sitemap.xml", robots_and_health.sitemap, name="sitemap"),
]

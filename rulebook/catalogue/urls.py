"""The catalogue's URLs."""

from django.urls import path

from .views import browse, card, compare, game, house, reference, site

urlpatterns = [
    path("variants/<slug:slug>/", game.page, name="game"),
    path("variants/<slug:slug>/card/", card.dealers_card, name="dealers-card"),
    path("variants/<slug:slug>/amounts/", house.set_amounts, name="amounts"),
    path("variants/", browse.games, name="games"),
    path("", browse.home, name="home"),
    path("surprise/", browse.surprise, name="surprise"),
    path("compare/", compare.compare, name="compare"),
    path("rules/", reference.rules, name="rules"),
    path("hands/", reference.hands, name="hands"),
    path("glossary/", reference.glossary, name="glossary"),
    path("house-rules/", house.house_rules, name="house-rules"),
    path("house-rules/adopt/", house.adopt, name="adopt-rules"),
    path("healthz", site.health, name="health"),
    path("robots.txt", site.robots, name="robots"),
    path("sitemap.xml", site.sitemap, name="sitemap"),
]

"""The builder's URLs."""

from django.urls import path

from .views import build, figures, yours

urlpatterns = [
    path("build/", build.build, name="build"),
    path("build/yours/", yours.your_games, name="your-games"),
    path("variants/<slug:slug>/file/", yours.download, name="game-file"),
    path("variants/<slug:slug>/measure/", figures.measure, name="measure-game"),
    path("variants/<slug:slug>/delete/", yours.delete, name="delete-game"),
]

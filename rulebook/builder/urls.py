"""The builder's URLs."""

from django.urls import path

from .views import build, yours

urlpatterns = [
    path("build/", build.build, name="build"),
    path("build/yours/", yours.your_games, name="your-games"),
    path("variants/<slug:slug>/file/", yours.download, name="game-file"),
    path("variants/<slug:slug>/delete/", yours.delete, name="delete-game"),
]

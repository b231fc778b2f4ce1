"""The builder's URLs."""

from django.urls import path

from .views import build, download_file, your_games

urlpatterns = [
    path("build/", build.build, name="build"),
    path("build/yours/", your_games.your_games, name="your-games"),
    path("variants/<slug:slug>/file/", download_file.download, name="game-file"),
    path("variants/<slug:slug>/delete/", your_games.delete, name="delete-game"),
]

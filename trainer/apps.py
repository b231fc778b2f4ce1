"""Adds the course to the rulebook's search, and tells the builder whose games are whose."""

from django.apps import AppConfig


class TrainerConfig(AppConfig):
    name = "trainer"

    def ready(self) -> None:
        from rulebook.builder import makers
        from rulebook.catalogue import search

        from . import saved_games
        from .lessons import course

        search.SOURCES.append(course.documents)
        makers.devices = saved_games.Devices()

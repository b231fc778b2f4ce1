"""Adds the course to the rulebook's search."""

from django.apps import AppConfig


class TrainerConfig(AppConfig):
    name = "trainer"

    def ready(self) -> None:
        from rulebook import search

        from . import course

        search.SOURCES.append(course.documents)

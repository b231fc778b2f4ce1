"""Adds the course to the rulebook's search."""

from django.apps import AppConfig


class TrainerConfig(AppConfig):
    name = "trainer"

    def ready(self) -> None:
        from rulebook.catalogue import search

        from .lessons import course

        search.SOURCES.append(course.documents)

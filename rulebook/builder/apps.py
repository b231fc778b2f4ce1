"""Lets the catalogue find saved games."""

from django.apps import AppConfig


class BuilderConfig(AppConfig):
    name = "rulebook.builder"

    def ready(self) -> None:
        from rulebook.catalogue import saved

        from . import store

        saved.install(store)

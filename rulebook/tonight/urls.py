"""The URLs of planning an evening."""

from django.urls import path

from . import views

urlpatterns = [
    path("", views.planner, name="planner"),
    path("<str:token>/change/", views.change, name="lineup-change"),
    path("<str:token>/cards/", views.cards, name="lineup-cards"),
    path("<str:token>/", views.lineup_page, name="lineup"),
]

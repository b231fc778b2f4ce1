"""The URLs of planning an evening."""

from django.urls import path

from . import dealing_view, views

urlpatterns = [
    path("", views.planner, name="planner"),
    path("carry-on/", dealing_view.carry_on, name="carry-on"),
    path("<str:token>/deal/", dealing_view.deal, name="lineup-deal"),
    path("<str:token>/change/", views.change, name="lineup-change"),
    path("<str:token>/cards/", views.cards, name="lineup-cards"),
    path("<str:token>/", views.lineup_page, name="lineup"),
]

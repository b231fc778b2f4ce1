"""The URLs of a table and its nights."""

from django.urls import path

from . import dealing_view, house_rules, lineup_view, planner, table_page

urlpatterns = [
    path("table/", table_page.our_table, name="table"),
    path("house-rules/", house_rules.house_rules, name="house-rules"),
    path("house-rules/adopt/", house_rules.adopt, name="adopt-rules"),
    path("tonight/", planner.planner, name="planner"),
    path("tonight/carry-on/", dealing_view.carry_on, name="carry-on"),
    path("tonight/<str:address>/", lineup_view.lineup_page, name="lineup"),
    path("tonight/<str:address>/deal/", dealing_view.deal, name="lineup-deal"),
    path("tonight/<str:address>/change/", lineup_view.change, name="lineup-change"),
    path("tonight/<str:address>/cards/", lineup_view.cards, name="lineup-cards"),
    path("tonight/<str:address>/guests/", lineup_view.guests_page, name="lineup-guests"),
    path("tonight/<str:address>/step/", lineup_view.present_step, name="lineup-step"),
    path("tonight/<str:address>/thumb/", lineup_view.thumb, name="lineup-thumb"),
    path("tonight/<str:address>/delete/", lineup_view.delete, name="lineup-delete"),
]

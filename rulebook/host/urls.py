"""The URLs of a table and its nights."""

from django.urls import path

from . import dealing_view, house_rules_page, lineup_editor, night_page, planner_page, table_page

urlpatterns = [
    path("table/", table_page.our_table, name="table"),
    path("house-rules/", house_rules_page.house_rules, name="house-rules"),
    path("house-rules/adopt/", house_rules_page.adopt, name="adopt-rules"),
    path("tonight/", planner_page.planner, name="planner"),
    path("tonight/carry-on/", dealing_view.carry_on, name="carry-on"),
    path("tonight/<str:address>/", night_page.lineup_page, name="lineup"),
    path("tonight/<str:address>/deal/", dealing_view.deal, name="lineup-deal"),
    path("tonight/<str:address>/change/", lineup_editor.change, name="lineup-change"),
    path("tonight/<str:address>/cards/", night_page.cards, name="lineup-cards"),
    path("tonight/<str:address>/guests/", night_page.guests_page, name="lineup-guests"),
    path("tonight/<str:address>/step/", night_page.present_step, name="lineup-step"),
    path("tonight/<str:address>/thumb/", night_page.thumb, name="lineup-thumb"),
    path("tonight/<str:address>/delete/", night_page.delete, name="lineup-delete"),
]

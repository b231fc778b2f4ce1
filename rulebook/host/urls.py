"""The URLs of a table and its nights."""

from django.urls import path

from . import dealing_view, guests_and_summary, house_rules_page, lineup_editor, our_table_page, planner_page

urlpatterns = [
    path("table/", our_table_page.our_table, name="table"),
    path("house-rules/", house_rules_page.house_rules, name="house-rules"),
    path("house-rules/adopt/", house_rules_page.adopt, name="adopt-rules"),
    path("tonight/", planner_page.planner, name="planner"),
    path("tonight/carry-on/", dealing_view.carry_on, name="carry-on"),
    path("tonight/<str:address>/", guests_and_summary.lineup_page, name="lineup"),
    path("tonight/<str:address>/deal/", dealing_view.deal, name="lineup-deal"),
    path("tonight/<str:address>/change/", lineup_editor.change, name="lineup-change"),
    path("tonight/<str:address>/cards/", guests_and_summary.cards, name="lineup-cards"),
    path("tonight/<str:address>/guests/", guests_and_summary.guests_page, name="lineup-guests"),
    path("tonight/<str:address>/step/", guests_and_summary.present_step, name="lineup-step"),
    path("tonight/<str:address>/thumb/", guests_and_summary.thumb, name="lineup-thumb"),
    path("tonight/<str:address>/delete/", guests_and_summary.delete, name="lineup-delete"),
]

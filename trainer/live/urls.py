"""The live quiz's URLs."""

from django.urls import path

from . import entry_pages, views

urlpatterns = [
    path("live/", entry_pages.start, name="live"),
    path("join/", entry_pages.enter_code, name="live-code"),
    path("live/<slug:token>/", views.room, name="live-room"),
    path("live/<slug:token>/poll/", views.poll, name="live-poll"),
    path("live/<slug:token>/join/", views.join, name="live-join"),
    path("live/<slug:token>/answer/<int:step>/", views.answer, name="live-answer"),
    path("live/<slug:token>/advance/<int:step>/", views.advance, name="live-advance"),
    path("live/<slug:token>/again/<int:step>/", views.again, name="live-again"),
    path("live/<slug:token>/remove/<int:guest>/", views.remove, name="live-remove"),
]

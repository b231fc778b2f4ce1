"""The live quiz's URLs."""

from django.urls import path

from . import open_or_find_room, room_views

urlpatterns = [
    path("live/", open_or_find_room.start, name="live"),
    path("join/", open_or_find_room.enter_code, name="live-code"),
    path("live/<slug:token>/", room_views.room, name="live-room"),
    path("live/<slug:token>/poll/", room_views.poll, name="live-poll"),
    path("live/<slug:token>/join/", room_views.join, name="live-join"),
    path("live/<slug:token>/answer/<int:step>/", room_views.answer, name="live-answer"),
    path("live/<slug:token>/advance/<int:step>/", room_views.advance, name="live-advance"),
    path("live/<slug:token>/again/<int:step>/", room_views.again, name="live-again"),
    path("live/<slug:token>/remove/<int:guest>/", room_views.remove, name="live-remove"),
]

"""The live quiz's URLs."""

from django.urls import path

from . import answer_and_reveal, host_and_guest_screens, join_codes, join_or_remove_guest, open_a_room

urlpatterns = [
    path("live/", open_a_room.start, name="live"),
    path("join/", join_codes.enter_code, name="live-code"),
    path("live/<slug:token>/", host_and_guest_screens.show, name="live-room"),
    path("live/<slug:token>/poll/", host_and_guest_screens.poll, name="live-poll"),
    path("live/<slug:token>/join/", join_or_remove_guest.join, name="live-join"),
    path("live/<slug:token>/answer/<int:step>/", answer_and_reveal.answer, name="live-answer"),
    path("live/<slug:token>/advance/<int:step>/", answer_and_reveal.advance, name="live-advance"),
    path("live/<slug:token>/again/<int:step>/", open_a_room.again, name="live-again"),
    path("live/<slug:token>/remove/<int:guest>/", join_or_remove_guest.remove, name="live-remove"),
]

"""The URLs of replayed hands, and of a played hand's download."""

from django.urls import path

from . import pages_and_downloads

urlpatterns = [
    path("replay/", pages_and_downloads.start, name="replay"),
    path("replay/kept/<slug:token>/", pages_and_downloads.kept_hand, name="replay-kept"),
    path("replay/kept/<slug:token>/hand.phh", pages_and_downloads.download_kept, name="replay-phh"),
    path("replay/<slug:token>/", pages_and_downloads.upload_page, name="replay-upload"),
    path("replay/<slug:token>/delete/", pages_and_downloads.delete, name="replay-delete"),
    path("replay/<slug:token>/<int:number>/", pages_and_downloads.held_hand, name="replay-held"),
    path("replay/<slug:token>/<int:number>/keep/", pages_and_downloads.keep, name="replay-keep"),
    path("play/<slug:slug>/<address>/hand.phh", pages_and_downloads.download_played, name="play-phh"),
]

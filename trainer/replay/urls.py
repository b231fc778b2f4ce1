"""The URLs of replayed hands, and of a played hand's download."""

from django.urls import path

from . import views

urlpatterns = [
    path("replay/", views.start, name="replay"),
    path("replay/kept/<slug:token>/", views.kept_hand, name="replay-kept"),
    path("replay/kept/<slug:token>/hand.phh", views.download_kept, name="replay-phh"),
    path("replay/<slug:token>/", views.upload_page, name="replay-upload"),
    path("replay/<slug:token>/delete/", views.delete, name="replay-delete"),
    path("replay/<slug:token>/<int:number>/", views.held_hand, name="replay-held"),
    path("replay/<slug:token>/<int:number>/keep/", views.keep, name="replay-keep"),
    path("play/<slug:slug>/<address>/hand.phh", views.download_played, name="play-phh"),
]

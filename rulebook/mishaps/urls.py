"""The URL of the mishaps."""

from django.urls import path

from . import views

urlpatterns = [path("mishaps/", views.mishaps, name="mishaps")]

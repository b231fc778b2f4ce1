"""Every URL of the site."""

from django.urls import include, path

from rulebook.web import errors

urlpatterns = [
    path("", include("rulebook.catalogue.urls")),
    path("", include("rulebook.judge.urls")),
    path("", include("rulebook.builder.urls")),
    path("", include("rulebook.host.urls")),
    path("", include("trainer.urls")),
    path("", include("trainer.replay.urls")),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

"""Every URL of the site."""

from django.urls import include, path

from rulebook.web import error_replies_and_size_limits

urlpatterns = [
    path("", include("rulebook.catalogue.urls")),
    path("", include("rulebook.judge.urls")),
    path("", include("rulebook.builder.urls")),
    path("", include("rulebook.host.urls")),
    path("", include("trainer.urls")),
]

handler400 = error_replies_and_size_limits.bad_request
handler403 = error_replies_and_size_limits.forbidden
handler404 = error_replies_and_size_limits.not_found
handler500 = error_replies_and_size_limits.server_error

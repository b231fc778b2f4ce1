"""Every URL of the site."""

from importlib import import_module

from rulebook.web import errors

# Flat, as in rulebook/urls.py. The trainer's come first, because its pages have the least time to spare.
urlpatterns = [each for app in ("trainer", "rulebook") for each in import_module(f"{app}.urls").urlpatterns]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error

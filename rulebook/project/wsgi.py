"""The WSGI application."""

import logging
import os

from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import reset_queries

from rulebook.library.registry import catalogue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
application = get_wsgi_application()
# The site logs no queries and uses none of Django's caches, so no request need tidy up after either.
request_started.disconnect(reset_queries)
request_finished.disconnect(close_caches)

for fault in catalogue().faults:
    logging.getLogger("studbook").warning("Skipped %s", fault)

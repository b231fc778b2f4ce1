"""The WSGI application."""

import logging
import os

from django.core.wsgi import get_wsgi_application

from rulebook.catalogue.registry import catalogue

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
application = get_wsgi_application()

for fault in catalogue().faults:
    logging.getLogger("studbook").warning("Skipped %s", fault)

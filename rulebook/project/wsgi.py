"""The site, for a WSGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
application = get_wsgi_application()

from . import background_tasks  # noqa: E402 (it needs the apps to be loaded)

background_tasks.start()

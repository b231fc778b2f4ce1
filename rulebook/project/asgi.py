"""The application that `studbook serve` runs."""

from django.core.asgi import get_asgi_application

application = get_asgi_application()

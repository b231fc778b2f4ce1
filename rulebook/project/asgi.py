"""The application that `studbook serve` runs: Django's own, which gives each request a thread once it has arrived."""

import asyncio
import os
import warnings

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, Scope
from django.conf import settings
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
django_application = get_asgi_application()

from . import startup  # noqa: E402 (it needs the apps to be loaded)

startup.prepare()
# A static file or an export is read whole before it is sent, so that no thread waits on a slow phone.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    """Django would copy a form of any size to the disk before refusing it, so reading stops past the limit."""
    room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def receive_within_limit() -> ASGIReceiveEvent:
        nonlocal room
        if room < 0:
            await asyncio.Event().wait()  # until Django has sent its refusal, and stops listening
        message = await receive()
        if message["type"] == "http.request":
            room -= len(message.get("body", b""))
            if room < 0:
                message["more_body"] = False
        return message

    await django_application(scope, receive_within_limit, send)

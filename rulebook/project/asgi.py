"""The application that `studbook serve` runs: Django's own, which gives each request a thread once it has arrived."""

import asyncio
import os
import warnings
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings
from django.core.asgi import get_asgi_application

Message = Mapping[str, Any]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
django_application = get_asgi_application()

from . import startup  # noqa: E402 (it needs the apps to be loaded)

startup.prepare()
# A static file or an export is read whole before it is sent, so that no thread waits on a slow phone.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


async def application(
    scope: dict[str, Any], receive: Callable[[], Awaitable[Message]], send: Callable[[Message], Awaitable[None]]
) -> None:
    """Django would copy a form of any size to the disk before refusing it, so reading stops past the limit."""
    room = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def receive_within_limit() -> Message:
        nonlocal room
        if room < 0:
            await asyncio.Event().wait()  # until Django has sent its refusal, and stops listening
        message = await receive()
        room -= len(message.get("body", b""))
        return {**message, "more_body": False} if room < 0 else message

    await django_application(scope, receive_within_limit, send)

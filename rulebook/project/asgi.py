"""The application that `studbook serve` runs: Django's own, which gives each request a thread once it has arrived."""

import asyncio
import os
import warnings

from asgiref.typing import ASGIReceiveCallable, ASGIReceiveEvent, ASGISendCallable, Scope
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rulebook.project.settings")
django_application = get_asgi_application()

from rulebook.web.error_replies_and_size_limits import form_limit  # noqa: E402 (these need the apps to be loaded)

from . import background_tasks  # noqa: E402

background_tasks.start()
# A static file or an export is read whole before it is sent, so that no thread waits on a slow phone.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")


async def application(scope: Scope, receive: ASGIReceiveCallable, send: ASGISendCallable) -> None:
    """Django would copy a form of any size to the disk before refusing it, so reading stops past the limit."""
    if scope["type"] != "http":
        return await django_application(scope, receive, send)
    limit, size = form_limit(scope["path"]), 0

    async def receive_within_limit() -> ASGIReceiveEvent:
        nonlocal size
        if size > limit:
            await asyncio.Event().wait()  # until Django has sent its refusal, and stops listening
        message = await receive()
        if message["type"] == "http.request":
            size += len(message.get("body", b""))
            if size > limit:  # the refusal goes by the stated length, which a form sent in chunks lacks
                others = [header for header in scope["headers"] if header[0] != b"content-length"]
                scope["headers"] = [*others, (b"content-length", str(size).encode())]
                message["more_body"] = False
        return message

    return await django_application(scope, receive_within_limit, send)

"""The site's log, which never holds a private address."""

import logging

from django.http import HttpRequest

log = logging.getLogger("studbook")


def route_of(request: HttpRequest) -> str:
    """The pattern of its address, for the log. The address itself may be all that guards a hand or a saved game."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "a request"


def without_address(record: logging.LogRecord) -> bool:
    """Django logs the address of every 5xx reply. A 503 is ours and expected, and for a crash the route is enough."""
    details = vars(record)
    if "request" in details:
        record.msg, record.args = "Failed at %s", (route_of(details["request"]),)
    return details.get("status_code") != 503

"""Keeps private addresses out of the log."""

from logging import LogRecord


def without_address(record: LogRecord) -> bool:
    """Django logs the address of every 5xx reply. A 503 is ours and expected, and for a crash the route is enough."""
    from rulebook.web.errors import route_of  # logging is set up before the apps are loaded

    details = vars(record)
    if "request" in details:
        record.msg, record.args = "Failed at %s", (route_of(details["request"]),)
    return details.get("status_code") != 503

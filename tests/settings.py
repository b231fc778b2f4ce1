"""The site's own settings, with a data folder that lasts only as long as the test run."""

import os
import tempfile

_folder = tempfile.TemporaryDirectory(prefix="studbook-tests-", ignore_cleanup_errors=True)
os.environ["STUDBOOK_DATA_DIR"] = _folder.name
# A developer's own DATABASE_URL may be a real database, so the tests have a variable of their own.
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from rulebook.project.settings import *  # noqa: E402, F403

ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]  # noqa: F405
WHITENOISE_AUTOREFRESH = True  # or every test's client would list the static files again

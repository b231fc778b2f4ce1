"""An HTTP client thin enough to add almost nothing to what it times."""

import gzip
import re
import secrets
import socket
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode

from tests.pages import right_form

CSRF = "c" * 32


@contextmanager
def data_folder():
    with TemporaryDirectory() as folder:
        yield Path(folder) / "data"


class Client:
    """Keeps one connection open, and accepts gzip as a browser does."""

    def __init__(self, server, learner=None):
        self.socket = socket.create_connection(("127.0.0.1", server.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader, self.learner = self.socket.makefile("rb"), learner or secrets.token_hex(16)

    def request(self, url, form=None, headers=""):
        """Follows redirects, leaves the last URL and body on the client, and gives the seconds taken."""
        body = urlencode(form | {"csrfmiddlewaretoken": CSRF}, doseq=True) if form else ""
        start = perf_counter()
        while url:
            self.url = url
            self.socket.sendall(
                f"{'POST' if form else 'GET'} {url} HTTP/1.1\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n"
                f"Cookie: csrftoken={CSRF}; learner={self.learner}\r\nContent-Length: {len(body)}\r\n"
                f"Content-Type: application/x-www-form-urlencoded\r\n{headers}\r\n{body}".encode()
            )
            status = self.reader.readline().split()[1]
            self.headers = dict(line.rstrip().split(b": ", 1) for line in iter(self.reader.readline, b"\r\n"))
            self.body = self._body()
            url, form, body = self.headers.get(b"location", b"").decode(), None, ""  # a redirect is fetched with GET
            assert status in (b"200", b"302"), (status, self.url)
        return perf_counter() - start

    def _body(self):
        if b"content-length" in self.headers:
            return self.reader.read(int(self.headers[b"content-length"]))
        chunks = []
        while size := int(self.reader.readline(), 16):
            chunks.append(self.reader.read(size + 2)[:-2])
        self.reader.readline()
        return b"".join(chunks)

    @property
    def text(self):
        return (gzip.decompress(self.body) if b"content-encoding" in self.headers else self.body).decode()

    def answer(self):
        """Answers the question that it is on."""
        return self.request(self.url, right_form(self.url))

    def weight(self, url):
        """Bytes sent for a page and everything that it loads."""
        self.request(url)
        total = len(self.body)
        for asset in re.findall(r'"(/static/[^"]+)"', self.text):
            self.request(asset)
            total += len(self.body)
        return total

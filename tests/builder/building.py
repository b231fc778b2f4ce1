"""Uses the builder as a browser without JavaScript would."""

from html.parser import HTMLParser

from django.http import QueryDict

DEAR = """+++
name = "Dear Baseball"
summary = "Baseball with a price on the nines too."
extends = "baseball"
trigger.nine = { kind = "pay or fold", on = "9", fee = 2 }
+++
## What to watch for
Read [our club’s notes](https://example.org/notes) about K♠.
"""


def save(client, source=DEAR):
    response = client.post("/build/", {"source": source})
    assert response.status_code == 302, response.context["file_faults"]
    prefix, _, slug = response["Location"].rstrip("/").rpartition("/")
    assert prefix == "/variants"
    return slug


def child(*lines, of="home-stud", name="Ours"):
    return "\n".join(["+++", f'name = "{name}"', 'summary = "Ours."', f'extends = "{of}"', *lines, "+++", ""])


class Form(HTMLParser):
    """The fields of the page's main form, and the text of its file."""

    def __init__(self, client, response):
        super().__init__()
        self.client, self.response, self.fields, self._open = client, response, QueryDict(mutable=True), None
        self.feed(response.text)
        self.source = self.fields.pop("source")[0]
        del self.fields["from"]

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") not in ("checkbox", "radio") or "checked" in given):
            self.fields.appendlist(given["name"], given.get("value", "on"))
        elif tag in ("select", "textarea"):
            self._open, self._first = (tag, given["name"]), True
            self.fields[given["name"]] = ""
        elif tag == "option" and (self._first or "selected" in given):
            self.fields[self._open[1]], self._first = given["value"], False

    def handle_endtag(self, tag):
        if self._open and tag == self._open[0]:
            self._open = None

    def handle_data(self, data):
        if self._open and self._open[0] == "textarea":
            self.fields[self._open[1]] += data

    @classmethod
    def of(cls, client, slug):
        return cls(client, client.get(f"/build/?from={slug}"))

    def row(self, name):
        return next(mark.partition("|")[0] for mark in self.fields.getlist("row") if mark.endswith(f"|{name}"))

    def set(self, row, **values):
        for key, value in values.items():
            self.fields.setlist(f"{self.row(row)}-{key}", value if isinstance(value, list) else [value])
        return self

    def post(self, button):
        return self.client.post("/build/", dict(self.fields.lists()) | {"do": button})

    def press(self, button="show"):
        return Form(self.client, self.post(button))

    @property
    def faults(self):
        return {fault.place: fault.text for fault in self.response.context["faults"]}

    @property
    def changes(self):
        """The file's lines after the one that names its parent."""
        lines = self.source.split("+++")[1].strip().splitlines()
        return lines[[line.partition(" ")[0] for line in lines].index("extends") + 1 :]

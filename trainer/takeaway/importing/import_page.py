"""The form that takes an export. It ends in a redirect, so Back and reload send nothing again."""

from threading import Lock

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from rulebook.engine.errors import InputError
from rulebook.library import merge_two_tables, table_and_cookie, visitors
from rulebook.library.database_busy_or_down import DATABASE_ERRORS
from rulebook.library.error_log import log
from rulebook.web import heavy_work_gate
from rulebook.web.error_replies_and_size_limits import problem
from rulebook.web.links_and_qr_codes import link
from rulebook.web.responses import page
from rulebook.web.url_parameter_fields import WholeNumber, cleaned

from .. import count_stored_data
from ..export_format_and_limits import LARGEST_EXPORT
from .damaged_files import read_export
from .save_in_batches import Additions, store

PATIENCE = 10  # seconds to wait for another import, which may be this one's double tap

# A worker imports one file at a time, which bounds its memory and leaves a turn at the gate for others.
_importing = Lock()


class _ImportForm(forms.Form):
    file = forms.FileField(
        label="The exported file",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose the file that you exported.", "empty": "That file is empty."},
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def import_page(request: HttpRequest) -> HttpResponse:
    form = _ImportForm(request.POST, request.FILES) if request.method == "POST" else _ImportForm()
    if form.is_valid():
        if not _importing.acquire(timeout=PATIENCE):
            raise heavy_work_gate.Busy
        try:
            return _imported(request, form)
        except InputError as error:
            form.add_error("file", str(error))
        finally:
            _importing.release()
    context = {"form": form, "megabytes": LARGEST_EXPORT // 1_000_000}
    if "done" in request.GET and not form.is_bound:
        added, kinds = forms.Form(request.GET), (*count_stored_data.NOUNS, "moved", "lacking")
        added.fields = {kind: WholeNumber("A count", 0, 0, 10**9) for kind in kinds}
        counts = cleaned(added)
        context |= {"done": True, "moved": counts.pop("moved"), "lacking": counts.pop("lacking")}
        context |= {
            "nights": counts["nights"],
            "added": count_stored_data.told(counts),
            "differences": merge_two_tables.differences(table_and_cookie.table_of(request)),
        }
    return page(request, "takeaway/import.html", context, status=400 if form.errors else 200)


def _imported(request: HttpRequest, form: _ImportForm) -> HttpResponse:
    if (file := form.cleaned_data["file"]).size > LARGEST_EXPORT:
        raise InputError(f"That file is over the limit of {LARGEST_EXPORT // 1_000_000} MB.")
    with heavy_work_gate.turn():
        new = Additions(read_export(file.read()), request)
    before = count_stored_data.counts_of(request)
    try:
        store(new, request)
    except DATABASE_ERRORS as error:
        log.error("The database failed during an import: %s", error)
        message = "The database stopped answering part of the way through. Import the file again to add the rest."
        again = reverse("import"), "Import it again"
        return visitors.remember(request, problem(request, 503, "Not all imported", message, again))
    added = {kind: count - before[kind] for kind, count in count_stored_data.counts_of(request).items()}
    added |= {"moved": new.games.moved, "lacking": new.left_out}
    address = link(reverse("import"), {"done": "yes"}, {kind: count for kind, count in added.items() if count > 0})
    return HttpResponseRedirect(address)

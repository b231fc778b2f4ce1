"""The form that takes a history, pasted or as a file."""

from typing import Any

import charset_normalizer
from django import forms

from rulebook.engine.histories.parsed_history import MAX_NAME
from rulebook.engine.histories.split_file_into_hands import MAX_BYTES, TOO_LARGE, looks_like_history

# Those in which the rooms and people's editors save a history.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


class HistoryForm(forms.Form):
    history = forms.CharField(
        label="Paste a history",
        required=False,
        strip=False,  # a blank first line still counts, when a message names a line
        widget=forms.Textarea({"rows": 7, "spellcheck": "false", "autocapitalize": "off", "wrap": "off"}),
    )
    file = forms.FileField(label="Or choose a file", required=False)
    you = forms.CharField(label="The player to follow", required=False)  # a `max_length` would cut a paste short

    def clean_you(self) -> str:
        if looks_like_history(name := self.cleaned_data["you"]):
            raise forms.ValidationError("That history is in the box for a name. Paste it into the large box instead.")
        if len(name) > MAX_NAME:
            raise forms.ValidationError(f"A player’s name can have up to {MAX_NAME} characters.")
        return str(name)

    def clean_file(self) -> str:
        if not (file := self.cleaned_data["file"]):
            return ""
        if file.size > MAX_BYTES:
            raise forms.ValidationError(TOO_LARGE)
        # Only the opening is weighed, since lines full of euro signs would pass for garbled UTF-8.
        text = charset_normalizer.from_bytes(
            file.read(), steps=1, chunk_size=32, cp_isolation=_ENCODINGS, threshold=1
        ).best()
        if text is None or "\0" in str(text):
            raise forms.ValidationError("That file is not text. Choose the room’s own .txt, or a .phh or .phhs file.")
        return str(text)

    def clean(self) -> dict[str, Any]:
        """A file comes before pasted text, which may be left over from an earlier try."""
        text = self.cleaned_data.get("file") or self.cleaned_data.get("history", "")
        if not text.strip() and not self.errors:
            raise forms.ValidationError("Paste a hand history, or choose a file.")
        if self.cleaned_data.get("file"):  # a browser forgets its file, so a refusal shows the text in the box
            self.data = {"history": text, "you": self.data.get("you", "")}
        return self.cleaned_data | {"text": text}

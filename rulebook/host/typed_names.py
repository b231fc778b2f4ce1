"""The fields in which a host types names, titles and rulings."""

import re
from typing import Any

from django import forms

from rulebook.engine.clean_and_limit_typed_text import one_line
from rulebook.engine.words import quoted
from rulebook.library.table_and_lineup_limits import MAX_NAME

_BETWEEN_NAMES = re.compile(r"[,;\n，、]| and | & ")
_SPACE_BETWEEN_NAMES = re.compile(r" (?!\w\.?(?: |$)|\d)")  # an initial or a number stays with its name
_LONGEST_LIST = 1000


class Line(forms.CharField):
    def __init__(self, what: str, longest: int, placeholder: str = "", if_blank: str = "") -> None:
        super().__init__(
            required=False,
            max_length=longest,
            error_messages={"max_length": f"{what} is too long: the limit is {longest:,} characters."},
            widget=forms.TextInput({"placeholder": placeholder, "autocomplete": "off"}),
        )
        self.if_blank = if_blank

    def to_python(self, value: Any) -> str:
        return one_line(str(value or "")) or self.if_blank


class PeopleField(Line):
    """Commas part the names. With none, spaces do, if that gives at least `fewest`: two words may be one name."""

    def __init__(self, fewest: int) -> None:
        super().__init__("That list of names", _LONGEST_LIST, "Ann, Bo, Cy…")
        self.widget.attrs["autocapitalize"] = "words"
        self.fewest = fewest

    def clean(self, value: Any) -> tuple[str, ...]:
        text = super().clean(str(value or "").replace("\n", ","))
        parts = _BETWEEN_NAMES.split(text)
        words = _SPACE_BETWEEN_NAMES.split(" ".join(parts))
        if not re.search("[,;，、]", text) and len(words) >= (self.fewest if len(parts) == 1 else 5):
            parts = words
        names = tuple(filter(None, map(one_line, parts)))
        for name in names:
            if len(name) > MAX_NAME:
                fault = f"The name {quoted(name)} is longer than the limit of {MAX_NAME} characters."
                raise forms.ValidationError(f"{fault} Put commas between names.")
        return names

"""One part of the form: an entry of the file, a step of a street, or the keys that stand alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from django import forms
from django.http import QueryDict
from pydantic import BaseModel

from rulebook.engine.loading.merging_inherited_keys import Front
from rulebook.engine.money import CHIPS, Money
from rulebook.engine.rules.mechanics.key_types import Sentence, Title
from rulebook.engine.rules.mechanics.key_types import key as described
from rulebook.engine.rules.mechanics.kinds import KINDS
from rulebook.engine.rules.mechanics.shares.rules_of_every_share import Share
from rulebook.engine.rules.mechanics.streets import Street
from rulebook.engine.rules.variant_spec import Settings

from .control_for_each_key import about, controls_of
from .control_types import Control, Price
from .section_titles_and_recipes import CALLED, FIRST, IN_WORDS, MOST_FIRST


class Words(BaseModel):
    """A rule in your own words."""

    text: Annotated[Sentence, described("The rule", "It is shown, but the judge and questions do not apply it.")]


class Instead(BaseModel):
    """Your own words in the place of a rule."""

    text: Annotated[
        Sentence | None,
        described("Our words", "Leave it blank to drop the rule. Whatever needs the rule will decline, and say why."),
    ] = None


class Called(BaseModel):
    call: Annotated[Title | None, described("What they call", "A word or two")] = None


_NOT_ASKED = frozenset({"name", "after", "steps", "chip"})
_WITHOUT_KINDS = {"street": Street, "ruling": Words, "instead": Instead, "settings": Settings, "about": Front}
MODELS: Mapping[str, Mapping[str, Any]] = {**KINDS, **{group: {"": model} for group, model in _WITHOUT_KINDS.items()}}


@dataclass(eq=False)
class Row:
    id: str
    group: str
    kind: str
    name: str
    data: QueryDict
    step_rows: list["Row"]
    money: Money = CHIPS

    @property
    def controls(self) -> Mapping[str, Control]:
        if self.group == "about":
            return controls_of(Front, frozenset(Front.model_fields) - {"name", "summary", "aliases", "family"})
        controls = controls_of(MODELS[self.group][self.kind], _NOT_ASKED, self.money)
        if self.step_rows:
            return {"title": controls["title"]}  # a street that lists its steps has no other keys
        return {**controls, **controls_of(Called)} if self.kind in CALLED else controls

    @property
    def mark(self) -> str:
        """The value of the hidden field that puts it in the form."""
        return f"{self.id}|{self.group}|{self.kind}|{self.name}"

    @property
    def section(self) -> str:
        return "ruling" if self.group in IN_WORDS else self.group

    def field(self, key: str) -> str:
        return f"{self.id}-{key}"

    def fill(self, values: Mapping[str, Any]) -> None:
        """From the keys as a file has them."""
        for key, control in self.controls.items():
            outer, _, inner = key.partition(".")
            value = (values.get(outer) or {}).get(inner) if inner else values.get(key)
            self.data.setlist(self.field(key), control.typed(control.default if value is None else value))
        vars(self).pop("form", None)

    @cached_property
    def form(self) -> forms.Form:
        form = forms.Form(self.data, prefix=self.id)
        form.fields = dict(self.controls)
        form.full_clean()
        return form

    @property
    def values(self) -> dict[str, Any]:
        """As a file has them, without those that are blank, usual or at fault."""
        values: dict[str, Any] = {}
        controls = self.controls
        for key, value in self.form.cleaned_data.items():
            if value is not None and value != controls[key].default:
                outer, _, inner = key.partition(".")
                values[outer] = values.get(outer, {}) | {inner: value} if inner else value
        return values

    @property
    def has_a_price(self) -> bool:
        given = self.values
        return any(given.get(key, each.default) for key, each in self.controls.items() if isinstance(each, Price))

    @property
    def title(self) -> str:
        if self.group == "street":
            return Street(name=self.name, title=self.values.get("title")).heading()
        return about(MODELS[self.group][self.kind])

    @property
    def first(self) -> list[forms.BoundField]:
        return [self.form[key] for key in self.controls if key in self._unfolded]

    @cached_property
    def folded(self) -> list[forms.BoundField]:
        """A whole deck is long, so it comes last."""
        keys = sorted(self.controls, key=lambda key: self.controls[key].look == "cards")
        return [self.form[key] for key in keys if key not in self._unfolded]

    @cached_property
    def _unfolded(self) -> set[str]:
        own = [key for key in self.controls if self.group != "share" or key.partition(".")[0] not in Share.model_fields]
        usual = FIRST.get(self.kind or self.group, own if self.group == "settings" else own[:MOST_FIRST])
        given = self.values
        needed = (key for key, each in self.controls.items() if each.required or key.partition(".")[0] in given)
        return {*usual, *needed, *(self.controls if self.step_rows else ())}

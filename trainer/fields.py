"""A JSON field for a value that every page reads, and every answer writes."""

import json
from typing import Any

from django.db import models
from pydantic_core import from_json, to_json


class _Encoder(json.JSONEncoder):
    def encode(self, value: Any) -> str:
        return to_json(value).decode()


class _Decoder(json.JSONDecoder):
    def decode(self, text: str, *_: Any) -> Any:
        return from_json(text)


class QuickJSONField(models.JSONField):
    """It stores what a JSONField does, so migrations take it for one."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, encoder=_Encoder, decoder=_Decoder)

    def deconstruct(self) -> Any:
        name, _, arguments, options = super().deconstruct()
        del options["encoder"], options["decoder"]
        return name, "django.db.models.JSONField", arguments, options

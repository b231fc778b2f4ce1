"""The one error that people are shown, and the faults of a variant's file."""

from typing import Self


class InputError(ValueError):
    """Something typed, linked or saved cannot be used. The message names the cause in plain words."""


class KeyFault(str):
    """A fault at a key of a variant's file. It prints as "share.low: …", and keeps the two apart for a form."""

    path: tuple[str, ...]
    text: str

    def __new__(cls, key: str, fault: str) -> Self:
        """A fault that has a key of its own lies within this one."""
        whole = super().__new__(cls, f"{key}: {fault}")
        inner, whole.text = (fault.path, fault.text) if isinstance(fault, KeyFault) else ((), fault)
        whole.path = (*key.split("."), *inner)
        return whole

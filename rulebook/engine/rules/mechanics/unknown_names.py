"""The faults of a mechanic that names a street or a marker which its variant lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rulebook.engine.errors import KeyFault
from rulebook.engine.words import did_you_mean, quoted

if TYPE_CHECKING:
    from ..variant import Variant


def unknown_street(variant: Variant, name: str) -> str:
    known = [street.name for street in variant.streets]
    return "" if name in known else f"there is no street named {quoted(name)}. {did_you_mean(name, known)}"


def unknown_marker(variant: Variant, name: str, laid_face_up_too: bool = False) -> list[str]:
    known = list(variant.markers)
    if laid_face_up_too:
        known += [listener.lays_marker for listener in variant.listeners if listener.lays_marker]
    if name in known:
        return []
    return [KeyFault("marker", f"no street turns one named {quoted(name)}. {did_you_mean(name, known)}")]

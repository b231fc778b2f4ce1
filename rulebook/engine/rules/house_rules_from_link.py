"""Reads house rules, stakes and fees from the fields of a URL or a form."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rulebook.engine.errors import InputError
from rulebook.engine.money import CHIPS, read_money
from rulebook.engine.table.house_rule_switches import CHIP, PRESETS, STAKES, SWITCHES, House
from rulebook.engine.table.stakes import Stakes
from rulebook.engine.words import listed, quoted

from .fees_and_caps import amounts_of
from .variant import Variant


def names_rules(fields: Iterable[str]) -> bool:
    """Whether the fields say anything about house rules."""
    return any(name in ("preset", STAKES, CHIP) or name in SWITCHES or "." in name for name in fields)


def read_house(fields: Mapping[str, str], variants: Mapping[str, Variant]) -> House:
    """Starts from the preset, and applies any switches, stakes and amounts. Other fields are ignored."""
    preset = fields.get("preset", "").strip().lower() or "standard"
    if preset not in PRESETS:
        raise InputError(f"The preset can be {listed(PRESETS, 'or')}, not {quoted(preset)}.")
    house, amounts = PRESETS[preset], []
    if fields.get(CHIP, "").strip():
        house = replace(house, money=read_money(fields[CHIP]))
    if fields.get(STAKES, "").strip():
        house = replace(house, stakes=Stakes.read(fields[STAKES], house.money))
    for name, text in fields.items():
        if name in SWITCHES and text.strip():
            house = house.switched(name, text.strip().lower())
        elif "." in name and (variant := variants.get(name.partition(".")[0])):
            usual = next((amount for amount in amounts_of(variant) if amount.name == name), None)
            if usual is None:
                raise InputError(f"{variant.name} has no amount named {quoted(name)}.")
            value = usual.kept_as(text, house.money)
            if value != usual.value or (usual.chips and (variant.chip or house.money != CHIPS)):
                amounts.append((name, value))
    return replace(house, amounts=tuple(sorted(amounts)))


def read_kept_house(fields: Mapping[str, str], variants: Mapping[str, Variant]) -> House:
    """For rules saved earlier. One that no longer holds, say for a variant since edited, is dropped alone."""

    def holds(name: str) -> bool:
        try:
            read_house({name: fields[name]}, variants)
        except InputError:
            return False
        return True

    return read_house({name: fields[name] for name in filter(holds, fields)}, variants)

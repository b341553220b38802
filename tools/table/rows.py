"""Mapping files as Python values, and their one-row-per-line text."""

import json
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Row = dict[str, Any]
MAPPINGS = Path(__file__).parents[2] / "mappings"
SECTIONS = ("headers", "members", "names")
_FIELD_ORDER = """
    hip c keep unsupported since until differs roc roc_differs helper host_helper header defines roc_defines only
    with points_to arity arguments wrap swap report help
"""
_POSITION = {name: index for index, name in enumerate(_FIELD_ORDER.split())}


@dataclass
class MappingFile:
    settings: dict[str, Any]
    headers: dict[str, Row] = field(default_factory=dict)
    members: dict[str, Row] = field(default_factory=dict)
    names: dict[str, Row] = field(default_factory=dict)


def read_mapping(path: Path) -> MappingFile:
    document = tomllib.loads(path.read_text())
    sections = {
        section: {
            key: {"hip": row} if isinstance(row, str) else row
            for key, row in document.pop(section, {}).items()
        }
        for section in SECTIONS
    }
    return MappingFile(document, **sections)


def render_mapping(mapping: MappingFile, comment: str) -> str:
    lines = [f"# {comment}", *(_pair(key, value) for key, value in mapping.settings.items())]
    for section in SECTIONS:
        if rows := getattr(mapping, section):
            lines += ["", f"[{section}]", *(_pair(key, _tidy(rows[key])) for key in sorted(rows))]
    return "\n".join(lines) + "\n"


def _tidy(row: Row) -> object:
    kept = {name: row[name] for name in sorted(row, key=_POSITION.__getitem__)}
    kept = {name: value for name, value in kept.items() if value is not False}
    return kept["hip"] if list(kept) == ["hip"] else kept


def _pair(key: str, value: object) -> str:
    spelled = key if re.fullmatch(r"\w+", key) else json.dumps(key)
    if isinstance(value, dict):
        return f"{spelled} = {{ {', '.join(_pair(*item) for item in value.items())} }}"
    return f"{spelled} = {json.dumps(value)}"

"""Defines the enums that ROCm lacks, so that only a call which takes one is an error."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from textwrap import fill

from .declared import Declarations
from .rows import Row


def _own(name: str) -> str:
    return f"HIPIFY_{name}" if name.isupper() else f"hipify_{name}"


@dataclass
class StandIns:
    helper: str
    rows: dict[str, Row] = field(default_factory=dict)
    definitions: list[str] = field(default_factory=list)

    def text(self) -> str:
        guard = f"HIPIFY_COMPAT_{self.helper.upper()}_H"
        opening = "/* Enums that ROCm lacks, with NVIDIA's numbers. Derived by tools/table. */"
        parts = [f"{opening}\n#ifndef {guard}\n#define {guard}", *self.definitions, "#endif\n"]
        return "\n\n".join(parts)


def stand_ins(library: str, wanted: re.Pattern[str], cuda: Declarations) -> StandIns:
    """For the enums whose names `wanted` matches, under all their typedefs."""
    made = StandIns(f"enums_{library}")
    enums: dict[str, dict[str, int | None]] = defaultdict(dict)
    for name, found in cuda.items():
        if found.enum and wanted.match(found.enum):
            enums[found.enum][name] = found.value
    for enum, values in sorted(enums.items()):
        meanings = {enum, f"enum {enum}"}
        others = [name for name, found in cuda.items() if found.expansion in meanings]
        items = ", ".join(f"{_own(name)}={value}" for name, value in values.items())
        body = fill(items, 116, initial_indent="  ", subsequent_indent="  ").replace("=", " = ")
        made.definitions.append(f"typedef enum {_own(enum)} {{\n{body}\n}} {_own(enum)};")
        made.rows |= {name: {"hip": _own(enum)} for name in [enum, *others]}
        made.rows |= {name: {"hip": _own(name)} for name in values}
    for row in made.rows.values():
        row["helper"] = made.helper
    return made

"""Turns a library's rows into sources that compile only if ROCm declares every target."""

import re
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .rows import MappingFile, Row

_RUNTIME = "hip/hip_runtime.h"
_CORE = ("runtime", "driver")
_ROCM_NAME = re.compile(r"\b(?:hip|HIP)\w+")


@dataclass
class Probe:
    includes: list[str] = field(default_factory=lambda: [f"#include <{_RUNTIME}>"])
    # Each target, with code that needs it.
    tests: dict[str, str] = field(default_factory=dict)

    def include(self, header: str, defines: Sequence[str] = ()) -> None:
        self.includes[:0] = [f"#define {macro} 1" for macro in defines]
        self.includes.append(f"#include <{header}>")

    def add_name(self, target: str, is_namespace: bool = False) -> None:
        use = f"using namespace ::{target};" if is_namespace else f"using ::{target};"
        self.tests[target] = f"#ifndef {target.split('::')[0]}\nnamespace @ {{ {use} }}\n#endif"

    def add_member(self, owner: str, member: str) -> None:
        self.tests[f"{owner}.{member}"] = f"void @({owner}& it) {{ (void)it.{member}; }}"

    def faults(self, compiler: Sequence[str]) -> list[str]:
        tests = [code.replace("@", f"probe_{n}") for n, code in enumerate(self.tests.values())]
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "probe.cpp")
            source.write_text("\n".join([*self.includes, *tests, ""]))
            command = [*compiler, "-std=c++17", "-fsyntax-only", "-w", str(source)]
            result = subprocess.run(command, capture_output=True, text=True, check=False)
        errors = re.findall(r"error: (.*)", result.stderr)
        return (errors or [result.stderr]) if result.returncode else []


def probe_of(file: MappingFile, column: str) -> Probe:
    """The targets in the `hip` or `roc` column, after the headers that this library maps to."""
    probe = Probe()
    for row in file.headers.values():
        if (header := row.get(column)) and not header.endswith("/") and "since" not in row:
            if column == "hip" and "header" in row:
                probe.include(row["header"])
            probe.include(header, row.get("defines" if column == "hip" else "roc_defines", []))
    for name, row in file.names.items():
        if row.get(column) not in (None, "", "int") and not (
            column == "hip" and _is_elsewhere(row)
        ):
            if "header" in row:
                probe.include(row["header"])
            is_namespace = any(key.startswith(f"{name}::") for key in file.names)
            probe.add_name(row[column], is_namespace or row.get("only") == "namespace")
            for target in _other_targets(row) if column == "hip" else []:
                probe.add_name(target)
    for key, row in file.members.items() if column == "hip" else []:
        owner, member = key.split(".")
        if "unsupported" not in row:
            probe.add_member(file.names[owner]["hip"], row.get("hip", member))
    return probe


def probe_of_newer(files: Sequence[MappingFile]) -> Probe:
    """The targets that HIP 7.1 declares, and 6.4 does not."""
    probe = Probe()
    for file in files:
        for row in file.names.values():
            if row.get("since") in ("7.0", "7.1") and file.settings["library"] in _CORE:
                probe.add_name(row["hip"])
    return probe


def _is_elsewhere(row: Row) -> bool:
    """The target is a later release's or a helper's."""
    return "since" in row or "helper" in row


def _other_targets(row: Row) -> Iterator[str]:
    yield from row.get("arity", {}).values()
    for targets in row.get("swap", {}).values():
        yield from targets.values()
    for text in (row.get("wrap", {}) | row.get("arguments", {})).values():
        yield from _ROCM_NAME.findall(text)

"""Reads what a ROCm release declares from the Cython files of AMD's Python bindings.

They hold the functions, types and enumerators of the host's API, but no device code, no values
and few macros.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from .declared import Declaration, Declarations

_RECORD = re.compile(r"\s*(?:cdef|ctypedef) (enum|struct|union)\s*(\w*):")
_FUNCTION = re.compile(r"cdef [^(]*?(\w+)\((.*?)\)(?: (?:no)?except.*| nogil)?$")
_FUNCTION_TYPE = re.compile(r"\s*ctypedef [^(]*\(\*(\w+)\)")
_NAMED = re.compile(r"\s*(cdef|ctypedef) (.*?)\s*(\w+)$")


def read_releases(parent: Path) -> dict[str, Declarations]:
    """By the names of the folders, the oldest release first."""
    folders = sorted(parent.iterdir(), key=lambda it: [*map(int, it.name.split("."))])
    return {folder.name: read_bindings(folder) for folder in folders}


def read_bindings(folder: Path) -> Declarations:
    """The files whose names begin with `c` declare the C API. The others wrap it."""
    found: Declarations = {}
    for path in sorted(folder.rglob("c*.pxd")):
        found.update(_declarations(path.read_text(), path.stem))
    if not found:
        raise SystemExit(f"{folder} holds no bindings")
    return found


def _declarations(text: str, header: str) -> Iterator[tuple[str, Declaration]]:
    record: tuple[str, str, Declaration, int] | None = None
    lines = re.sub(r"\b_Bool\b", "bool", text).splitlines()
    for line in filter(None, (line.split("#")[0].rstrip() for line in lines)):
        depth = len(line) - len(line.lstrip())
        if record and depth > record[3]:
            keyword, name, owner, _ = record
            member = re.findall(r"[A-Za-z_]\w*", line.split("=")[0])[-1]
            if keyword == "enum":
                yield member, Declaration("constant", header, enum=name)
            elif member != "pass":
                owner.fields.append(member)
            continue
        record = None
        if match := _RECORD.match(line):
            record = match[1], match[2], Declaration("type", header), depth
            yield match[2], record[2]
        elif match := _FUNCTION.match(line):
            parameters = [re.sub(r"\s*\w+$", "", it) for it in match[2].split(",") if it]
            yield match[1], Declaration("function", header, overloads=[parameters])
        elif match := _FUNCTION_TYPE.match(line):
            yield match[1], Declaration("type", header)
        elif match := _NAMED.match(line):
            is_type = match[1] == "ctypedef"
            meaning = match[2] if is_type else None
            yield match[3], Declaration("type" if is_type else "macro", header, expansion=meaning)

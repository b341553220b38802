#!/usr/bin/env python3
"""Compares the size, alignment and order of fields of each CUDA struct with its twin's.

It writes mappings/layouts.toml, which lists the structs whose fields stand in another order, and
prints the counts. Run it from the project's root, with hip-sdk and cuda-sdk installed.
"""

import re
import shutil
import subprocess
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

SDK = Path(__file__).resolve().parent.parent / "sdk"
LIBRARIES = ["runtime", "driver"]
VECTORS = [
    f"{element}{width}"
    for element in "char uchar short ushort int uint long ulong longlong ulonglong float double".split()
    for width in range(1, 5)
]
CLANG = [SDK / "hip-sdk", "clang++-21", "-x", "c++", "-std=c++17", "-fsyntax-only", "-w"]
DUMP = ["-ferror-limit=0", "-Xclang", "-fdump-record-layouts-complete", "-"]
HEADING = """\
# Written by tools/compare/layouts.py. These structs have a twin whose fields stand in another order.
# `fields` has CUDA's order, of which the first `fields_in_place` are where the twin has them.
# "{}" marks a field that takes several items unless it has braces of its own.
format = 1
library = "layouts"

[structs]
"""


@dataclass
class Layout:
    size: int
    alignment: int
    # A union with no name counts as its first member. "{}" marks an array or an aggregate.
    fields: list[str]


def own_fields(lines: list[str]) -> list[str]:
    """The fields one level below the probe's member, given the lines of its dump."""
    fields = []
    for index, line in enumerate(lines):
        if re.search(r"\| {5}\S", line):
            name = lines[index + line.rstrip().endswith(")")].split()[-1]
            has_parts = "".join(lines[index + 1 : index + 2]).partition("|")[2].startswith(" " * 7)
            is_aggregate = "[" in line or (has_parts and " dim3 " not in line)
            fields.append(name + "{}" * is_aggregate)
    return fields


def layouts(headers: list[str], names: list[str], flags: list[str]) -> dict[str, Layout]:
    """Names that are no types give errors, which leave the other probes alone."""
    source = "".join(f"#include <{header}>\n" for header in headers)
    source += "".join(f"struct probe_{name} {{ {name} value; }};\n" for name in names)
    dump = subprocess.run(
        [*CLANG, *flags, *DUMP], input=source, capture_output=True, text=True, check=False
    ).stdout
    pattern = r"\| struct probe_(\w+)\n(.*?)\[sizeof=(\d+),[^\]]*?\balign=(\d+)"
    found = {
        name: Layout(int(size), int(alignment), own_fields(body.splitlines()))
        for name, body, size, alignment in re.findall(pattern, dump, re.DOTALL)
    }
    return {name: layout for name, layout in found.items() if layout.fields}


def target_of(row: str | dict[str, object]) -> str:
    return row if isinstance(row, str) else str(row.get("hip", ""))


def fields_in_place(name: str, cuda: Layout, hip: Layout, members: dict[str, str]) -> int:
    """How many of CUDA's first fields have their twin at the same position."""
    for index, field in enumerate(cuda.fields):
        if hip.fields[index : index + 1] != [members.get(f"{name}.{field}") or field]:
            return index
    return len(cuda.fields)


def main() -> None:
    twins = {name: name for name in [*VECTORS, "dim3"]}
    members: dict[str, str] = {}
    for library in LIBRARIES:
        table = tomllib.loads(Path(f"mappings/{library}.toml").read_text())
        twins |= {name: target_of(row) for name, row in table["names"].items()}
        members |= {name: target_of(row) for name, row in table["members"].items()}
    twins = {name: twin for name, twin in twins.items() if twin.isidentifier()}

    root = subprocess.run([SDK / "cuda-sdk", "root"], capture_output=True, text=True, check=True)
    include = Path(root.stdout.strip(), "targets/x86_64-linux/include")
    # hip-sdk's compiler sees the temporary folder, and not the other SDK.
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(include, scratch, dirs_exist_ok=True)
        cuda = layouts(["cuda_runtime.h", "cuda.h"], list(twins), [f"-I{scratch}"])
    hip = layouts(
        ["hip/hip_runtime.h"], sorted(set(twins.values())), ["-D__HIP_PLATFORM_AMD__"]
    )
    pairs = {name: (own, hip[twins[name]]) for name, own in cuda.items() if twins[name] in hip}
    if not pairs:
        raise SystemExit("layouts: clang gave no layouts; are both SDKs installed?")

    rows = []
    for name, (own, twin) in sorted(pairs.items()):
        count = fields_in_place(name, own, twin, members)
        moved = [field for field in own.fields[count:] if not re.match("_|reserved|pad", field)]
        if moved and name not in VECTORS:
            fields = ", ".join(f'"{field}"' for field in own.fields)
            rows.append(f"{name} = {{ fields_in_place = {count}, fields = [{fields}] }}\n")
    Path("mappings/layouts.toml").write_text(HEADING + "".join(rows))

    print(f"{len(pairs)} structs have a twin; {len(rows)} of them have another order of fields")
    for title, differs in {
        "size": lambda own, twin: own.size != twin.size,
        "alignment": lambda own, twin: own.alignment != twin.alignment,
    }.items():
        names = [name for name, (own, twin) in pairs.items() if differs(own, twin)]
        print(f"{len(names)} have another {title}: {' '.join(names)}")


if __name__ == "__main__":
    main()

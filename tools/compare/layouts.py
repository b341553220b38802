"""Compares the size, alignment and order of fields of each CUDA struct with its twin's.

It writes mappings/layouts.toml, which lists the structs whose fields stand in another order, and
prints the counts. Run it from the project's root, with both SDKs installed:
python3 -m tools.compare.layouts
"""

import re
from dataclasses import dataclass
from pathlib import Path

from tools.compare import toolkits

VECTORS = [
    f"{element}{width}"
    for element in [
        "char",
        "uchar",
        "short",
        "ushort",
        "int",
        "uint",
        "long",
        "ulong",
        "longlong",
        "ulonglong",
        "float",
        "double",
    ]
    for width in range(1, 5)
]
DUMP = ["-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete"]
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


def probes(names: set[str]) -> str:
    return "".join(f"struct probe_{name} {{ {name} value; }};\n" for name in sorted(names))


def layouts(dump: str) -> dict[str, Layout]:
    pattern = r"\| struct probe_(\w+)\n(.*?)\[sizeof=(\d+),[^\]]*?\balign=(\d+)"
    found = {
        name: Layout(int(size), int(alignment), own_fields(body.splitlines()))
        for name, body, size, alignment in re.findall(pattern, dump, re.DOTALL)
    }
    return {name: layout for name, layout in found.items() if layout.fields}


def fields_in_place(name: str, cuda: Layout, hip: Layout, members: dict[str, str]) -> int:
    """How many of CUDA's first fields have their twin at the same position."""
    for index, field in enumerate(cuda.fields):
        if hip.fields[index : index + 1] != [members.get(f"{name}.{field}") or field]:
            return index
    return len(cuda.fields)


def main() -> None:
    twins = {name: name for name in [*VECTORS, "dim3"]} | toolkits.targets("names")
    twins = {name: twin for name, twin in twins.items() if (name + twin).isidentifier() and twin}
    members = toolkits.targets("members")
    cuda = layouts(toolkits.under_cuda(probes(set(twins)), DUMP))
    hip = layouts(toolkits.under_hip(probes(set(twins.values())), DUMP))
    pairs = {name: (own, hip[twins[name]]) for name, own in cuda.items() if twins[name] in hip}

    rows = []
    for name, (own, twin) in sorted(pairs.items()):
        count = fields_in_place(name, own, twin, members)
        moved = [field for field in own.fields[count:] if not re.match("_|reserved|pad", field)]
        if moved and name not in VECTORS and not name.endswith("Complex"):
            fields = ", ".join(f'"{field}"' for field in own.fields)
            rows.append(f"{name} = {{ fields_in_place = {count}, fields = [{fields}] }}\n")
    Path("mappings/layouts.toml").write_text(HEADING + "".join(rows))

    print(f"{len(pairs)} structs have a twin; {len(rows)} of them have another order of fields")
    for measure in ("size", "alignment"):
        names = [
            name for name, (own, twin) in pairs.items() if vars(own)[measure] != vars(twin)[measure]
        ]
        print(f"{len(names)} have another {measure}: {' '.join(names)}")


if __name__ == "__main__":
    main()

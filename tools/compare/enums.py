"""Compares the numbers of each CUDA enumeration with those of its enumerators' twins.

It writes mappings/enums.toml, which lists the enumerations that differ, and prints the counts.
Run it from the project's root, with both SDKs installed: python3 -m tools.compare.enums
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tools.compare import toolkits

DUMP = ["-fsyntax-only", "-fno-color-diagnostics", "-Xclang", "-ast-dump"]
HEADING = """\
# Written by tools/compare/enums.py.
format = 1
library = "enums"

[roles]
"""
ROLES = {
    "shifted_enum": "Some enumerators of these have a twin with another number.",
    "renumbered": "The enumerators whose twin has another number.",
    "moved_zero": "Of both, the ones that a truth test tells from their twins.",
}
# These only count the others.
SENTINEL = re.compile(r"(Max|_MAX|Count)$")
# The runtime's status is in nearly every function, and only two errors of textures differ.
TOO_COMMON = {"cudaError", "cudaError_t"}


@dataclass
class Enumeration:
    names: set[str] = field(default_factory=set)
    numbers: dict[str, int] = field(default_factory=dict)


def read(dump: str) -> list[Enumeration]:
    by_address: dict[str, Enumeration] = defaultdict(Enumeration)
    current, enumerator, typedef = Enumeration(), "", ""
    for line in dump.splitlines():
        if found := re.search(r"-EnumDecl (\w+) (?:prev (\w+) )?.*?(\b[A-Za-z_]\w+)?$", line):
            current = by_address[found[1]] = by_address[found[2] or found[1]]
            current.names.add(found[3] or "")
        elif found := re.search(r"-EnumConstantDecl .* (\w+) '", line):
            enumerator = found[1]
            current.numbers[enumerator] = [-1, *current.numbers.values()][-1] + 1
        elif enumerator and (found := re.search(r"-value: Int (-?\d+)", line)):
            current.numbers[enumerator], enumerator = int(found[1]), ""
        elif found := re.match(r"[| ]*[|`]-(\w+)Decl .*?(?: (\w+) '.*)?$", line):
            enumerator, typedef = "", found[2] if found[1] == "Typedef" else ""
        elif typedef and (found := re.search(r"-Enum (\w+) ", line)):
            by_address[found[1]].names.add(typedef)
        elif re.search(r"-(Pointer|FunctionProto)Type", line):
            typedef = ""
    return list({id(it): it for it in by_address.values() if it.numbers}.values())


def main() -> None:
    twins = toolkits.targets("names")
    hip = {name: n for it in read(toolkits.under_hip("", DUMP)) for name, n in it.numbers.items()}
    roles: dict[str, set[str]] = {role: set() for role in ROLES}
    counts = dict.fromkeys(["enumerations", "differ", "enumerators", "have another number"], 0)
    for enumeration in read(toolkits.under_cuda("", DUMP)):
        last = list(enumeration.numbers)[-1]
        pairs = {
            name: (number, hip[twins[name]])
            for name, number in enumeration.numbers.items()
            if twins.get(name) in hip and not (SENTINEL.search(name) and name == last)
        }
        moved = {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}
        for key, count in zip(
            counts, (bool(pairs), bool(moved), len(pairs), len(moved)), strict=True
        ):
            counts[key] += count
        names = {name for name in enumeration.names if twins.get(name)} - TOO_COMMON
        roles["shifted_enum"] |= names if moved else set()
        roles["moved_zero"] |= names if any(0 in pair for pair in moved.values()) else set()
        roles["renumbered"] |= set(moved)
        roles["moved_zero"] |= {name for name, pair in moved.items() if 0 in pair}

    lists = (f"# {about}\n{it} = [\n{toolkits.listed(roles[it])}]\n" for it, about in ROLES.items())
    Path("mappings/enums.toml").write_text(HEADING + "".join(lists))
    print("with twins:", ", ".join(f"{count} {key}" for key, count in counts.items()))


if __name__ == "__main__":
    main()

"""Derives mappings/peers/perl.toml and torch.toml: which name each peer turns into which."""

import argparse
import json
import os
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from . import pytorch

FOLDER = Path(__file__).parents[2] / "mappings/peers"
# A pattern with fewer names than this takes more room than their rows.
FEWEST_NAMES = 3

# A list, a key and its value; and for PyTorch the minor release.
Fact = tuple[str, str, str, int | None]


def perl_facts(script: Path) -> Iterator[Fact]:
    text = script.read_text()
    routines = {
        "simple": "perl",
        "roc": "perl-roc",
        "MIOpen": "perl-miopen",
        "experimental": "perl-experimental",
    }
    for routine, name in routines.items():
        body = text.split(f"sub {routine}Substitutions {{")[1].split("\n}")[0].replace("\\/", "/")
        for key, target, kind in re.findall(r'subst\("(.*?)", "(.*?)", "(.*?)"', body):
            yield name, key, target, None
            if kind in ("device_function", "device_type"):
                yield "perl-device", key, "", None
            elif kind in ("include", "include_cuda_main_header"):
                yield "perl-header", key, "", None

    variables = {
        "%experimental_funcs": "warn-experimental",
        "%removed_funcs": "warn-removed",
        "%deprecated_funcs": "warn-deprecated",
        "@HipOnlyUnsupportedFunctions": "warn-hip",
        "@RocOnlyUnsupportedFunctions": "warn-roc",
        "@MIOpenOnlyUnsupportedFunctions": "warn-miopen",
        "@HipDNNOnlyUnsupportedFunctions": "warn-hipdnn",
        "@UnsupportedDeviceFunctions": "warn-device-call",
        "@UnsupportedDeviceDataTypes": "warn-device-type",
        "@SupportedDeviceFunctions": "perl-counted-call",
        "@SupportedDeviceDataTypes": "perl-counted-type",
        "@whitelist": "perl-whitelist",
    }
    for variable, name in variables.items():
        body = text.split(f"{variable} = (\n")[1].split("\n);")[0]
        for key, version in re.findall(r'"(\w+)"(?: => "(.*?)")?', body):
            yield name, key, version, None


def torch_facts(wheel: Path) -> Iterator[Fact]:
    minor = pytorch.minor_release(wheel)
    hipify, tables = pytorch.load(wheel), pytorch.load(wheel, "cuda_to_hip_mappings")
    own = {*tables.PYTORCH_SPECIFIC_MAPPINGS, *tables.C10_MAPPINGS}
    caffe2 = {*tables.CAFFE2_SPECIFIC_MAPPINGS, *getattr(tables, "CAFFE2_PATH_MAPPINGS", ())}
    for key, target in hipify.PYTORCH_MAP.items():
        is_caffe2_path = key in caffe2 - own and "/" in target
        yield "torch-caffe2-path" if is_caffe2_path else "torch", key, target, minor
        if key in own:
            yield "torch-own", key, target, minor
    others = {
        "torch-special": getattr(hipify, "PYTORCH_SPECIAL_MAP", {}),
        "torch-caffe2": getattr(hipify, "CAFFE2_MAP", {}),
        "torch-math": getattr(hipify, "MATH_TRANSPILATIONS", {}),
    }
    for name, table in others.items():
        yield from ((name, key, target, minor) for key, target in table.items())


def pattern(key: str, value: str, is_rename: bool) -> str:
    if not is_rename:
        return f"* {value}"
    shared = len(os.path.commonprefix([key[::-1], value[::-1]]))
    return f"{key[: len(key) - shared]}* {value[: len(value) - shared]}*"


def group_text(lists: list[str], minors: list[int], pairs: list[tuple[str, str]]) -> Iterator[str]:
    yield f"\n[[rows]]\nlists = {json.dumps(lists)}"
    if minors:
        yield f"torch = {minors}"
    yield "[rows.names]"
    patterns = defaultdict(list)
    for key, value in sorted(pairs):
        is_rename = bool(value) and not value[0].isdigit()
        patterns[pattern(key, value, is_rename)].append((key, value))
    for text, rows in patterns.items():
        if len(rows) < FEWEST_NAMES or any(" " in key + value for key, value in rows):
            yield from (f"{json.dumps(key)} = {json.dumps(value)}" for key, value in rows)
        else:
            keys = ", ".join(json.dumps(key) for key, _ in rows)
            lines = textwrap.wrap(keys, 98, break_long_words=False, break_on_hyphens=False)
            yield "\n  ".join([f"{json.dumps(text)} = [", *lines]) + "\n]"


def write(path: Path, facts: list[Fact]) -> None:
    minors = defaultdict(set)
    for name, key, value, minor in facts:
        minors[name, key, value].add(minor)
    lists = defaultdict(list)
    for (name, key, value), found in minors.items():
        lists[key, value, tuple(sorted(filter(None, found)))].append(name)
    groups = defaultdict(list)
    for (key, value, releases), names in lists.items():
        groups[tuple(sorted(names)), releases].append((key, value))
    lines = ["# Written by tools/peers/derive.py. mends.toml has the format, and the corrections."]
    for (group, releases), pairs in sorted(groups.items()):
        lines += group_text(list(group), list(releases), pairs)
    path.write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hipify-perl", type=Path, metavar="SCRIPT")
    parser.add_argument("--torch", type=Path, nargs="+", help="an unpacked wheel of every release")
    args = parser.parse_args()
    if args.hipify_perl:
        write(FOLDER / "perl.toml", list(perl_facts(args.hipify_perl)))
    if args.torch:
        write(FOLDER / "torch.toml", [fact for wheel in args.torch for fact in torch_facts(wheel)])


if __name__ == "__main__":
    main()

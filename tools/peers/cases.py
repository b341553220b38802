"""Runs the cases of tests/peers/ with the real peers, and compares every name in their tables."""

import argparse
import json
import os
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from . import capped, derive, mends, pytorch

CASES = Path(__file__).parents[2] / "tests/peers"
# Enough for any case but the one on which PyTorch never ends.
SECONDS = 10

Case = dict[str, Any]
Command = Sequence[str | Path]


@dataclass
class Run:
    status: int
    # The streams and the files, by name. The project's path is taken out.
    texts: dict[str, str]


def run(command: Command, files: dict[str, str]) -> Run:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve()
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text.encode())
        done = capped.run(command, folder, SECONDS)
        paths = (path for path in folder.rglob("*") if path.is_file())
        found = {str(path.relative_to(folder)): path.read_bytes() for path in paths}
        found |= {"stdout": done.stdout, "stderr": done.stderr}
        texts = {name: text.decode().replace(str(folder), "") for name, text in found.items()}
        return Run(done.returncode, texts)


def run_perl(case: Case, script: Path) -> tuple[Run, Run]:
    commands: list[Command] = [["perl", script], [os.environ["HIPIFY_RS"], "perl"]]
    theirs, ours = (run([*command, *case["args"]], case["files"]) for command in commands)
    return theirs, ours


def run_torch(case: Case, wheel: Path) -> tuple[Run, Run]:
    config = {"project_directory": "."} | case.get("config", {})
    files = case["files"] | {"config.json": json.dumps(config)}
    call = {"output_directory": ".", "is_pytorch_extension": True, "show_detailed": True} | config
    theirs = run([sys.executable, pytorch.__file__, wheel, json.dumps(call)], files)
    flags = ["--config-json", "config.json", "--torch", f"2.{pytorch.minor_release(wheel)}"]
    ours = run([os.environ["HIPIFY_RS"], "torch", *flags], files)
    for each in theirs, ours:
        # PyTorch colours its stderr, and takes files in the order in which the folder lists them.
        del each.texts["stderr"]
        if "row" not in case:
            each.texts["stdout"] = "\n".join(sorted(each.texts["stdout"].splitlines()))
    return theirs, ours


def faults(case: Case, theirs: Run, ours: Run) -> Iterator[str]:
    if "row" in case:
        text = theirs.texts.get(case.get("look", "stdout"), "")
        if case["theirs"] not in text if "theirs" in case else case["ours"] in text:
            yield f"{case['row']}: the peer does not differ as the case says; it gives {text!r}"
        return
    if theirs.status != ours.status:
        yield f"status {theirs.status}, and ours {ours.status}"
    for name in sorted({*theirs.texts, *ours.texts}):
        if (old := theirs.texts.get(name)) != (new := ours.texts.get(name)):
            yield f"{name}: {old!r}, and ours {new!r}"


def table_faults(name: str, theirs: Run, ours: Run, allowed: set[str]) -> Iterator[str]:
    """The file has a key on each line. `allowed` holds our lines for the keys that are mended."""
    for row, lines in mends.explain(theirs.texts[name], ours.texts[name]):
        if row is None and lines.rpartition("\n+")[2].strip(" ;\n") not in allowed:
            yield lines


def check_perl(script: Path) -> Iterator[str]:
    for case in tomllib.loads((CASES / "perl.toml").read_text())["case"]:
        yield from faults(case, *run_perl(case, script))
    renames = ("perl", "perl-roc", "perl-miopen", "perl-experimental")
    keys = sorted({key for name, key, *_ in derive.perl_facts(script) if name in renames})
    files = {"a.h": "".join(f"#include <{key}>\n" if "." in key else f" {key};\n" for key in keys)}
    for flags in [], ["-roc", "-experimental"], ["-miopen"]:
        case = {"args": ["-quiet-warnings", *flags, "a.h"], "files": files}
        yield from table_faults("stdout", *run_perl(case, script), allowed=set())


def check_torch(wheel: Path) -> Iterator[str]:
    for case in tomllib.loads((CASES / "torch.toml").read_text())["case"]:
        if "args" not in case and case.get("torch", "2.16") == f"2.{pytorch.minor_release(wheel)}":
            yield from faults(case, *run_torch(case, wheel))
    facts = list(derive.torch_facts(wheel))
    keys = sorted({key for name, key, *_ in facts if name == "torch"})
    case = {"files": {"a.h": "".join(f" {key};\n" for key in keys)}}
    yield from table_faults("a_hip.h", *run_torch(case, wheel), allowed={"HIP_CHECK"})


def check_hipify_torch(checkout: Path) -> Iterator[str]:
    for case in tomllib.loads((CASES / "torch.toml").read_text())["case"]:
        if "args" in case:
            theirs = run(
                [sys.executable, "-B", checkout / "hipify_cli.py", *case["args"]], case["files"]
            )
            ours = run([os.environ["HIPIFY_RS"], "torch", *case["args"]], case["files"])
            yield from faults(case, theirs, ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    peer = parser.add_mutually_exclusive_group(required=True)
    peer.add_argument("--hipify-perl", type=Path, metavar="SCRIPT")
    peer.add_argument("--torch", type=Path, metavar="WHEEL", help="an unpacked wheel")
    peer.add_argument("--hipify-torch", type=Path, metavar="CHECKOUT")
    args = parser.parse_args()
    if args.torch:
        found = check_torch(args.torch.resolve())
    elif args.hipify_perl:
        found = check_perl(args.hipify_perl.resolve())
    else:
        found = check_hipify_torch(args.hipify_torch.resolve())
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()

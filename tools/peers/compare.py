"""Translates source trees with a real peer and with its stand-in, and fails on a difference that
docs/switching.md does not give. The trees themselves are left alone."""

import argparse
import contextlib
import io
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import hipify_rs
from hipify_rs import hipify_python

from . import capped, mends, pytorch

SUFFIXES = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp", ".inl")

# The row that allows a difference, or None; and what differs.
Difference = tuple[str | None, str]


def sources(tree: Path) -> list[Path]:
    files = (path for path in tree.rglob("*") if path.suffix in SUFFIXES and path.is_file())
    return sorted(path.relative_to(tree) for path in files)


def read(path: Path) -> str:
    return path.read_bytes().decode(errors="surrogateescape")


def compare_texts(name: Path, theirs: Path, ours: Path) -> Iterator[Difference]:
    for row, lines in mends.explain(read(theirs), read(ours)):
        yield row, f"{name}\n{lines}"


def compare_perl(script: Path, flags: list[str], theirs: Path, ours: Path) -> Iterator[Difference]:
    files = sources(ours)
    words: list[str | Path] = ["-inplace", "-quiet-warnings", *flags, *files]
    capped.run(["perl", script, *words], theirs).check_returncode()
    capped.run([os.environ["HIPIFY_RS"], "perl", *words], ours).check_returncode()
    for file in files:
        yield from compare_texts(file, theirs / file, ours / file)


def compare_torch(
    wheel: Path, include_folders: list[str], theirs: Path, ours: Path
) -> Iterator[Difference]:
    for file in sources(ours):
        # PyTorch would end at such a file, and leave the rest untried.
        text = read(ours / file)
        unreadable = any("\udc80" <= letter <= "\udcff" for letter in text)
        if unreadable or "operator<<<" in text:
            (theirs / file).unlink()
            (ours / file).unlink()
            yield "bytes" if unreadable else "operator", str(file)

    call = pytorch.extension_call(theirs, include_folders)
    capped.run(
        [sys.executable, pytorch.__file__, wheel, json.dumps(call)], theirs
    ).check_returncode()
    dump = json.loads(read(theirs / pytorch.DUMP).replace(str(theirs), str(ours)))
    their_results = {path: (it["hipified_path"], it["status"]) for path, it in dump.items()}
    hipify_python.HIPIFY_FINAL_RESULT.clear()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        results = hipify_rs.hipify(
            **pytorch.extension_call(ours, include_folders),
            torch_version=f"2.{pytorch.minor_release(wheel)}",
        )

    for path in sorted({*their_results, *results}):
        their_output, their_status = their_results.get(path, (None, None))
        result = results.get(path)
        output, status = (result.hipified_path, result.status) if result else (None, None)
        if (their_output, their_status) != (output, status):
            is_repeat = (their_status, status) == ("[skipped, already hipified]", "[ok]")
            row = "once" if is_repeat and their_output == output else None
            if their_output is None and path.endswith(".inl"):
                row = "followed-includes"
            yield row, f"{path}\n-{their_output} {their_status}\n+{output} {status}\n"
        if output and their_output == output:
            name = Path(output).relative_to(ours)
            yield from compare_texts(name, theirs / name, ours / name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    peer = parser.add_mutually_exclusive_group(required=True)
    peer.add_argument("--hipify-perl", type=Path, metavar="SCRIPT")
    peer.add_argument("--torch", type=Path, metavar="WHEEL", help="an unpacked wheel")
    parser.add_argument("--flag", action="append", default=[], help="one of hipify-perl's")
    parser.add_argument("-I", action="append", default=[], metavar="DIR", help="inside the tree")
    parser.add_argument("-v", action="store_true", help="show the intended differences too")
    args = parser.parse_args()

    files = sources(args.tree)
    if not files:
        parser.error(f"{args.tree} holds no sources")
    with tempfile.TemporaryDirectory() as scratch:
        theirs, ours = (Path(scratch).resolve() / name for name in ("theirs", "ours"))
        for file in files:
            (theirs / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(args.tree / file, theirs / file)
        shutil.copytree(theirs, ours)
        if args.torch:
            differences = list(compare_torch(args.torch.resolve(), args.I, theirs, ours))
        else:
            differences = list(compare_perl(args.hipify_perl.resolve(), args.flag, theirs, ours))

    for row, text in differences:
        if row is None or args.v:
            print(f"{row or 'UNEXPLAINED'}: {text}".encode(errors="replace").decode())
    counts = Counter(row or "UNEXPLAINED" for row, _ in differences)
    print(f"{len(files)} sources; differences: {dict(sorted(counts.items()))}")
    sys.exit("UNEXPLAINED" in counts)


if __name__ == "__main__":
    main()

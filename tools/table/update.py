"""Rewrites the library files of mappings/, and prints what to look over.

It derives them from the toolkits' headers, AMD's Python bindings, hipify-perl's pairs of names and
decisions/, whose keys libraries.py explains. Change the decisions, not the derived files. It needs
Python 3.11, libclang, and the `clang` package of the same release. `hip-sdk install-bindings`
fetches the folder for --bindings. hip-sdk fails if its HIP is another release than the table's.

Afterwards run tools.table.check as .ci/steps/30-table does, and read the diff with the remarks on
the rows that changed. "guessed" is a twin that hipify-perl does not name: does it mean the same?
"merged" enumerators share one HIP value: add a `report` if the meaning changes. "differs" and
"roc_differs" are prototypes that disagree: can `arguments`, `wrap`, `arity` or `swap` mend the call?
"""

import argparse
from pathlib import Path

from .declarations import use_libclang
from .derive import Derivation
from .libraries import read_libraries
from .peer import read_peer
from .rows import MAPPINGS, render_mapping
from .toolkits import Folders, read_toolkits


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.table.update", description=__doc__)
    parser.add_argument(
        "--cuda",
        type=Path,
        nargs="+",
        required=True,
        help="CUDA's include folder, then those of cuDNN and NCCL",
    )
    for flag, meaning in {
        "--next-cuda": "the next major CUDA's, with cuTENSOR, cuSPARSELt, cuFile and NVML",
        "--bindings": "a folder for each ROCm release, with the .pxd files of its Python bindings",
        "--rocm": "the include folder of the oldest ROCm that ports must build on",
        "--next-hip": "the include folder of the next major HIP",
        "--clang-include": "the folder of clang's own headers",
        "--libclang": "libclang's shared library, of the same release",
        "--hipify-perl": "AMD's script",
    }.items():
        parser.add_argument(flag, type=Path, required=True, help=meaning)
    args = parser.parse_args()

    use_libclang(args.libclang)
    toolkits = read_toolkits(
        Folders(
            args.cuda, args.next_cuda, args.rocm, args.next_hip, args.bindings, args.clang_include
        )
    )
    derivation = Derivation(read_libraries(), toolkits, read_peer(args.hipify_perl))
    for name, file in derivation.files.items():
        comment = f"Derived by tools/table; change tools/table/decisions/{name}.toml instead."
        (MAPPINGS / f"{name}.toml").write_text(render_mapping(file, comment))
    for made in derivation.stand_ins.values():
        if made.rows:
            (MAPPINGS / "compat" / f"{made.helper}.h").write_text(made.text())
    print(*derivation.remarks, sep="\n")


if __name__ == "__main__":
    main()

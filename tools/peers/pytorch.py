"""Runs PyTorch's hipify from an unpacked wheel, without importing torch."""

import argparse
import importlib
import json
import os
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

# As hipify_torch names it.
DUMP = "hipify_output_dict_dump.txt"


def minor_release(wheel: Path) -> int:
    found = re.search(r"__version__ = '2\.(\d+)", (wheel / "torch/version.py").read_text())
    if found is None:
        raise SystemExit(f"{wheel} holds no release of PyTorch 2")
    return int(found[1])


def load(wheel: Path, module: str = "hipify_python") -> ModuleType:
    package = ModuleType(f"pytorch_hipify_{minor_release(wheel)}")
    package.__path__ = [str(wheel / "torch/utils/hipify")]
    sys.modules.setdefault(package.__name__, package)
    return importlib.import_module(f"{package.__name__}.{module}")


def extension_call(project: Path, include_folders: list[str]) -> dict[str, Any]:
    """The arguments that `CUDAExtension` gives for all of a project's sources."""
    sources = [path for path in project.rglob("*") if path.suffix in (".cu", ".cpp")]
    return {
        "project_directory": str(project),
        "output_directory": str(project),
        "header_include_dirs": include_folders,
        "includes": [f"{project}/*"],
        "extra_files": sorted(map(str, sources)),
        "show_detailed": True,
        "is_pytorch_extension": True,
        "hipify_extra_files_only": True,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path)
    parser.add_argument("arguments", type=json.loads, help="those of hipify(), as JSON")
    args = parser.parse_args()
    folders = ("project_directory", "output_directory")
    arguments = args.arguments | {name: os.path.abspath(args.arguments[name]) for name in folders}
    results = sorted(load(args.wheel).hipify(**arguments).items())
    dump = {path: {"hipified_path": it.hipified_path, "status": it.status} for path, it in results}
    Path(DUMP).write_text(json.dumps(dump))


if __name__ == "__main__":
    main()

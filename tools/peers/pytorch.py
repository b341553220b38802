"""Loads PyTorch's hipify from an unpacked wheel, without importing torch."""

import importlib
import re
import sys
from pathlib import Path
from types import ModuleType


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

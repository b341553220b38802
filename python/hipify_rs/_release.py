"""Chooses the release of PyTorch to translate as."""

from __future__ import annotations

import importlib.util
import re
import sys
import warnings
from pathlib import Path

_OLDEST, _NEWEST = (2, 9), (2, 16)


def _version_text() -> str:
    """Importing torch takes seconds, so its version file is read."""
    if "torch" in sys.modules:
        return str(getattr(sys.modules["torch"], "__version__", ""))
    spec = importlib.util.find_spec("torch")
    if spec is None or spec.origin is None:
        return ""
    file = Path(spec.origin).with_name("version.py")
    text = file.read_text(encoding="utf-8") if file.exists() else ""
    found = re.search(r"^__version__ = (.*)", text, re.MULTILINE)
    return found[1] if found else ""


def installed_release() -> str:
    """The nearest release that hipify-rs knows, and the newest where there is no torch."""
    found = re.search(r"(\d+)\.(\d+)", _version_text())
    installed = (int(found[1]), int(found[2])) if found else _NEWEST
    major, minor = min(max(installed, _OLDEST), _NEWEST)
    if found and (major, minor) != installed:
        message = f"hipify-rs does not know PyTorch {found[0]}, and translates as {major}.{minor}"
        warnings.warn(message, stacklevel=3)
    return f"{major}.{minor}"

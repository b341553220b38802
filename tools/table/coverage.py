"""How many of hipify-perl's real names the table maps."""

import re
from collections.abc import Sequence
from pathlib import Path

from .peer import Peer
from .rows import MappingFile

_FOLDERS = ("hip*", "roc*", "rccl", "miopen")
_COMMENT = re.compile(r"/\*.*?\*/|//[^\n]*", re.DOTALL)


def real_names(peer: Peer, rocm: Path) -> set[str]:
    """The renamed names whose target appears in ROCm's headers, outside comments."""
    words: set[str] = set()
    for path in (path for folder in _FOLDERS for path in rocm.glob(f"{folder}/**/*")):
        if path.is_file():
            words.update(re.findall(r"\w+", _COMMENT.sub(" ", path.read_text(errors="replace"))))
    return {name for name, target in peer.hip.items() if name != target in words}


def mapped_names(files: Sequence[MappingFile]) -> set[str]:
    return {name for file in files for name, row in file.names.items() if "hip" in row}

"""What was decided about each library.

A file in decisions/ is a mapping file whose rows override the derived fields. It also has the keys
that `Library` lists. `claims` is a pattern for the start of the library's CUDA names. A family's
fields under `without_twin` hold only where no twin is found.
"""

import re
from dataclasses import dataclass
from pathlib import Path

from .rows import MappingFile, Row, read_mapping

# A name belongs to the first of these that claims it.
_LIBRARIES = """
    cublaslt cublas cusparselt cusparse cutensor cufile cusolver cufft curand cudnn nccl nvml nvtx nvrtc cub thrust
    cooperative-groups complex fp8 bf16 half runtime driver nvidia-only
"""
LIBRARIES = _LIBRARIES.split()


@dataclass
class Library:
    name: str
    by_hand: MappingFile
    claims: re.Pattern[str]
    # Claimed names that get no row: internals, and macros that the preprocessor rules handle.
    ignores: re.Pattern[str]
    # The enums that a helper defines, since ROCm lacks them.
    stand_ins: re.Pattern[str]
    # CUDA prefixes, and the prefixes under which to look for a twin.
    prefixes: dict[str, list[str]]
    roc_prefixes: dict[str, list[str]]
    # Fields for every name that a pattern matches.
    families: dict[str, Row]
    # Patterns for CUDA's headers, each with the path under which to look for a twin.
    header_twins: dict[str, str]


def read_libraries() -> list[Library]:
    return [_read(name) for name in LIBRARIES]


def _read(name: str) -> Library:
    by_hand = read_mapping(Path(__file__).parent / "decisions" / f"{name}.toml")
    take = by_hand.settings.pop
    return Library(
        name=name,
        by_hand=by_hand,
        claims=re.compile(take("claims", "(?!)"), re.VERBOSE),
        ignores=re.compile(take("ignores", "(?!)"), re.VERBOSE),
        stand_ins=re.compile(take("stand_ins", "(?!)")),
        prefixes=take("prefixes", {}),
        roc_prefixes=take("roc_prefixes", {}),
        families=take("families", {}),
        header_twins=take("header_twins", {}),
    )

"""Ports CUDA source trees to HIP. This package stands in for PyTorch's hipify."""

from ._binary import HipifyError
from .hipify_python import (
    CurrentState,
    GeneratedFileCleaner,
    HipifyResult,
    get_hip_file_path,
    hipify,
    patch_torch,
)

__all__ = [
    "CurrentState",
    "GeneratedFileCleaner",
    "HipifyError",
    "HipifyResult",
    "get_hip_file_path",
    "hipify",
    "patch_torch",
]

"""What builds use of `torch.utils.hipify.hipify_python`, under the same names."""

from __future__ import annotations

import builtins
import enum
import functools
import importlib
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, Protocol, Union

from ._binary import HipifyError, call
from ._release import installed_release

__all__ = [
    "HIPIFY_FINAL_RESULT",
    "CurrentState",
    "GeneratedFileCleaner",
    "HipifyResult",
    "get_hip_file_path",
    "hipify",
    "patch_torch",
]

_Path = Union[str, "os.PathLike[str]"]
_Paths = Union[_Path, Iterable[_Path]]


class CurrentState(enum.Enum):
    INITIALIZED = 1
    DONE = 2


class HipifyResult:
    """What became of a file. `hipified_path` is the file to build, or None if it was ignored."""

    def __init__(self, current_state: CurrentState, hipified_path: str | None, status: str = ""):
        self.current_state = current_state
        self.hipified_path = hipified_path
        self.status = status

    def __repr__(self) -> str:
        return f"HipifyResult({self.current_state}, {self.hipified_path!r}, {self.status!r})"

    def asdict(self) -> dict[str, str | None]:
        """The entry as hipify_torch dumps it."""
        return {"hipified_path": self.hipified_path, "status": self.status}


HIPIFY_FINAL_RESULT: dict[str, HipifyResult] = {}
"""The results of all calls so far, by each input's absolute path."""


class _Cleaner(Protocol):
    """Ours, or PyTorch's own."""

    files_to_clean: set[str]
    dirs_to_clean: list[str]


class GeneratedFileCleaner:
    """On leaving the `with` block, deletes the files and folders that were created through it."""

    def __init__(self, keep_intermediates: bool = False) -> None:
        self.keep_intermediates = keep_intermediates
        self.files_to_clean: set[str] = set()
        self.dirs_to_clean: list[str] = []

    def __enter__(self) -> GeneratedFileCleaner:  # noqa: PYI034 (Python 3.9 has no Self)
        return self

    def __exit__(self, *exception: object) -> None:
        if self.keep_intermediates:
            return
        for file in self.files_to_clean:
            Path(file).unlink(missing_ok=True)
        for folder in map(Path, reversed(self.dirs_to_clean)):
            if folder.is_dir() and not any(folder.iterdir()):
                folder.rmdir()

    def open(self, fn: _Path, *args: Any, **kwargs: Any) -> IO[Any]:
        is_new = not os.path.lexists(fn)
        file: IO[Any] = builtins.open(fn, *args, **kwargs)  # noqa: SIM115
        if is_new:
            self.files_to_clean.add(os.path.abspath(fn))
        return file

    def makedirs(self, dn: _Path, exist_ok: bool = False) -> None:
        folder = Path(os.path.abspath(dn))
        missing = [str(each) for each in (folder, *folder.parents) if not each.exists()]
        folder.mkdir(parents=True, exist_ok=exist_ok)
        self.dirs_to_clean += reversed(missing)


def get_hip_file_path(rel_filepath: _Path, is_pytorch_extension: bool = False) -> str:
    """The usual name of a file's output. Both are relative to the project."""
    if os.path.isabs(rel_filepath):
        # The type is the one that PyTorch raises.
        raise AssertionError(f"{rel_filepath} is not relative to the project")
    name: str = call(
        "get_hip_file_path",
        rel_filepath=os.fspath(rel_filepath).replace(os.sep, "/"),
        is_pytorch_extension=bool(is_pytorch_extension),
    )
    return name


def hipify(
    project_directory: _Path,
    show_detailed: bool = False,
    extensions: Iterable[str] = (".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"),
    header_extensions: Iterable[str] = (".cuh", ".h", ".hpp"),
    output_directory: _Path = "",
    header_include_dirs: _Paths = (),
    includes: _Paths = ("*",),
    extra_files: _Paths = (),
    out_of_place_only: bool = False,
    ignores: _Paths = (),
    show_progress: bool = True,
    hip_clang_launch: bool = False,
    is_pytorch_extension: bool = False,
    hipify_extra_files_only: bool = False,
    clean_ctx: _Cleaner | None = None,
    *,
    extra_extensions: Iterable[str] = (),
    custom_map_list: _Path = "",
    torch_version: str | None = None,
    full: bool = False,
) -> dict[str, HipifyResult]:
    """Translates a project as PyTorch's function of this name does.

    `extra_extensions` and `custom_map_list` are hipify_torch's. `torch_version` defaults to the
    installed torch's. `full` gives hipify-rs's own translation, under PyTorch's file names.

    Raises HipifyError, after the other files are done, if one could not be read or translated.
    """
    project = os.path.abspath(project_directory)
    if not os.path.isdir(project):
        print(f"The project folder {project} does not exist.")
        sys.exit(1)
    outcome = call(
        "hipify",
        project_directory=project,
        output_directory=output_directory or f"{project}_amd",
        extensions=[*_listed(extensions), *_listed(extra_extensions)],
        header_extensions=_listed(header_extensions),
        header_include_dirs=_listed(header_include_dirs),
        includes=_listed(includes),
        ignores=_listed(ignores),
        extra_files=_listed(extra_files),
        custom_map_list=custom_map_list or None,
        out_of_place_only=bool(out_of_place_only),
        hip_clang_launch=bool(hip_clang_launch),
        is_pytorch_extension=bool(is_pytorch_extension),
        hipify_extra_files_only=bool(hipify_extra_files_only),
        torch=torch_version or installed_release(),
        full=bool(full),
    )
    if clean_ctx is not None:
        clean_ctx.files_to_clean.update(outcome["created_files"])
        clean_ctx.dirs_to_clean.extend(outcome["created_folders"])
    progress = _record(outcome["files"], outcome["progress"])
    if show_progress:
        print(*progress, sep="", end="", flush=True)
    for warning in outcome["warnings"]:
        print(warning, file=sys.stderr)
    if outcome["errors"]:
        raise HipifyError("\n".join(outcome["errors"]))
    print("Successfully preprocessed all matching files.", file=sys.stderr)
    if show_detailed:
        print(outcome["totals"], end="")
    return HIPIFY_FINAL_RESULT


def patch_torch(*, full: bool = False) -> None:
    """Makes `CUDAExtension`, `load` and `load_inline` translate with hipify-rs."""
    module = importlib.import_module("torch.utils.hipify.hipify_python")
    vars(module)["hipify"] = functools.partial(hipify, full=full)


def _listed(items: _Paths) -> list[_Path]:
    return [items] if isinstance(items, (str, os.PathLike)) else list(items)


def _record(files: list[dict[str, Any]], progress: list[str]) -> list[str]:
    """Returns the lines to show. As in PyTorch, a header that was done before is no news."""
    lines = []
    for file, line in zip(files, progress):
        path, output, status = file["path"], file["hipified_path"], file["status"]
        earlier = HIPIFY_FINAL_RESULT.get(path)
        if file["is_reached"] and status != "[ok]" and earlier and earlier.hipified_path == output:
            continue
        HIPIFY_FINAL_RESULT[path] = HipifyResult(CurrentState.DONE, output, status)
        lines.append(line)
    return lines

"""A program that uses the whole Python interface of the release. HIPIFY_RS names the command."""

import sys
import tempfile
import types
from pathlib import Path

from hipify_rs import (
    CurrentState,
    GeneratedFileCleaner,
    HipifyError,
    HipifyResult,
    get_hip_file_path,
    hipify,
    hipify_python,
    patch_torch,
)

with tempfile.TemporaryDirectory() as scratch:
    project = Path(scratch).resolve()
    source = project / "a.cu"
    source.write_text("acmeStream s; cudaEvent_t e;\n")
    (project / "map.json").write_text('{"custom_map": {"acmeStream": "acmeHipStream"}}')

    # Builds pass these by position too, so their order is part of the interface.
    arguments = {
        "project_directory": project,
        "show_detailed": False,
        "extensions": (".cu",),
        "header_extensions": (".h",),
        "output_directory": project,
        "header_include_dirs": (),
        "includes": ("*",),
        "extra_files": [source],
        "out_of_place_only": False,
        "ignores": (),
        "show_progress": False,
        "hip_clang_launch": False,
        "is_pytorch_extension": True,
        "hipify_extra_files_only": True,
    }
    with GeneratedFileCleaner(keep_intermediates=False) as cleaner:
        results = hipify(
            *arguments.values(),
            cleaner,
            extra_extensions=(".inl",),
            custom_map_list=project / "map.json",
            torch_version="2.10",
            full=False,
        )
        result = results[str(source)]
        assert isinstance(result, HipifyResult) and results is hipify_python.HIPIFY_FINAL_RESULT
        assert (result.current_state, result.status) == (CurrentState.DONE, "[ok]")
        assert result.asdict() == {"hipified_path": str(project / "a.hip"), "status": "[ok]"}
        assert "acmeHipStream s; hipEvent_t e;" in Path(result.hipified_path).read_text()
        cleaner.makedirs(project / "made", exist_ok=True)
        cleaner.open(project / "made/file", "w").close()
        assert len(cleaner.files_to_clean) == 2 and len(cleaner.dirs_to_clean) == 1
    assert sorted(path.name for path in project.iterdir()) == ["a.cu", "map.json"]

    # A module of this name is all that `patch_torch` needs of PyTorch.
    theirs = types.ModuleType("torch.utils.hipify.hipify_python")
    sys.modules[theirs.__name__] = theirs
    patch_torch(full=True)
    assert theirs.hipify(**arguments, clean_ctx=None)[str(source)].status == "[ok]"

    try:
        hipify(project, custom_map_list=project / "missing.json")
    except HipifyError as error:
        assert isinstance(error, RuntimeError)
    else:
        sys.exit("a missing map raised nothing")

assert get_hip_file_path(rel_filepath="cuda/a.cu", is_pytorch_extension=True) == "hip/a.hip"
assert HipifyResult(current_state=CurrentState.INITIALIZED, hipified_path=None).status == ""
for name in "CurrentState", "GeneratedFileCleaner", "HipifyResult", "get_hip_file_path", "hipify":
    assert getattr(hipify_python, name) is globals()[name]

"""The Python module, as builds call it. HIPIFY_RS names the command."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import hipify_rs
from hipify_rs import hipify_python

KERNEL = '#include "h.h"\n__global__ void k(float x) { std::max(std::exp(x), x); }\n'


class Hipify(unittest.TestCase):
    def setUp(self):
        self.root = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.project = self.root / "my project [1]"
        self.write("my project [1]/a.cu", KERNEL)
        self.write("my project [1]/h.h", "cudaEvent_t e;\n")
        hipify_python.HIPIFY_FINAL_RESULT.clear()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def extension(self, *sources, **more):
        return hipify_rs.hipify(
            project_directory=self.project,
            output_directory=self.project,
            includes=os.path.join(self.project, "*"),
            extra_files=[self.project / source for source in sources],
            is_pytorch_extension=True,
            hipify_extra_files_only=True,
            **more,
        )

    def python(self, code, torch_version):
        """Runs code beside a torch that has only a version and a hipify that must not be called."""
        self.write("torch/__init__.py", "from .version import __version__\n")
        self.write("torch/version.py", f"__version__ = '{torch_version}'\n")
        self.write("torch/utils/hipify/hipify_python.py", "hipify = None\n")
        path = os.pathsep.join([str(self.root), str(Path(hipify_rs.__file__).parents[1])])
        return subprocess.run(
            [sys.executable, "-B", "-c", code],
            cwd=self.project,
            env=os.environ | {"PYTHONPATH": path},
            capture_output=True,
            text=True,
            check=True,
        )

    def test_results_and_progress(self):
        with contextlib.redirect_stdout(io.StringIO()) as stdout:
            results = self.extension("a.cu", show_detailed=True)
        result = results[f"{self.project}/a.cu"]
        self.assertEqual(result.hipified_path, f"{self.project}/a.hip")
        self.assertEqual(result.current_state, hipify_rs.CurrentState.DONE)
        self.assertEqual(
            stdout.getvalue().replace(f"{self.project}/", "").splitlines()[:3],
            [
                "h.h -> h_hip.h [ok]",
                "a.cu -> a.hip [ok]",
                "Total number of unsupported CUDA function calls: 0",
            ],
        )

    def test_results_accumulate_over_calls(self):
        self.write(self.project / "b.cpp", '#include "h.h"\n')
        self.extension("a.cu")
        results = self.extension("b.cpp")
        statuses = {Path(path).name: result.status for path, result in results.items()}
        self.assertEqual(statuses, {"a.cu": "[ok]", "h.h": "[ok]", "b.cpp": "[ok]"})
        again = self.extension("a.cu")[f"{self.project}/a.cu"]
        self.assertEqual(again.status, "[skipped, already hipified]")

    def test_the_cleaner_deletes_only_what_was_created(self):
        self.write(self.project / "cuda/deep/b.cu", "int b;\n")
        self.write(self.project / "t.h.in", "cudaEvent_t e;\n")
        self.extension("h.h")
        before = sorted(self.project.rglob("*"))
        with hipify_rs.GeneratedFileCleaner() as cleaner:
            self.extension("a.cu", "cuda/deep/b.cu", "t.h.in", clean_ctx=cleaner)
            self.assertTrue((self.project / "hip/deep/b.hip").exists())
            cleaner.makedirs(self.project / "x/y")
            cleaner.open(self.project / "x/y/z", "w").close()
        self.assertEqual(sorted(self.project.rglob("*")), before)

    def test_the_defaults_copy_the_project_and_add_a_folder(self):
        hipify_rs.hipify(f"{self.project}/")
        self.assertIn('#include "h.h"', Path(f"{self.project}_amd/hip/a.hip").read_text())

    def test_up_to_2_10_a_path_in_pytorch_itself_chooses_the_table(self):
        for name in "aten/a.cu", "aten/linalg.cu", "caffe2/b.cu", "caffe2/host.cpp":
            self.write(self.project / name, "CUBLAS_OP_N CUDAContext\n")
        results = hipify_rs.hipify(
            self.project, output_directory=self.project, torch_version="2.10"
        )
        self.assertNotIn(f"{self.project}/caffe2/host.cpp", results)
        for name, text in [
            ("aten/hip/a.hip", "HIPBLAS_OP_N CUDAContext"),
            ("aten/hip/linalg.hip", "HIPSOLVER_OP_N CUDAContext"),
            ("caffe2/hip/b.hip", "HIPBLAS_OP_N HIPContext"),
        ]:
            self.assertIn(text, (self.project / name).read_text())

    def test_a_missing_source_is_named_after_the_others_are_done(self):
        with self.assertRaisesRegex(hipify_rs.HipifyError, "absent.cu: cannot read it"):
            self.extension("absent.cu", "a.cu")
        self.assertTrue((self.project / "a.hip").exists())

    def test_an_output_that_cannot_be_written_leaves_the_source(self):
        (self.project / "a.hip").mkdir()
        result = self.extension("a.cu")[f"{self.project}/a.cu"]
        self.assertEqual(result.status, "[skipped, no permissions]")
        self.assertEqual(result.hipified_path, f"{self.project}/a.cu")

    def test_a_missing_project_exits(self):
        with self.assertRaises(SystemExit) as exit:
            hipify_rs.hipify(self.root / "absent")
        self.assertEqual(exit.exception.code, 1)

    def test_output_names(self):
        for path, is_extension, name in [
            ("x.cuh", True, "x_hip.cuh"),
            ("x_cuda.cpp", True, "x_hip.cpp"),
            ("cuda/b.cpp", True, "hip/b.cpp"),
            ("t.h.in", True, "t.h_hip.in"),
            ("d/a.cu", False, "d/hip/a.hip"),
            ("torch/a.cu", False, "torch/a.cu"),
        ]:
            self.assertEqual(hipify_rs.get_hip_file_path(path, is_extension), name)

    def test_one_line_patches_torch_and_its_release_is_followed(self):
        code = (
            "import hipify_rs; hipify_rs.patch_torch()\n"
            "from torch.utils.hipify import hipify_python\n"
            "hipify_python.hipify('.', output_directory='.', is_pytorch_extension=True)"
        )
        self.python(code, "2.14.1+rocm7.0")
        self.assertIn("{ ::max(::exp(x), x); }", (self.project / "a.hip").read_text())
        self.assertIn("translates as 2.16", self.python(code, "2.17.0a0").stderr)
        self.assertIn("{ std::max(std::exp(x), x); }", (self.project / "a.hip").read_text())

    def test_the_release_is_found_without_importing_torch(self):
        code = (
            "import sys, hipify_rs\n"
            "hipify_rs.hipify('.', output_directory='.', is_pytorch_extension=True)\n"
            "assert 'torch' not in sys.modules"
        )
        self.python(code, "2.15.0")
        self.assertIn("{ std::max(::exp(x), x); }", (self.project / "a.hip").read_text())

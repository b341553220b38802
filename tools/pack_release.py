"""Tries a wheel on this machine, then puts it and an archive of its binary in a folder.

Usage: pack_release.py TARGET WHEEL FOLDER
"""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent
IS_WINDOWS = os.name == "nt"


def install(wheel: Path, environment: Path) -> Path:
    """Returns the folder of the environment's commands."""
    venv.create(environment, with_pip=True)
    commands = environment / ("Scripts" if IS_WINDOWS else "bin")
    subprocess.run([commands / "python", "-m", "pip", "install", "--no-index", wheel], check=True)
    return commands


def check_ports(command: list[str | Path], source: Path, ported: Path) -> None:
    """The command takes a copy of the example as its last argument."""
    shutil.copytree(REPOSITORY / "examples" / "reduce", source)
    subprocess.run([*command, source], check=True)
    if not any(b"hipMalloc" in path.read_bytes() for path in ported.rglob("*") if path.is_file()):
        sys.exit(f"{command[0]} did not port the example")


def main(target: str, wheel: Path, folder: Path) -> None:
    # The Python package must find the wheel's own command.
    os.environ.pop("HIPIFY_RS", None)
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        commands = install(wheel, scratch / "environment")
        binary = commands / ("hipify-rs.exe" if IS_WINDOWS else "hipify-rs")
        check_ports([binary, "--write", "--deny=warning"], scratch / "a", scratch / "a")
        script = "import hipify_rs, sys; hipify_rs.hipify(sys.argv[1], show_progress=False)"
        check_ports([commands / "python", "-c", script], scratch / "b", scratch / "b_amd")

        name = f"hipify-rs-{wheel.name.split('-')[1]}-{target}"
        (scratch / name).mkdir()
        for path in [binary, REPOSITORY / "README.md", REPOSITORY / "LICENSE"]:
            shutil.copy(path, scratch / name)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(wheel, folder)
        shutil.make_archive(str(folder / name), "zip" if IS_WINDOWS else "gztar", scratch, name)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]).resolve())

"""Check that the lock installs without a compiler on each computer that a student may have.

Run `python -m tools.wheels`. It needs uv and the network, but none of those computers.
uv ignores a package's cap on the Python version, so also run `python run.py lab` on the newest.
"""

import os
import subprocess
import sys
from itertools import product

from run import LOCK, PYTHONS, missing_wheel

from . import ROOT

# Python's name for a platform, and uv's. The Linux wheels need glibc 2.28, of 2018.
PLATFORMS = {
    "win-amd64": "x86_64-pc-windows-msvc",
    "win-arm64": "aarch64-pc-windows-msvc",
    "linux-x86_64": "x86_64-manylinux_2_28",
    "linux-aarch64": "aarch64-manylinux_2_28",
    "macosx-x86_64": "x86_64-apple-darwin",
    "macosx-arm64": "aarch64-apple-darwin",
}
OLDEST_MACOS = {"MACOSX_DEPLOYMENT_TARGET": "12.0"}
EXTRAS = ("", "course")  # What `python run.py` and `python run.py lab` install.


def resolve(platform: str, python: str, extra: str) -> str:
    """Why the lock cannot be met from wheels alone, or "" if it can."""
    command = ["uv", "pip", "compile", "pyproject.toml", "--quiet", "--no-python-downloads"]
    command += ["--constraints", LOCK.name, "--only-binary", ":all:"]
    command += ["--python-platform", PLATFORMS[platform], "--python-version", python]
    command += ["--extra", extra] if extra else []
    done = subprocess.run(
        command, cwd=ROOT, env=os.environ | OLDEST_MACOS, capture_output=True, encoding="utf-8"
    )
    return (done.stderr or "uv failed.") if done.returncode else ""


def main() -> None:
    faults = 0
    for platform, python, extra in product(PLATFORMS, PYTHONS, EXTRAS):
        error, known = resolve(platform, python, extra), missing_wheel(platform, python, extra)
        if known and known in error:
            verdict = f"no wheel of {known}, as run.py says"
        elif known or error:
            verdict = "FAULT: " + (error or f"it installs, but run.py says that {known} does not")
            faults += 1
        else:
            verdict = "ok"
        print(f"{platform:14} {python} {extra or 'core':7}", verdict, flush=True)
    sys.exit(f"Faults: {faults}. Mend pyproject.toml or run.py." if faults else 0)


if __name__ == "__main__":
    main()

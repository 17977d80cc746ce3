import tomllib

import pytest
import yaml
from packaging.requirements import Requirement

import run
from tools import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def here(requirements):
    """Those that apply to this computer. tools/wheels.py checks the other platforms."""
    parsed = map(Requirement, requirements)
    return [each for each in parsed if not each.marker or each.marker.evaluate()]


def test_the_lock_pins_every_dependency():
    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    pins = here(line for line in lines if not line.startswith("#"))
    versions = {pin.name: str(pin.specifier).removeprefix("==") for pin in pins}
    for needed in here(sum(EXTRAS.values(), PROJECT["dependencies"])):
        if needed.name != PROJECT["name"]:
            assert versions[needed.name] in needed.specifier, needed


def test_the_conda_environment_has_what_the_course_needs():
    environment = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]
    listed = [line.replace("-base", "") for line in from_conda + from_pip["pip"]]
    # A line with a marker steers pip to a wheel, and conda has builds of its own.
    needed = {line for line in PROJECT["dependencies"] + EXTRAS["course"] if ";" not in line}
    assert needed <= set(listed)


@pytest.mark.parametrize(
    "python, command, package",
    [("3.15", "reproduce", "python-calamine"), ("3.12", "lab", "statsmodels")],
)
def test_run_py_stops_early_where_no_wheel_exists(monkeypatch, tmp_path, python, command, package):
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "call", lambda *step, **options: pytest.fail("It began to install."))
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: "win-arm64")
    monkeypatch.setattr(run.sysconfig, "get_python_version", lambda: python)
    with pytest.raises(SystemExit, match=f"needs {package}.*Install Python 3.14"):
        run.main([command])

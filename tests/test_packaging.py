"""What is installed, from a wheel or from the pins, is complete."""

import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]

TRY_OUT = """
import asyncio, importlib.metadata
import bot.db.store

async def migrate():
    await (await bot.db.store.Store.open("sqlite:///spit-and-spite.db")).close()

asyncio.run(migrate())
print(bot.db.store.__file__)
[command] = importlib.metadata.distribution("spit-and-spite").entry_points
raise SystemExit(command.load()(["backup", "copy.db"]))
"""


def test_the_wheel_is_complete_and_runs_from_another_folder(tmp_path, monkeypatch):
    backend = pytest.importorskip("hatchling.build", reason="building a wheel needs hatchling")
    monkeypatch.chdir(ROOT)
    installed = tmp_path / "installed"
    with zipfile.ZipFile(tmp_path / backend.build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(installed)
        packed = set(wheel.namelist())
    sources = {
        path.relative_to(ROOT).as_posix()
        for package in ("bot", "engine", "render")
        for path in (ROOT / package).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }
    assert any("/migrations/" in name for name in packed)
    assert sources - packed == set()

    env = os.environ | {"PYTHONPATH": str(installed), "DATABASE_URL": ""}
    result = subprocess.run(
        [sys.executable, "-c", TRY_OUT], cwd=tmp_path, env=env, capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    assert result.stdout.startswith(str(installed))
    assert (tmp_path / "copy.db").is_file()


def pins(name):
    text = (ROOT / name).read_text()
    assert "://" not in text
    lines = [line for line in text.splitlines() if line.strip() and not line.strip().startswith("#")]
    return {(pin.name, str(pin.specifier).removeprefix("==")) for pin in map(Requirement, lines)}


def test_the_pins_cover_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for lines in project["optional-dependencies"].values() for line in lines]
    runtime, everything = pins("requirements.txt"), pins("requirements-dev.txt")
    assert runtime <= everything
    for pinned, lines in (runtime, project["dependencies"]), (everything, extras):
        for wanted in map(Requirement, lines):
            versions = [version for name, version in pinned if name == canonicalize_name(wanted.name)]
            assert any(version in wanted.specifier for version in versions), f"make requirements: {wanted}"


@pytest.mark.parametrize(
    ("system", "machine", "has_wheel"),
    [
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("darwin", "arm64", True),
        ("darwin", "x86_64", True),
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("win32", "x86", False),
        ("linux", "armv7l", False),
        ("linux", "riscv64", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_isal_is_asked_for_only_where_it_has_a_wheel(system, machine, has_wheel):
    lines = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for name in ("requirements.txt", "requirements-dev.txt"):
        lines += (ROOT / name).read_text().splitlines()
    markers = [Requirement(line).marker for line in lines if line.startswith("isal")]
    platform = {"sys_platform": system, "platform_machine": machine}
    assert [marker.evaluate(platform) for marker in markers] == [has_wheel] * 3

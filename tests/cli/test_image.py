"""The Dockerfile's install steps and the Compose file, with no Docker and no network."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import volumes
from bot.cli.version import VERSION

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text()


def test_the_files_that_reach_the_image_install_its_commands(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    source.mkdir()
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, source)

    # The pinned dependencies and the build backend are those that this test runs with.
    pins, project = (shlex.split(line) for line in re.findall(r"^RUN (pip .+)", DOCKERFILE, re.MULTILINE))
    offline = ["--no-index", "--no-build-isolation", "--no-compile", "--disable-pip-version-check"]
    for step in [*pins, "--dry-run"], [*project, "--target", installed]:
        subprocess.run([sys.executable, "-m", *step, *offline], cwd=source, check=True)

    health_check, start = map(json.loads, re.findall(r"CMD (\[.+)", DOCKERFILE))
    env = {"PATH": str(installed / "bin"), "PYTHONPATH": str(installed), "HOME": os.devnull}
    for command, status, said in ([*start, "--version"], 0, VERSION), (health_check, 1, "never run"):
        result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
        assert (result.returncode, said in result.stdout + result.stderr) == (status, True)


def test_the_image_is_marked_as_one_that_needs_a_volume():
    assert f"touch {volumes.IMAGE_MARKER}" in DOCKERFILE
    assert not re.search("^VOLUME", DOCKERFILE, re.MULTILINE)


@pytest.mark.skipif(not shutil.which("docker-compose"), reason="no docker-compose on PATH")
def test_compose_accepts_its_file_with_the_example_settings(tmp_path):
    shutil.copy(ROOT / "compose.yaml", tmp_path)
    shutil.copy(ROOT / ".env.example", tmp_path / ".env")
    resolved = subprocess.check_output(["docker-compose", "config"], cwd=tmp_path, text=True)
    assert all(words in resolved for words in ("DISCORD_TOKEN", "/data", "name: spit-and-spite"))

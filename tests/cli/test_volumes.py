"""The refusal of a database that would be lost, with each host's variables and a made-up list of mounts."""

from pathlib import Path

import pytest

from bot.cli import volumes
from bot.cli.settings import SettingsError
from tests.command_line import one_line

MOUNTS = r"""overlay / overlay rw 0 0
/dev/a /app ext4 rw 0 0
/dev/a /var/scratch ext4 rw 0 0
tmpfs /run/memory tmpfs rw 0 0
/dev/b /data ext4 rw 0 0
/dev/b /app/storage ext4 rw 0 0
/dev/b /my\040disk ext4 rw 0 0
/dev/b /data/alone.db ext4 rw 0 0
"""
FIXES = {
    "DYNO": "Heroku Postgres.*dokku storage:mount",
    "RAILWAY_ENVIRONMENT_NAME": "Railway.*Attach a volume",
    "FLY_APP_NAME": "fly volumes create",
    "RENDER": "Render.*Add a disk",
    "image": "-v spit-and-spite:/data",
}


@pytest.fixture(autouse=True)
def machine(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("machine")
    (folder / "mounts").write_text(MOUNTS)
    monkeypatch.setattr(volumes, "MOUNTS", folder / "mounts")
    monkeypatch.setattr(volumes, "IMAGE_MARKER", folder / "image")
    monkeypatch.setattr(volumes, "_APP", Path("/app"))
    monkeypatch.setattr("tempfile.gettempdir", lambda: "/var/scratch")


@pytest.mark.parametrize("host", FIXES)
def test_a_host_needs_a_volume_or_postgresql(host, monkeypatch):
    volumes.IMAGE_MARKER.touch() if host == "image" else monkeypatch.setenv(host, "yes")
    for folder in "", "/app", "/app/data", "/var/scratch/a", "/run/memory", "/database", "/data/..":
        with pytest.raises(SettingsError, match=f"^DATABASE_URL.*{FIXES[host]}"):
            volumes.require_lasting_storage(f"sqlite:///{folder}/cards.db")
    for folder in "/data", "/data/deeper", "/app/storage", "/my disk":
        volumes.require_lasting_storage(f"sqlite:///{folder}/cards.db")
    volumes.require_lasting_storage("postgres://127.0.0.1/cards")


def test_an_unused_railway_volume_is_pointed_out(monkeypatch):
    monkeypatch.setenv("RAILWAY_VOLUME_MOUNT_PATH", "/app/storage")
    with pytest.raises(SettingsError, match="DATABASE_URL=sqlite:////app/storage/spit-and-spite"):
        volumes.require_lasting_storage("sqlite:////app/cards.db")


def test_a_plain_machine_refuses_only_a_file_mounted_without_its_folder():
    volumes.require_lasting_storage("sqlite:////app/cards.db")
    with pytest.raises(SettingsError, match="Mount the whole folder"):
        volumes.require_lasting_storage("sqlite:////data/alone.db")


async def test_the_bot_exits_with_2_and_doctor_fails(command, discord, monkeypatch, tmp_path):
    monkeypatch.setenv("DYNO", "worker.1")
    assert one_line(await command(), 2, "would wipe every game")
    assert (discord.requests, list(tmp_path.iterdir())) == ([], [])
    status, output = await command("doctor")
    assert (status, "FAIL  DATABASE_URL names" in output) == (1, True)


@pytest.mark.parametrize("value", ["sqlite:///cards.db # the volume", '"sqlite:///cards.db"\t#x', "# none"])
async def test_a_comment_that_the_host_passes_on_is_refused(command, monkeypatch, tmp_path, value):
    monkeypatch.setenv("DATABASE_URL", value)
    assert one_line(await command(), 2, "DATABASE_URL ends in a # comment")
    assert list(tmp_path.iterdir()) == []


async def test_games_in_a_file_named_after_the_comment_are_not_left_behind(command, monkeypatch, tmp_path):
    (tmp_path / "cards.db # the volume").touch()
    monkeypatch.setenv("DATABASE_URL", "sqlite:///cards.db # the volume")
    assert one_line(await command(), 2, f'restore "{tmp_path}/cards.db # the volume"')

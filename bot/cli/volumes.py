"""Refuses a SQLite file in a place that its host wipes, or that would lose the files beside it."""

import os
import re
import tempfile
from pathlib import Path

from bot.cli.settings import SettingsError
from bot.db import url

MOUNTS = Path("/proc/self/mounts")
IMAGE_MARKER = Path("/etc/spit-and-spite-image")
"""The Dockerfile makes this file."""

_APP = Path(__file__).resolve().parents[2]
_IN_MEMORY = ("tmpfs", "ramfs", "devtmpfs")
_USE_IT = "and set DATABASE_URL=sqlite:////data/spit-and-spite.db"
_DOKKU = f"mount a folder at /data with `dokku storage:mount`, {_USE_IT}"
_HOSTS = {
    "RAILWAY_ENVIRONMENT_NAME": ("Railway", f"Attach a volume to the service at /data, {_USE_IT}"),
    "FLY_APP_NAME": ("Fly", f"Run `fly volumes create`, mount it at /data in fly.toml, {_USE_IT}"),
    "RENDER": ("Render", f"Add a disk to the service at /data, {_USE_IT}"),
    "DYNO": ("Heroku or Dokku", f"On Heroku, add Heroku Postgres. On Dokku, {_DOKKU}"),
}
"""By the variable that each host sets: its name, and how to get storage that lasts."""


def require_lasting_storage(database_url: str) -> None:
    """Raises `SettingsError`. PostgreSQL always passes, as does any folder of a laptop or plain server."""
    file = url.sqlite_file(url.parse(database_url))
    if file is None or not MOUNTS.exists():
        return
    mounts = _mounts()
    if file in mounts:
        raise SettingsError(
            f"DATABASE_URL names {file}, which is mounted without its folder. The newest moves are kept in "
            "a file beside it, and would be lost. Mount the whole folder."
        )
    if (host := _host()) and not _on_volume(file, mounts):
        name, fix = host
        raise SettingsError(
            f"DATABASE_URL names {file}, which is on no volume, so {name} would wipe every game and rating. "
            f"{fix}"
        )


def _host() -> tuple[str, str] | None:
    if volume := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH"):
        return (
            "Railway",
            f"Use the volume: set DATABASE_URL={url.sqlite_url(Path(volume, 'spit-and-spite.db'))}",
        )
    for variable, host in _HOSTS.items():
        if os.environ.get(variable):
            return host
    if IMAGE_MARKER.exists():
        return "Docker", "Add `-v spit-and-spite:/data` to `docker run`, and keep the database in /data."
    return None


def _mounts() -> dict[Path, str]:
    """The type of file system at each mount point. `os.path.ismount` would miss some bind mounts."""
    lines = (line.split(" ") for line in os.fsdecode(MOUNTS.read_bytes()).splitlines())
    return {
        Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), point)): kind
        for _, point, kind, *_ in lines
    }


def _on_volume(file: Path, mounts: dict[Path, str]) -> bool:
    """Whether the file's mount is on a disk, and holds neither the app nor the temp folder, as `/` does."""
    point = next((folder for folder in file.parents if folder in mounts), Path("/"))
    wiped = _APP, Path(tempfile.gettempdir()).resolve()
    return not any(folder.is_relative_to(point) for folder in wiped) and mounts[point] not in _IN_MEMORY

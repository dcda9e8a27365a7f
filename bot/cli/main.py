"""The `spit-and-spite` command. Imports are late, so that help is quick and an early signal is caught."""

import argparse
import asyncio
import importlib.util
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli import logs
from bot.cli.console import Refused, say
from bot.cli.version import VERSION
from bot.core import heap

if TYPE_CHECKING:
    from bot.cli.settings import Settings

FAILED = 1
MISCONFIGURED = 2
"""A restart won't help, so a supervisor may give up on this exit status."""


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # SIGTERM acts as Ctrl+C, until `run` installs a handler that saves the games.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _dispatch(options)
    except KeyboardInterrupt:
        return 0 if options.command in ("run", "demo") else FAILED
    except Refused as error:
        return _fail(error)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="spit-and-spite",
        description="A Discord bot that hosts Spit, and Spite & Malice.",
        epilog="Settings such as DISCORD_TOKEN come from the environment, or .env in the current folder.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(dest="command", title="commands")
    run = commands.add_parser("run", help="run the bot (the default)")
    run.add_argument("--or-demo", action="store_true", help="start the demo if there is no token")
    demo = commands.add_parser("demo", help="play in the browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="on loopback (default: a free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    doctor = commands.add_parser("doctor", help="check the set-up, and print the invite link")
    doctor.add_argument(
        "--channel", type=_channel, metavar="ID", help="also post, edit and delete a table there (id or link)"
    )
    commands.add_parser("status", help="say whether the bot is up, and how much is played; exit 1 unless up")
    void = commands.add_parser("void", help="take back a finished game's result, even while the bot runs")
    void.add_argument("game", nargs="+", metavar="GAME", help="the id on the finished table")
    void.add_argument("-y", "--yes", action="store_true", help="don't ask for confirmation")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument(
        "file",
        type=Path,
        nargs="?",
        metavar="FILE",
        help="a new file, or a folder (default: beside the database)",
    )
    restore = commands.add_parser("restore", help="put a backup in place of the SQLite database")
    restore.add_argument("file", type=Path, metavar="FILE", help="the backup")
    restore.add_argument("-y", "--yes", action="store_true", help="don't ask for confirmation")
    copy = commands.add_parser("copy", help="copy everything to an empty database, such as PostgreSQL")
    copy.add_argument("url", metavar="URL", help="the empty database, written as DATABASE_URL is")
    parser.set_defaults(command="run", or_demo=False)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _channel(text: str) -> int:
    """A channel's id, from an id, a mention, or a link to the channel or to a message in it."""
    link = r"https?://[\w.]+/channels/(?:[0-9]+|@me)/"
    match = re.fullmatch(rf"(?:{link}|#)?([0-9]{{15,20}})(?:/[0-9]*)?", text.strip(" <>`\"'"))
    if not match:
        raise argparse.ArgumentTypeError("give the channel's id or link: right-click it, and Copy Link")
    return int(match[1])


def _dispatch(options: argparse.Namespace) -> int:
    if options.command == "demo":
        return _demo(options.port, open_browser=not options.no_browser)

    with heap.for_ever():
        from bot.cli import settings as config
        from bot.db.errors import StoreError

    try:
        settings = config.load()
        token = settings.discord_token
        if options.or_demo and token is None:
            say(f"{config.missing_token()}\nMeanwhile, here is the demo.")
            return _demo(None, open_browser=True)
        secrets = [secret.get_secret_value() for secret in (token, settings.heartbeat_url) if secret]
        logs.configure(settings.log_level, secrets)
        return _run(settings) if options.command == "run" else _run_tool(settings, options)
    except config.SettingsError as error:
        return _fail(error, MISCONFIGURED)
    except StoreError as error:
        return _fail(error)


def _run(settings: "Settings") -> int:
    settings.require_token()
    with heap.for_ever():
        from bot.chat.application import Unavailable
        from bot.cli.run import run

    try:
        run(settings)
    except Unavailable as error:
        return _fail(error)
    return 0


def _run_tool(settings: "Settings", options: argparse.Namespace) -> int:
    from bot.cli import status, storage_commands

    match options.command:
        case "doctor":
            from bot.cli.doctor import examine

            return 0 if asyncio.run(examine(settings, options.channel)) else FAILED
        case "status":
            return 0 if asyncio.run(status.report(settings)) else FAILED
        case "void":
            from bot.cli.void import void

            void(settings.database_url, " ".join(options.game), ask=not options.yes)
        case "backup":
            asyncio.run(storage_commands.backup(settings.database_url, options.file))
        case "restore":
            storage_commands.restore(settings.database_url, options.file, ask=not options.yes)
        case "copy":
            storage_commands.copy(settings.database_url, options.url)
    return 0


def _demo(port: int | None, *, open_browser: bool) -> int:
    if importlib.util.find_spec("simcord") is None:
        return _fail('The demo needs its extra: in the project\'s folder, run pip install ".[demo]"')
    from bot.cli.demo import run_demo

    logs.configure("WARNING")
    try:
        asyncio.run(run_demo(port, open_browser))
    except OSError as error:
        return _fail(f"The demo can't start: {error.strerror or error}.")
    return 0


def _fail(reason: object, status: int = FAILED) -> int:
    sys.stderr.write(f"{reason}\n")
    return status

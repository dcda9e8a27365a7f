"""The `spit-and-spite` command. Imports are late, so that help is quick and an early signal is caught."""

import argparse
import asyncio
import importlib.util
import re
import signal
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bot.cli import logs
from bot.cli.version import VERSION
from bot.core import heap

if TYPE_CHECKING:
    from bot.cli.settings import Settings

FAILED = 1
MISCONFIGURED = 2
"""A restart won't help, so a supervisor may give up on this exit status."""

_YES = ("y", "yes")


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    # Until a command has something to save, SIGTERM is just Ctrl+C.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return _dispatch(options)
    except KeyboardInterrupt:
        return 0 if options.command in ("run", "demo") else FAILED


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
    commands.add_parser("status", help="say whether the bot is up, and how much is played; exit 1 if down")
    void = commands.add_parser("void", help="take back a finished game's result, even while the bot runs")
    void.add_argument("game", nargs="+", metavar="GAME", help="the id on the finished table")
    void.add_argument("-y", "--yes", action="store_true", help="don't ask for confirmation")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that doesn't exist yet")
    parser.set_defaults(command="run", or_demo=False)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _channel(text: str) -> int:
    """From an id, a mention, or a link to the channel or to a message in it."""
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
        if options.command == "run" and options.or_demo and token is None:
            _say(f"{config.missing_token()}\nMeanwhile, here is the demo.")
            return _demo(None, open_browser=True)
        logs.configure(settings.log_level, token.get_secret_value() if token else None)
        handlers = {"run": _run, "doctor": _doctor, "status": _status, "void": _void, "backup": _backup}
        return handlers[options.command](settings, options)
    except config.SettingsError as error:
        return _fail(error, MISCONFIGURED)
    except StoreError as error:
        return _fail(error)


def _run(settings: "Settings", _: argparse.Namespace) -> int:
    settings.require_token()
    with heap.for_ever():
        from bot.chat.application import Unavailable
        from bot.cli.run import run

    try:
        run(settings)
    except Unavailable as error:
        return _fail(error)
    return 0


def _doctor(settings: "Settings", options: argparse.Namespace) -> int:
    from bot.cli.doctor import examine

    return 0 if asyncio.run(examine(settings, _say, options.channel)) else FAILED


def _status(settings: "Settings", _: argparse.Namespace) -> int:
    from bot.cli.status import report

    return 0 if asyncio.run(report(settings, time.time(), _say)) else FAILED


def _void(settings: "Settings", options: argparse.Namespace) -> int:
    from bot.cli.void import NotVoided, void

    def confirm() -> bool:
        try:
            return options.yes or input("Void this game? It can't be undone. [y/N] ").strip().lower() in _YES
        except EOFError:
            raise NotVoided("\nNo answer came, so nothing was changed. In a script, add --yes.") from None

    try:
        void(settings.database_url, " ".join(options.game), confirm, _say)
    except NotVoided as error:
        return _fail(error)
    return 0


def _backup(settings: "Settings", options: argparse.Namespace) -> int:
    from bot.db.backup import backup

    backup(settings.database_url, options.file)
    _say(f"Backed up to {options.file}.")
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


def _say(text: str) -> None:
    sys.stdout.write(f"{text}\n")
    sys.stdout.flush()


def _fail(reason: object, status: int = FAILED) -> int:
    sys.stderr.write(f"{reason}\n")
    return status

"""The `spit-and-spite` command. Imports are late, so that help is quick and an early signal is caught."""

import argparse
import asyncio
import importlib.util
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from bot import logs

if TYPE_CHECKING:
    from bot.config import Settings

FAILED = 1
MISCONFIGURED = 2
"""A restart won't help, so a supervisor may give up on this exit status."""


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
    commands = parser.add_subparsers(dest="command", title="commands")
    run = commands.add_parser("run", help="run the bot (the default)")
    run.add_argument("--or-demo", action="store_true", help="start the demo if there is no token")
    demo = commands.add_parser("demo", help="play in the browser, with no Discord account")
    demo.add_argument("--port", type=_port, help="on loopback (default: a free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    commands.add_parser("doctor", help="check the settings, database and token, and print the invite link")
    backup = commands.add_parser("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument("file", type=Path, metavar="FILE", help="a file that doesn't exist yet")
    parser.set_defaults(command="run", or_demo=False)
    return parser


def _port(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def _dispatch(options: argparse.Namespace) -> int:
    if options.command == "demo":
        return _demo(options.port, open_browser=not options.no_browser)

    from bot import config
    from bot.store import StoreError

    try:
        settings = config.load()
        token = settings.discord_token
        if options.command == "run" and options.or_demo and token is None:
            _say(f"{config.missing_token()}\nMeanwhile, here is the demo.")
            return _demo(None, open_browser=True)
        logs.configure(settings.log_level, token.get_secret_value() if token else None)
        if options.command == "backup":
            return _backup(settings, options.file)
        return _doctor(settings) if options.command == "doctor" else _run(settings)
    except config.SettingsError as error:
        return _fail(error, MISCONFIGURED)
    except StoreError as error:
        return _fail(error)


def _run(settings: "Settings") -> int:
    settings.require_token()
    from bot.account import Unavailable
    from bot.serve import run

    try:
        run(settings)
    except Unavailable as error:
        return _fail(error)
    return 0


def _doctor(settings: "Settings") -> int:
    from bot.doctor import examine

    return 0 if asyncio.run(examine(settings, _say)) else FAILED


def _backup(settings: "Settings", file: Path) -> int:
    from bot.store.backup import backup

    backup(settings.database_url, file)
    _say(f"Backed up to {file}.")
    return 0


def _demo(port: int | None, *, open_browser: bool) -> int:
    if importlib.util.find_spec("simcord") is None:
        return _fail('The demo needs its extra: in the project\'s folder, run pip install ".[demo]"')
    from bot.demo import run_demo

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


if __name__ == "__main__":
    sys.exit(main())

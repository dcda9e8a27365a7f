"""For `void`: shows a finished game, asks, and takes back its result."""

import asyncio
from collections.abc import Iterator
from datetime import UTC, datetime

from bot.app import STORAGE_CALLBACKS
from bot.cli.console import Refused, confirm, say
from bot.db.check import opened
from bot.games import GAMES
from bot.table.records import GameRecord, Stage
from bot.table.storage.voiding import find_games, id_in, void_game


def void(url: str, pasted: str, *, ask: bool) -> None:
    """Voids the game whose id is in the pasted text. Raises `Refused` or `StoreError`."""
    if not (id_start := id_in(pasted)):
        raise Refused("Give one game's id: the 8 letters and digits in the small print of its table.")
    record = asyncio.run(_find(url, id_start))
    say("\n".join(_description(record)))
    if record.stage is not Stage.OVER:
        raise Refused("This game isn't finished, so it can't be voided yet.")
    if ask and not record.voided:
        confirm("Void this game? It can't be undone.")
    if not asyncio.run(_void(url, record.id)):
        say("This game is already void.")
    elif any(record.changes):
        say("The game is void, and its rating changes are taken back.")
    else:
        say("The game is void. It had changed no rating.")


async def _find(url: str, id_start: str) -> GameRecord:
    async with opened(url, read_only=True) as database:
        found = await database.read(lambda connection: find_games(connection, id_start))
    if not found:
        raise Refused(f"No game has the id {id_start}. Check it, and that DATABASE_URL is the bot's.")
    if len(found) > 1:
        lines = [line for record in found for line in _description(record)]
        raise Refused("\n".join([*lines, f"Several games' ids begin with {id_start}. Give the whole id."]))
    return found[0]


async def _void(url: str, game_id: str) -> bool:
    async with opened(url, read_only=False) as database:
        return await database.transact(
            lambda connection: void_game(connection, game_id, STORAGE_CALLBACKS), alone=True, durable=True
        )


def _description(record: GameRecord) -> Iterator[str]:
    title = next((game.title for game in GAMES if game.name == record.game), record.game)
    when = datetime.fromtimestamp(record.ended_at or record.started_at, UTC)
    yield f"Game {record.id}: {title}, {'ended' if record.ended_at else 'begun'} {when:%Y-%m-%d %H:%M} UTC"
    for seat, (player, change) in enumerate(zip(record.players, record.changes, strict=False)):
        # A name must not be able to send commands to the operator's terminal.
        facts = ["".join(char for char in player.name if char.isprintable())]
        if player.user_id or player.level:
            facts[0] += f" ({player.user_id or player.level})"
        if record.outcome and record.outcome.counts:
            facts.append({seat: "won", None: "tied"}.get(record.outcome.winner, "lost"))
        if change:
            facts.append(f"rating {change.before} to {change.after}")
        yield f"  {', '.join(facts)}"

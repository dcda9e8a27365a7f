"""The fault run: SIGKILL at random moments, while scripted players play both games on the wire simulator.

After every kill, the position on every table and panel must be one that the stored moves lead to. Now and
then, and at the end, every game must show that it goes on. Finally the results and ratings must be what the
finished games add up to, and what the tables said. Tournaments run all the while, and each must have made
every match once, forfeited nobody, and crowned the one player who never lost. So do game nights, in which
nobody may have two games at once, and everyone's points must be those of their stored games.
"""

import asyncio
import random
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from bot.table.records import GameRecord, Stage
from tests.process import stored
from tests.process.endgames import endgame, put
from tests.process.scripted_night import ScriptedNight
from tests.process.scripted_tournament import ScriptedTournament
from tests.scripted.wire_players import PATIENCE, gather, is_over, play_spit, play_spite
from tests.wire import BotProcess, Channel, Discord, Message, User

STARTS: list[tuple[str, dict[str, Any], list[str]]] = [
    ("spit", {"level": "hard", "move_limit": 100}, []),
    ("spit", {"move_limit": 100}, ["Bob"]),
    ("spite computer", {"side_pile": 10}, []),
    ("spite challenge", {"side_pile": 10}, ["Bob"]),
    ("spite table", {"side_pile": 5, "partners": True}, ["Bob", "Cat"]),
    ("spite table", {"side_pile": 5, "seats": 6}, ["Bob", "Cat", "Dan"]),
]
"""A command, its options, and who is challenged or joins."""

PAUSE = 0.25
ENDGAMES_PER_KILL = 2
"""Games stored a few moves from their end, so that many kills fall close to a result."""

KILLS_PER_ROLL_CALL = 10
STUCK_AFTER = 45.0
LONGEST_TOURNAMENT = 180.0
"""Seconds after the last kill by which every tournament must have ended."""


@dataclass(slots=True)
class Report:
    kills: int = 0
    finished: int = 0
    tournaments: int = 0
    night_games: int = 0
    positions_checked: int = 0
    results_tapped_for: int = 0
    """Results that a kill kept off the table until a player tapped it."""
    lost: list[str] = field(default_factory=list)
    stuck: list[str] = field(default_factory=list)
    miscounted: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class FaultRun:
    """Each game has a channel of its own, by which it is known here."""

    def __init__(self, discord: Discord, bot: BotProcess) -> None:
        self.report = Report()
        self._discord, self._bot, self._guild = discord, bot, discord.guild()
        self._random = random.Random()
        self._records: dict[int, GameRecord] = {}
        self._in_play: set[Channel] = set()
        self._changed: set[Message] = set()
        self._tables: dict[int, Message] = {}
        self._tournaments: list[ScriptedTournament] = []
        self._nights: list[ScriptedNight] = []

    async def run(
        self,
        kills: int,
        tables: int,
        tournaments: int,
        nights: int,
        uptime: float,
        on_kill: Callable[[], object],
    ) -> Report:
        endgames = await self._store_endgames(kills * ENDGAMES_PER_KILL)
        await self._bot.start()
        async with asyncio.TaskGroup() as group:
            players = [group.create_task(self._host(*STARTS[n % len(STARTS)])) for n in range(tables)]
            players += [group.create_task(self._hold_night(n)) for n in range(nights)]
            cups = [group.create_task(self._hold_tournaments(n, kills)) for n in range(tournaments)]
            for kill in range(1, kills + 1):
                players += [group.create_task(endgames.pop()()) for _ in range(ENDGAMES_PER_KILL)]
                await self._kill_within(uptime)
                if kill % KILLS_PER_ROLL_CALL == 0 or kill == kills:
                    await self._roll_call()
                on_kill()
            for player in players:
                player.cancel()
            for cup in (await asyncio.wait(cups, timeout=LONGEST_TOURNAMENT))[1] if cups else ():
                cup.cancel()
        await self._bot.kill()
        await self._audit()
        return self.report

    # Playing

    def _channel(self) -> Channel:
        channel = self._guild.channel()
        channel.subscribe(self._changed.add)
        return channel

    async def _store_endgames(self, how_many: int) -> list[Callable[[], Coroutine[Any, Any, None]]]:
        records, plays = [], []
        for number in range(how_many):
            kind, channel = ("spit", "spite")[number % 2], self._channel()
            people = [self._discord.user("Ann"), self._discord.user("Bob")]
            left = self._random.randint(1, 6)
            records.append(endgame(kind, channel, people, moves_left=left, number=number))
            plays.append(partial(self._play, kind, channel, people, "table", {}))
        await put(self._bot, records)
        return plays

    async def _host(self, command: str, options: dict[str, Any], others: list[str]) -> None:
        """One person plays game after game, so that each of their ratings builds on the last."""
        host = self._discord.user("Ann")
        while True:
            guests = [self._discord.user(name) for name in others]
            chosen = options | {"opponent": guests[0]} if len(guests) == 1 else options
            await self._play(command.partition(" ")[0], self._channel(), [host, *guests], command, chosen)

    async def _hold_tournaments(self, number: int, kills: int) -> None:
        while self.report.kills < kills:
            kind, entrants = ("spit", "spite")[number % 2], self._random.randint(3, 8)
            self._tournaments.append(cup := ScriptedTournament(self._guild.channel(), kind, entrants))
            await cup.play()

    async def _hold_night(self, number: int) -> None:
        """It outlasts the run, so that it is still stored for the audit."""
        self._nights.append(night := ScriptedNight(self._guild.channel(), ("spit", "spite")[number % 2], 8))
        await night.plan(starts_in=30, minutes=90)
        await night.play(night.play_briefly)

    async def _play(
        self, kind: str, channel: Channel, people: list[User], command: str, options: dict[str, Any]
    ) -> None:
        self._in_play.add(channel)
        table = self._tables[channel.id] = await _posted(people[0], channel, command, options)
        await gather(people, table)
        while table.labels[0][0] == "Accept":
            await people[1].click(table, "Accept")
            with suppress(TimeoutError):
                await table.until(lambda table: table.labels[0][0] != "Accept", PATIENCE)
        async with asyncio.TaskGroup() as group:
            for seat, user in enumerate(people):
                play = partial(play_spit, seat=seat) if kind == "spit" else play_spite
                group.create_task(play(user, table, pause=PAUSE))
            await self._see_result(people[0], table)
        self._in_play.remove(channel)

    async def _see_result(self, user: User, table: Message) -> None:
        while not is_over(table):
            record = self._records.get(table.channel.id)
            try:
                await table.until(is_over, 2 * PATIENCE)
            except TimeoutError:
                if record and record.stage is Stage.OVER:
                    tap = next(b for b in table.buttons if b.custom_id.startswith("tap:") and not b.disabled)
                    self.report.results_tapped_for += (await user.click(table, tap)).answered

    # Killing and checking

    async def _kill_within(self, uptime: float) -> None:
        if self._random.random() < 0.9:
            await self._bot.ready()  # or else the kill may fall in the start
        await asyncio.sleep(self._random.uniform(0, uptime))
        await self._bot.kill()
        self.report.kills += 1
        await asyncio.sleep(0.1)  # for the requests it had already sent
        await self._check_shown()
        await self._bot.start(wait=False)

    async def _load(self) -> None:
        self._records = {record.place.channel_id: record for record in await stored.games(self._bot)}

    async def _check_shown(self) -> None:
        await self._load()
        boards = [message for message in self._changed if stored.in_words(message.frame)]
        self._changed.clear()
        for message in boards:
            self.report.positions_checked += 1
            if self._moves_on(message) is None:
                self.report.lost.append(f"{message!r} shows what isn't stored")

    def _moves_on(self, message: Message) -> int | None:
        record = self._records.get(message.channel.id)
        if record is None or record.stage is Stage.OPEN:
            return None
        # A panel that is tapped after the end turns into the public result.
        viewers = [record.seat_of(message.owner.id), None] if message.owner else [None]
        found = (stored.moves_shown([message.frame], record, viewer)[0] for viewer in viewers)
        return next((moves for moves in found if moves is not None), None)

    async def _roll_call(self) -> None:
        """Every game in play must end, or show two moves beyond those stored now."""
        await self._bot.ready()
        await self._load()
        due = {
            channel: 2 + (len(record.log.split()) if (record := self._records.get(channel.id)) else 0)
            for channel in self._in_play
        }
        deadline = time.monotonic() + STUCK_AFTER
        while due and time.monotonic() < deadline:
            await asyncio.sleep(0.5)
            await self._load()
            due = {
                channel: moves
                for channel, moves in due.items()
                if channel in self._in_play
                and not ((table := self._tables.get(channel.id)) and (self._moves_on(table) or 0) >= moves)
            }
        self.report.stuck += [f"no progress in {channel.messages}" for channel in due]

    async def _audit(self) -> None:
        report = self.report
        await self._check_shown()
        report.miscounted = await stored.miscounted(self._bot)
        for channel_id, table in self._tables.items():
            record = self._records[channel_id]
            report.finished += record.stage is Stage.OVER
            changes = [f"{change.before} → **{change.after}**" for change in record.changes if change]
            if is_over(table) and not (record.outcome and all(change in table.text for change in changes)):
                report.miscounted.append(f"{table!r} was stored as {record.changes}")
        for cup in self._tournaments:
            if cup.announcements:
                report.tournaments += 1
                report.miscounted += await cup.faults(self._bot)
            else:
                report.stuck.append(f"a tournament never ended: {cup.channel.messages}")
        for night in self._nights:
            report.night_games += (finished := len(night.with_button("review")))
            report.miscounted += await night.faults(self._bot)
            if not finished:
                report.stuck.append(f"a game night had no game: {night.channel.messages}")
        serious = [line for line in self._bot.log.splitlines() if " ERROR " in line or " CRITICAL " in line]
        report.errors = serious + self._discord.counts.malformed


async def _posted(user: User, channel: Channel, command: str, options: dict[str, Any]) -> Message:
    """The table. A command that a kill cut short may have made the game, and `/table` then shows it."""
    while True:
        for name, given in (command, options), ("table", {}):
            with suppress(TimeoutError):
                if (reply := await user.run(channel, name, **given).reply(PATIENCE)).rows:
                    return reply


async def fault_run(
    folder: Path,
    kills: int,
    tables: int,
    *,
    tournaments: int = 0,
    nights: int = 0,
    uptime: float = 4.0,
    database_url: str | None = None,
    on_kill: Callable[[], object] = lambda: None,
) -> Report:
    """`uptime` is the most seconds that the bot plays between two kills."""
    async with Discord(history=False) as discord:
        discord.faults.round_trip = discord.faults.jitter = 0.02
        bot = BotProcess(discord, folder, env={"DATABASE_URL": database_url} if database_url else {})
        try:
            return await FaultRun(discord, bot).run(kills, tables, tournaments, nights, uptime, on_kill)
        finally:
            await bot.kill()

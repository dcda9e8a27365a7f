"""The runners of this process's tournaments, and the events that wake them."""

import logging
from collections.abc import Collection
from functools import partial

from bot.core.app import App
from bot.features.club import require_not_own
from bot.features.tournaments.queries import StoredTournaments
from bot.features.tournaments.runner import TournamentRunner
from bot.features.tournaments.tournament import Tournament, read_origin
from bot.table.records import GameRecord

log = logging.getLogger(__name__)

WAKES_A_SECOND = 10
"""After an outage, when each tournament edits its messages."""


class TournamentRunners:
    def __init__(self, app: App) -> None:
        self.by_id: dict[str, TournamentRunner] = {}
        self._app = app

    def in_server(self, guild_id: int | None) -> list[TournamentRunner]:
        """Those whose tournament hasn't ended."""
        here = (each for each in self.by_id.values() if each.tournament.guild_id == guild_id)
        return [each for each in here if not each.tournament.ended]

    def run(self, tournament: Tournament) -> TournamentRunner:
        if tournament.id not in self.by_id:
            on_done = partial(self.by_id.pop, tournament.id, None)
            self.by_id[tournament.id] = TournamentRunner(self._app, tournament, on_done)
        return self.by_id[tournament.id]

    async def start(self) -> None:
        """Take up the stored tournaments, after their games. They wait for `resume`."""
        for tournament in await self._app.part(StoredTournaments).ours():
            if tournament.game in self._app.games:
                self.run(tournament)
            else:
                log.error("Tournament %s is of an unknown game, and is set aside", tournament.id)

    def resume(self, shards: Collection[int]) -> None:
        """These shards are back after an outage or a sleep."""
        for place, runner in enumerate([each for each in self.by_id.values() if each.shard in shards]):
            runner.restart_ready_time()
            self._app.clock.call_later(place / WAKES_A_SECOND, runner.wake)

    async def catch_up(self) -> None:
        """Notice what no event tells of: another process's change, or a table that can't be played."""
        if runners := dict(self.by_id):
            versions = await self._app.part(StoredTournaments).versions(runners.keys())
            for tournament_id, runner in runners.items():
                if versions.get(tournament_id) != runner.tournament.version or runner.needs_attention:
                    runner.wake()

    def game_finished(self, record: GameRecord) -> None:
        if (origin := read_origin(record.origin)) and origin[0] in self.by_id:
            self.by_id[origin[0]].wake()

    async def drop_barred(self, guild_id: int, _user_id: int) -> None:
        for runner in self.in_server(guild_id):
            await runner.drop_barred()

    def require_no_match_between(self, guild_id: int, moderator_id: int, user_id: int) -> None:
        """A bar ends the member's tournament games, so it must not be a moderator's way out of their own."""
        for runner in self.in_server(guild_id):
            if (match := runner.match_of(user_id)) and match.table:
                require_not_own(moderator_id, match.table.record)

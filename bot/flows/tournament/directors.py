"""The directors of this process's tournaments, and the events that wake them."""

import logging
from collections.abc import Collection
from functools import partial
from typing import TYPE_CHECKING

from bot.flows.tournament.director import Director
from bot.play.state import GameState
from bot.store.tournament_record import Tournament, read_origin

if TYPE_CHECKING:
    from bot.flows.host import Host

log = logging.getLogger(__name__)

WAKES_A_SECOND = 10
"""After an outage, when each tournament edits its messages."""


class Directors:
    def __init__(self, host: "Host") -> None:
        self.by_id: dict[str, Director] = {}
        self._host = host
        host.lobby.finish_listeners.append(self._game_finished)
        host.bar_listeners.append(self._barred)
        host.chores.append(self.catch_up)

    def in_server(self, guild_id: int | None) -> list[Director]:
        """Those whose tournament hasn't ended."""
        here = (each for each in self.by_id.values() if each.tournament.guild_id == guild_id)
        return [each for each in here if not each.tournament.ended]

    def direct(self, tournament: Tournament) -> Director:
        if tournament.id not in self.by_id:
            on_done = partial(self.by_id.pop, tournament.id, None)
            self.by_id[tournament.id] = Director(self._host, tournament, on_done)
        return self.by_id[tournament.id]

    async def start(self) -> None:
        """Take up the stored tournaments, after their games. They wait for `resume`."""
        for tournament in await self._host.store.tournaments.ours():
            if tournament.game in self._host.games:
                self.direct(tournament)
            else:
                log.error("Tournament %s is of an unknown game, and is set aside", tournament.id)

    def resume(self, shards: Collection[int]) -> None:
        """These shards are back after an outage or a sleep."""
        for place, director in enumerate([each for each in self.by_id.values() if each.shard in shards]):
            director.make_up_for_outage()
            self._host.clock.call_later(place / WAKES_A_SECOND, director.wake)

    async def catch_up(self) -> None:
        """Notice what no event tells of: another process's change, or a table that can't be played."""
        if directors := dict(self.by_id):
            versions = await self._host.store.tournaments.versions(directors.keys())
            for tournament_id, director in directors.items():
                if versions.get(tournament_id) != director.tournament.version or director.needs_attention:
                    director.wake()

    def _game_finished(self, state: GameState) -> None:
        if (origin := read_origin(state.record.origin)) and origin[0] in self.by_id:
            self.by_id[origin[0]].wake()

    async def _barred(self, guild_id: int, _user_id: int) -> None:
        for director in self.in_server(guild_id):
            await director.drop_barred()

"""Finds this process's unfinished tables by id, place or person, without scanning them all."""

from collections import defaultdict
from collections.abc import Iterable

from bot.table.records import Place
from bot.table.table import Table
from engine.text import msg


def server_or_dm(place: Place) -> int:
    """The id of the server, or for a DM of the channel. Only a private table ever moves to another."""
    return place.guild_id or place.channel_id


class Directory:
    def __init__(self) -> None:
        self.tables: dict[str, Table] = {}
        self._by_server_or_dm: dict[int, list[Table]] = defaultdict(list)
        self._by_person: dict[int, list[Table]] = defaultdict(list)
        self._listed_at: dict[str, int] = {}
        self._listed_under: dict[str, list[int]] = {}

    def at(self, place: Place) -> Iterable[Table]:
        """Every table in that server or DM, other than private ones."""
        return [
            table for table in self._by_server_or_dm.get(server_or_dm(place), ()) if not table.record.private
        ]

    def tables_of(self, user_id: int) -> list[Table]:
        """Every table that names this person, in any server, challenges to them included."""
        listed = self._by_person.get(user_id, ())
        return [table for table in listed if table.record.seat_of(user_id) is not None]

    def seated(self, user_id: int, place: Place) -> list[Table]:
        """The person's games and own challenges in that server or DM."""
        theirs = (table for table in self.tables_of(user_id) if table.seats(user_id))
        return [table for table in theirs if server_or_dm(table.record.place) == server_or_dm(place)]

    def racing(self, user_id: int) -> bool:
        """Whether the person is in the middle of a race, in any of this process's servers."""
        return any(
            table.in_play and table.game.pacing.needs_full_attention for table in self.tables_of(user_id)
        )

    def awaiting(self, user_id: int) -> list[Table]:
        """The person's games of turns in which it is their move."""
        return [
            table
            for table in self.tables_of(user_id)
            if table.in_play and table.game.pacing.waits_for_players
            if table.state.awaits(table.record.seat_of(user_id) or 0)
        ]

    def pause_solo_races(self, user_id: int) -> bool:
        """Stop the person's races against the computer, so that coming to another game costs nothing.

        Returns whether there were any.
        """
        races = [
            table
            for table in self.tables_of(user_id)
            if table.in_play and table.game.pacing.needs_full_attention and not table.between_people
        ]
        for race in races:
            race.pause(msg("⏸️ **Paused:** another game began."))
            race.redraw()
        return bool(races)

    def add(self, table: Table) -> None:
        """List a table; or list it under a player who has joined it since."""
        if table.id not in self.tables:
            self.tables[table.id], self._listed_under[table.id] = table, []
            self._listed_at[table.id] = server_or_dm(table.record.place)
            self._by_server_or_dm[self._listed_at[table.id]].append(table)
        for player in table.record.players:
            if player.user_id is not None and player.user_id not in self._listed_under[table.id]:
                self._listed_under[table.id].append(player.user_id)
                self._by_person[player.user_id].append(table)

    def remove(self, table: Table) -> None:
        if self.tables.get(table.id) is table:
            del self.tables[table.id]
            _unlist(self._by_server_or_dm, self._listed_at.pop(table.id), table)
            for user_id in self._listed_under.pop(table.id):
                _unlist(self._by_person, user_id, table)


def _unlist(index: dict[int, list[Table]], key: int, table: Table) -> None:
    index[key].remove(table)
    if not index[key]:
        del index[key]

"""Every unfinished game of this process: who may start one, and how to find it again."""

import logging
import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.play.board import plain
from bot.play.clock import Clock
from bot.play.game import Game, Level, Refusal
from bot.play.saver import Saver
from bot.play.table import Table
from bot.play.turn_clocks import Hold
from bot.store import Store
from bot.store.records import GameRecord, Place, Player, Preferences, Stage
from engine import rating

log = logging.getLogger(__name__)

GAMES_PER_SERVER = 5
CHALLENGE_TIME = 600
"""Seconds a challenge stays open, or a turn's length if that is longer."""

CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
"""Without 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V, which look alike."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """A person making a request, and from where."""

    user_id: int
    name: str
    place: Place
    shard: int

    @property
    def player(self) -> Player:
        return Player(self.name, self.user_id)


def _venue(place: Place) -> int:
    """The server, or for a DM the channel."""
    return place.guild_id or place.channel_id


class Lobby:
    def __init__(
        self, games: Mapping[str, Game], store: Store, clock: Clock, on_open: Callable[[Table], None]
    ) -> None:
        self.tables: dict[str, Table] = {}
        self.saver = Saver(store)
        self._games = games
        self._store = store
        self._clock = clock
        self._on_open = on_open
        self._by_venue: dict[int, dict[str, Table]] = {}

    # Finding

    def at(self, place: Place) -> Iterable[Table]:
        return self._by_venue.get(_venue(place), {}).values()

    def tables_of(self, user_id: int) -> list[Table]:
        """Every table that names this person, in any server, challenges to them included."""
        return [table for table in self.tables.values() if table.record.seat_of(user_id) is not None]

    def in_channel(self, user_id: int, place: Place) -> Table | None:
        """The person's game, or their own challenge, in that channel."""
        here = (table for table in self.at(place) if table.record.place.channel_id == place.channel_id)
        return next((table for table in here if table.seats(user_id)), None)

    def meant_by(self, visitor: Visitor) -> list[Table]:
        """The visitor's game in this channel, or else all of theirs in this server."""
        if table := self.in_channel(visitor.user_id, visitor.place):
            return [table]
        return [table for table in self.at(visitor.place) if table.seats(visitor.user_id)]

    def with_code(self, code: str, place: Place) -> Table:
        wanted = "".join(filter(str.isalnum, code)).upper()
        for table in self.at(place):
            if table.record.code == wanted:
                return table
        raise Refusal(
            f"No open seat here has the code {plain(code)}. It may have been taken, or have expired."
        )

    def _offer_by(self, user_id: int, place: Place) -> Table | None:
        table = self.in_channel(user_id, place)
        return table if table and table.record.stage is Stage.OPEN else None

    def require_room(
        self, user_id: int, place: Place, *, besides: Table | None = None, who: str = "You"
    ) -> None:
        theirs = [table for table in self.at(place) if table.seats(user_id) and table is not besides]
        has = "You already have" if who == "You" else f"{who} already has"
        if any(table.record.place.channel_id == place.channel_id for table in theirs):
            advice = "`/table` shows it and `/leave` ends it." if who == "You" else "Try another channel."
            raise Refusal(f"{has} a game in <#{place.channel_id}>. {advice}")
        if len(theirs) >= GAMES_PER_SERVER:
            raise Refusal(f"{has} {GAMES_PER_SERVER} games in this server, which is the most at one time.")

    # Starting

    async def play_computer(self, visitor: Visitor, game: Game, level: Level, size: int) -> Table:
        preferences = await self._store.people.preferences(visitor.user_id)
        pace = level.pace
        if level.adapt and (last := await self._store.games.latest(visitor.user_id, game.name, level.key)):
            pace = level.adapt(last)
        record = replace(
            self._new_record(visitor, game, size, game.computer_time_limit),
            stage=Stage.LIVE,
            players=(visitor.player, level.player),
            rated=level.rating is not None,
            computer_pace=pace,
        )
        table = await self._create(record, visitor, preferences)
        log.info("Game %s of %s began against %s", table.id, game.name, level.key)
        return table

    async def challenge(
        self, visitor: Visitor, game: Game, opponent: Player | None, size: int, time_limit: int
    ) -> Table:
        """A new challenge; or the opponent's, if they have just made the same one to the visitor."""
        preferences = await self._store.people.preferences(visitor.user_id)
        crossed = (Stage.OPEN, game.name, size, time_limit, [opponent and opponent.user_id, visitor.user_id])
        for offer in self.at(visitor.place):
            it = offer.record
            if (it.stage, it.game, it.size, it.time_limit, [each.user_id for each in it.players]) == crossed:
                return offer
        record = replace(
            self._new_record(visitor, game, size, time_limit),
            players=(visitor.player, opponent) if opponent else (visitor.player,),
            time_left=(time_limit, max(CHALLENGE_TIME, time_limit)),
            code=None if opponent else self._new_code(visitor.place),
        )
        return await self._create(record, visitor, preferences)

    def require_seat(self, table: Table, visitor: Visitor) -> None:
        """Raises `Refusal` unless the visitor can accept this challenge now."""
        record = table.record
        if record.stage is not Stage.OPEN or table.closed:
            mine = table.seats(visitor.user_id)
            raise Refusal("You're already in this game." if mine else "That seat is no longer open.")
        if record.seat_of(visitor.user_id) == 0:
            raise Refusal("This is your own challenge. It needs someone else to take the other seat.")
        if len(record.players) == 2 and record.seat_of(visitor.user_id) is None:
            raise Refusal(
                f"This challenge is for {table.names[1]}. `/help` shows how to start your own game."
            )
        self.require_room(
            visitor.user_id, record.place, besides=self._offer_by(visitor.user_id, record.place)
        )

    async def accept(self, table: Table, visitor: Visitor) -> None:
        """Seat the visitor, and withdraw any challenge of their own in that channel."""
        challenger = table.record.players[0].user_id
        assert challenger is not None
        preferences = await self._store.people.preferences(visitor.user_id)
        since = self._clock.now() - rating.PAIR_WINDOW.total_seconds()
        rated = await self._store.games.rated_between(challenger, visitor.user_id, table.game.name, since)
        # Nothing waits from here to `begin`, so two people who join at once get one seat.
        self.require_seat(table, visitor)
        rated |= {
            other.id
            for other in self.tables.values()
            if other.ledger.unsaved and other.game is table.game and other.record.rated
            if other.seats(challenger) and other.seats(visitor.user_id) and other.record.started_at >= since
        }
        if own_offer := self._offer_by(visitor.user_id, table.record.place):
            own_offer.cancel(0)
        table.preferences[1] = preferences
        table.offers_lesson = not all(each.lesson_offered for each in table.preferences)
        table.begin(visitor.player, rated=len(rated) < rating.RATED_PER_PAIR)
        await table.ledger.stored()
        log.info("Game %s of %s began between two people", table.id, table.game.name)

    def _new_record(self, visitor: Visitor, game: Game, size: int, time_limit: int) -> GameRecord:
        now = self._clock.now()
        return GameRecord(
            id=secrets.token_hex(8),
            game=game.name,
            stage=Stage.OPEN,
            seed=secrets.token_bytes(32),
            size=size,
            time_limit=time_limit,
            players=(visitor.player,),
            place=visitor.place,
            shard=visitor.shard,
            started_at=now,
            time_left=(time_limit, time_limit),
            clock_at=now,
        )

    def _new_code(self, place: Place) -> str:
        taken = {table.record.code for table in self.at(place)}
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(4))) in taken:
            pass
        return code

    async def _create(self, record: GameRecord, visitor: Visitor, preferences: Preferences) -> Table:
        self.require_room(visitor.user_id, visitor.place)
        table = self._add(record, {visitor.user_id: preferences})
        table.offers_lesson = not preferences.lesson_offered
        table.open(new=True)
        await table.ledger.stored()
        return table

    # Keeping

    async def restore(self, records: Sequence[GameRecord], *holds: Hold) -> list[Table]:
        """Seat stored games again, with their clocks held for these reasons."""
        people = {player.user_id for record in records for player in record.players if player.user_id}
        preferences = await self._store.people.many_preferences(people) if people else {}
        tables = []
        for record in records:
            if record.game not in self._games:
                log.error("Game %s is of an unknown kind, and is set aside", record.id)
                continue
            if outdated := self.tables.get(record.id):
                outdated.close()
            tables.append(self._add(record, preferences, *holds))
            tables[-1].open()
        return tables

    def _add(self, record: GameRecord, preferences: Mapping[int, Preferences], *holds: Hold) -> Table:
        table = Table(self._games[record.game], record, self._clock, self.saver.save, *holds)
        for seat, player in enumerate(record.players):
            if player.user_id and player.user_id in preferences:
                table.preferences[seat] = preferences[player.user_id]
        self.tables[table.id] = self._by_venue.setdefault(_venue(record.place), {})[table.id] = table
        table.watchers.append(lambda _: self._sweep(table))
        self._on_open(table)
        return table

    def _sweep(self, table: Table) -> None:
        if not table.closed or self.tables.get(table.id) is not table:
            return
        venue = _venue(table.record.place)
        del self.tables[table.id], self._by_venue[venue][table.id]
        if not self._by_venue[venue]:
            del self._by_venue[venue]
        if outcome := table.record.outcome:
            log.info(
                "Game %s of %s ended: %s, winner %s",
                table.id,
                table.game.name,
                outcome.ending,
                outcome.winner,
            )

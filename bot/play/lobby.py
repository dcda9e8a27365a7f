"""Opens tables, decides who may sit at one, and keeps this process's unfinished ones."""

import logging
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.play.board import plain
from bot.play.clock import Clock
from bot.play.directory import Directory
from bot.play.game import Game, Level, Refusal
from bot.play.saver import Saver
from bot.play.state import GameState
from bot.play.table import Table
from bot.play.terms import Terms
from bot.play.turn_clocks import Hold
from bot.store import Store
from bot.store.records import GameRecord, Place, Player, Preferences, Stage
from engine import rating
from engine.game import MoveError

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


class Lobby(Directory):
    def __init__(
        self, games: Mapping[str, Game], store: Store, clock: Clock, on_open: Callable[[Table], None]
    ) -> None:
        super().__init__()
        self.saver = Saver(store)
        self.finish_listeners: list[Callable[[GameState], None]] = [_log_result]
        """Each hears once of every game that ends here, after its result and ratings have been stored."""
        self.seat_listeners: list[Callable[[Table], None]] = [on_open]
        """Each hears of every table that opens here or is restored, before its first frame."""
        self._games = games
        self._store = store
        self._clock = clock

    # Finding

    def in_channel(self, user_id: int, place: Place) -> Table | None:
        """The person's game, or their own challenge, in that channel."""
        here = (
            each for each in self.seated(user_id, place) if each.record.place.channel_id == place.channel_id
        )
        return next(here, None)

    def meant_by(self, visitor: Visitor) -> list[Table]:
        """The visitor's game in this channel, or else all of theirs in this server."""
        if table := self.in_channel(visitor.user_id, visitor.place):
            return [table]
        return self.seated(visitor.user_id, visitor.place)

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

    # Admission

    def require_room(
        self, user_id: int, place: Place, *, besides: Table | None = None, who: str = "You"
    ) -> None:
        """The one admission check, for every way to start, join or move a game. Raises `Refusal`."""
        theirs = [table for table in self.seated(user_id, place) if table is not besides]
        has = "You already have" if who == "You" else f"{who} already has"
        if any(table.record.place.channel_id == place.channel_id for table in theirs):
            advice = "`/table` shows it and `/leave` ends it." if who == "You" else "Try another channel."
            raise Refusal(f"{has} a game in <#{place.channel_id}>. {advice}")
        if len(theirs) >= GAMES_PER_SERVER:
            raise Refusal(f"{has} {GAMES_PER_SERVER} games in this server, which is the most at one time.")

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

    # Opening

    async def open(self, terms: Terms, players: tuple[Player, Player], place: Place, shard: int) -> Table:
        """Begin and store a game between a person and an opponent. Raises `Refusal` or `StoreError`."""
        preferences = await self._preferences(players)
        record = replace(self._new_record(terms, players, place, shard), stage=Stage.LIVE)
        if players[1].level:
            level = terms.game.level(players[1].level)
            pace = await self._computer_pace(players[0], terms.game, level)
            record = replace(record, rated=terms.rated and level.rating is not None, computer_pace=pace)
        else:
            record = replace(record, rated=terms.rated and await self._under_cap(terms.game, players))
        table = await self._create(record, preferences)
        log.info("Game %s of %s began against %s", table.id, record.game, players[1].level or "a person")
        return table

    async def offer(self, terms: Terms, visitor: Visitor, opponent: Player | None) -> Table:
        """A new challenge or open seat; or the opponent's challenge, if it is the same one the other way."""
        preferences = await self._preferences([visitor.player])
        players = (visitor.player, opponent) if opponent else (visitor.player,)
        record = replace(
            self._new_record(terms, players, visitor.place, visitor.shard),
            time_left=(terms.time_limit, max(CHALLENGE_TIME, terms.time_limit)),
            code=None if opponent else self._new_code(visitor.place),
        )
        crossed = (table for table in self.at(visitor.place) if _answers(record, table.record))
        return next(crossed, None) or await self._create(record, preferences)

    async def play_computer(self, visitor: Visitor, game: Game, level: Level, size: int) -> Table:
        terms = Terms(game, size, game.computer_time_limit)
        return await self.open(terms, (visitor.player, level.player), visitor.place, visitor.shard)

    async def challenge(
        self, visitor: Visitor, game: Game, opponent: Player | None, size: int, time_limit: int
    ) -> Table:
        return await self.offer(Terms(game, size, time_limit), visitor, opponent)

    async def accept(self, table: Table, visitor: Visitor) -> None:
        """Seat the visitor, and withdraw any challenge of their own in that channel."""
        preferences = await self._store.people.preferences(visitor.user_id)
        players = (table.record.players[0], visitor.player)
        rated = table.record.rated and await self._under_cap(table.game, players)
        # Nothing waits from here to `begin`, so two people who join at once get one seat.
        self.require_seat(table, visitor)
        if own_offer := self._offer_by(visitor.user_id, table.record.place):
            own_offer.cancel(0)
        table.set_preferences(1, preferences)
        table.offers_lesson = not all(each.lesson_offered for each in table.preferences)
        table.begin(visitor.player, rated=rated)
        self.add(table)
        await table.ledger.stored()
        log.info("Game %s of %s began between two people", table.id, table.game.name)

    async def _preferences(self, players: Sequence[Player]) -> dict[int, Preferences]:
        people = {player.user_id for player in players if player.user_id}
        return await self._store.people.many_preferences(people) if people else {}

    async def _computer_pace(self, person: Player, game: Game, level: Level) -> float:
        assert person.user_id
        if level.adapt and (last := await self._store.games.latest(person.user_id, game.name, level.key)):
            with suppress(MoveError):  # a damaged game must not bar the level for good
                return level.adapt(last)
        return level.pace

    async def _under_cap(self, game: Game, players: Sequence[Player]) -> bool:
        """Whether two people may have another rated game. Begin it without waiting for anything else."""
        first, second = (player.user_id or 0 for player in players)
        since = self._clock.now() - rating.PAIR_WINDOW.total_seconds()
        rated = await self._store.games.rated_between(first, second, game.name, since)
        rated |= {
            table.id
            for table in self.tables_of(first)
            if table.game is game and table.rated and table.record.started_at >= since
            if table.seats(first) and table.seats(second)
        }
        return len(rated) < rating.RATED_PER_PAIR

    def _new_record(self, terms: Terms, players: tuple[Player, ...], place: Place, shard: int) -> GameRecord:
        now = self._clock.now()
        return GameRecord(
            id=secrets.token_hex(8),
            game=terms.game.name,
            stage=Stage.OPEN,
            seed=terms.seed or secrets.token_bytes(32),
            size=terms.size,
            time_limit=terms.time_limit,
            players=players,
            place=place,
            shard=shard,
            started_at=now,
            time_left=(terms.time_limit, terms.time_limit),
            clock_at=now,
            rated=terms.rated,
            origin=terms.origin,
        )

    def _new_code(self, place: Place) -> str:
        taken = {table.record.code for table in self.at(place)}
        while (code := "".join(secrets.choice(CODE_LETTERS) for _ in range(4))) in taken:
            pass
        return code

    async def _create(self, record: GameRecord, preferences: Mapping[int, Preferences]) -> Table:
        seated = record.players if record.stage is Stage.LIVE else record.players[:1]
        people = [player for player in seated if player.user_id]
        for person in people:
            who = plain(person.name) if len(people) > 1 else "You"
            self.require_room(person.user_id or 0, record.place, who=who)
        table = self._seat(record, preferences)
        table.offers_lesson = not all(each.lesson_offered for each in table.preferences[: len(people)])
        table.open(new=True)
        await table.ledger.stored()
        return table

    # Keeping

    async def restore(self, records: Sequence[GameRecord], *holds: Hold) -> list[Table]:
        """Make tables of stored games, with their clocks held for these reasons."""
        preferences = await self._preferences([player for record in records for player in record.players])
        tables = []
        for record in records:
            if record.game not in self._games:
                log.error("Game %s is of an unknown kind, and is set aside", record.id)
                continue
            if outdated := self.tables.get(record.id):
                outdated.close()
            tables.append(self._seat(record, preferences, *holds))
            tables[-1].open()
        return tables

    async def drop_lost(self, tables: Sequence[Table] | None = None) -> None:
        """Close those of these tables, or of all, that another process has ended or taken over."""
        lost = await self._store.games.lost(None if tables is None else [each.id for each in tables])
        for table in [self.tables[game_id] for game_id in lost & self.tables.keys()]:
            table.ended_elsewhere(await self._store.games.load(table.id))

    def _seat(self, record: GameRecord, preferences: Mapping[int, Preferences], *holds: Hold) -> Table:
        table = Table(self._games[record.game], record, self._clock, self.saver.save, *holds)
        for seat, player in enumerate(record.players):
            if player.user_id and player.user_id in preferences:
                table.set_preferences(seat, preferences[player.user_id])
        self.add(table)
        table.watchers.append(lambda _: self.remove(table) if table.closed else None)
        table.on_finish = self._tell_finished
        for listener in self.seat_listeners:
            listener(table)
        return table

    def _tell_finished(self, state: GameState) -> None:
        for listener in self.finish_listeners:
            try:
                listener(state)
            except Exception:
                log.exception("A listener failed on the end of game %s", state.record.id)


def _answers(new: GameRecord, waiting: GameRecord) -> bool:
    """Whether a new challenge is a waiting one's mirror image."""
    mirrored = [each.user_id for each in new.players] == [each.user_id for each in reversed(waiting.players)]
    same_terms = all(getattr(new, term) == getattr(waiting, term) for term in ("game", "size", "time_limit"))
    return waiting.stage is Stage.OPEN and len(new.players) == 2 and mirrored and same_terms


def _log_result(state: GameState) -> None:
    record, outcome = state.record, state.record.outcome
    assert outcome
    log.info("Game %s of %s ended: %s, winner %s", record.id, record.game, outcome.ending, outcome.winner)

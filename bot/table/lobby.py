"""Opens tables, decides who may sit at one, and keeps this process's unfinished ones."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.chat.clock import Clock, Moment
from bot.chat.language_choice import LanguageChoice
from bot.chat.markup import plain
from bot.chat.refusal import Refusal
from bot.table import admission, offers, seating
from bot.table.directory import Directory
from bot.table.game import Game, Level
from bot.table.local_game import Additions, LocalGame
from bot.table.records import GameRecord, Place, Player, Preferences, Stage
from bot.table.saver import Saver
from bot.table.state import GameState
from bot.table.storage.games import StoredGames
from bot.table.storage.people import People
from bot.table.table import Table
from bot.table.terms import Terms
from bot.table.turn_clocks import Hold
from engine.cards import with_item
from engine.game import MoveError
from engine.text import msg

log = logging.getLogger(__name__)


STILL_THERE = 90
"""Seconds after making a challenge for which its maker is taken to be watching it."""

CHALLENGE_TIME = 600
"""Seconds a challenge stays open, or a turn's length if that is longer."""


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
        self,
        games: Mapping[str, Game],
        stored: StoredGames,
        people: People,
        languages: LanguageChoice,
        clock: Clock,
    ) -> None:
        super().__init__()
        self.saver = Saver(stored)
        self.additions = Additions()
        self.may_sit: list[Callable[[int, Place, str | None], None]] = []
        """Each gets a person's id, a place, and their name unless they are asking. It may raise `Refusal`."""
        self.may_be_rated: list[Callable[[Game, Sequence[Player]], Awaitable[bool]]] = []
        """Each is asked just before a game between people begins, unless that was asked for as unrated."""
        self.on_open: list[Callable[[Table], None]] = []
        """Each gets every table that opens here or is restored, before its first frame."""
        self.on_finish: list[Callable[[GameRecord], None]] = []
        """Each gets every game that ends here, once it is stored; and again at start if it may be unshown."""
        self._games = games
        self._stored = stored
        self._people = people
        self._languages = languages
        self._clock = clock

    # Finding

    def in_channel(self, user_id: int, place: Place) -> Table | None:
        """The person's newest game or own challenge in that channel, other than an event's."""
        here = _in_channel(self._own(user_id, place), place)
        return here[-1] if here else None

    def meant_by(self, visitor: Visitor, *, playing: bool = False) -> list[Table]:
        """The visitor's games in this channel, or else in this server. If `playing`, without challenges."""
        theirs = self.seated(visitor.user_id, visitor.place)
        if playing:
            theirs = [table for table in theirs if table.record.stage is Stage.LIVE] or theirs
        return _in_channel(theirs, visitor.place) or theirs

    def with_code(self, code: str, place: Place) -> Table:
        wanted = "".join(filter(str.isalnum, code)).upper()
        for table in self.at(place):
            if table.record.code == wanted:
                return table
        raise Refusal(
            msg(
                "No open seat here has the code {code}. It may have been taken, or have expired.",
                code=plain(code),
            )
        )

    def _own(self, user_id: int, place: Place) -> list[Table]:
        return [table for table in self.seated(user_id, place) if table.record.origin is None]

    # Admission

    def require_room(
        self,
        user_id: int,
        place: Place,
        *,
        besides: Table | None = None,
        name: str | None = None,
        game: Game | None = None,
        opponent: Player | None = None,
    ) -> None:
        """The one admission check, for every way to start, join or move a game. Raises `Refusal`.

        Without `game` it asks about an open seat. `name` is the person's, unless they are the one asking.
        """
        theirs = [table for table in self._own(user_id, place) if table is not besides]
        self.require_welcome(user_id, place, name)
        if opponent and opponent.user_id:
            self.require_welcome(opponent.user_id, place, plain(opponent.name))
        if game:
            admission.require_no_clash(theirs, place, game, opponent, name)
        admission.require_below_limit(theirs, name)

    def require_welcome(self, user_id: int, place: Place, name: str | None = None) -> None:
        """The part of `require_room` that features decide."""
        for check in self.may_sit:
            check(user_id, place, name)

    def require_seat(self, table: Table, visitor: Visitor, team: int | None = None) -> None:
        """Raises `Refusal` unless the visitor can accept this challenge now, or join that team."""
        record = table.record
        if record.stage is not Stage.OPEN or table.closed:
            mine = table.seats(visitor.user_id)
            raise Refusal(
                msg("You're already in this game.") if mine else msg("That seat is no longer open.")
            )
        if record.is_group:
            seating.require_free_seat(record, visitor.user_id, team)
            self.require_room(visitor.user_id, record.place, besides=table)
            return
        if record.seat_of(visitor.user_id) == 0:
            raise Refusal(msg("This is your own challenge. It needs someone else to take the other seat."))
        if len(record.players) == 2 and record.seat_of(visitor.user_id) is None:
            raise Refusal(
                msg(
                    "This challenge is for {name}. `/help` shows how to start your own game.",
                    name=table.names[1],
                )
            )
        self.require_room(visitor.user_id, record.place, game=table.game, opponent=record.players[0])
        # Its maker may be playing the computer meanwhile, but can't race two people at once.
        duels = [
            each for each in self._own(record.players[0].user_id or 0, record.place) if each.between_people
        ]
        admission.require_no_clash(duels, record.place, table.game, None, table.names[0])

    def _can_accept(self, table: Table, visitor: Visitor) -> bool:
        try:
            self.require_seat(table, visitor)
        except Refusal:
            return False
        return True

    # Opening

    async def open(self, terms: Terms, players: tuple[Player, ...], place: Place, shard: int) -> Table:
        """Begin and store a game, whose first seat is a person's. Raises `Refusal` or `StoreError`."""
        preferences = await self._preferences(players)
        language = terms.language or await self._languages.public(place.guild_id, players[0].user_id or 0)
        record = replace(self._new_record(terms, players, place, shard), stage=Stage.LIVE, language=language)
        if players[1].level:
            level = terms.game.level(players[1].level)
            pace = await self._computer_pace(players[0], terms.game, level)
            record = replace(record, rated=terms.rated and level.rating is not None, computer_pace=pace)
        else:
            record = replace(record, rated=terms.rated and await self._may_be_rated(terms.game, players))
        table = await self._create(record, preferences)
        log.info("Game %s of %s began against %s", table.id, record.game, players[1].level or "a person")
        return table

    async def offer(self, terms: Terms, visitor: Visitor, others: Sequence[Player]) -> Table:
        """A new challenge, open seat or group's table; or somebody else's offer here of the same game.

        `others` are the person challenged, nobody, or the computers in a group's free seats.
        """
        self.require_welcome(visitor.user_id, visitor.place)
        preferences = await self._preferences([visitor.player])
        language = terms.language or await self._languages.public(visitor.place.guild_id, visitor.user_id)
        opponent = others[0] if len(others) == 1 else None
        record = self._new_record(terms, (visitor.player, *others), visitor.place, visitor.shard)
        record = replace(
            record,
            time_left=with_item(record.time_left, 1, max(CHALLENGE_TIME, terms.time_limit)),
            code=None if opponent else offers.new_code({each.record.code for each in self.at(visitor.place)}),
            language=language,
        )
        unanswered = [table for table in self.at(visitor.place) if table.record.stage is Stage.OPEN]
        waiting = _in_channel(unanswered, visitor.place)
        for table in unanswered if opponent else waiting:
            if offers.answers(record, table.record) and (opponent or self._can_accept(table, visitor)):
                return table
        if any(offers.repeats(record, table.record) for table in waiting):
            raise Refusal(
                msg("Your offer is waiting for **{name}** to accept it.", name=plain(opponent.name))
                if opponent
                else msg("Your seat is waiting for someone to join. `/table` shows it.")
            )
        return await self._create(record, preferences)

    async def play_computer(
        self, visitor: Visitor, game: Game, level: Level, size: int, *, rated: bool = True
    ) -> Table:
        terms = Terms(game, size, game.computer_time_limit, rated)
        return await self.open(terms, (visitor.player, level.player), visitor.place, visitor.shard)

    async def accept(self, table: Table, visitor: Visitor, team: int | None = None) -> bool:
        """Seat the visitor. Returns whether that filled the table, and so began the game."""
        await (
            self._join_group(table, visitor, team) if table.record.is_group else self._pair(table, visitor)
        )
        self.add(table)
        began = table.record.stage is Stage.LIVE
        await table.save_state.stored()
        if began:
            log.info("Game %s of %s began between %d people", table.id, table.game.name, len(table.people))
        return began

    async def start(self, table: Table) -> bool:
        """Begin a group's game with computers in the free seats. False if it is no longer waiting."""
        preferences = await self._preferences_at(table)
        if table.record.stage is not Stage.OPEN:
            return False
        self._begin_group(table, table.record.players, preferences)
        await table.save_state.stored()
        log.info("Game %s of %s began with computers in the free seats", table.id, table.game.name)
        return True

    async def _pair(self, table: Table, visitor: Visitor) -> None:
        """A race waits for whoever offered it, unless they must still be there."""
        preferences = await self._people.preferences(visitor.user_id)
        players = (table.record.players[0], visitor.player)
        rated = table.record.rated and await self._may_be_rated(table.game, players)
        # Nothing waits from here to `begin`, so two people who join at once get one seat.
        self.require_seat(table, visitor)
        awaited = table.game.pacing.needs_full_attention and self.maker_is_away(table)
        for own in _in_channel(self._own(visitor.user_id, table.record.place), table.record.place):
            if own.game is table.game and own.record.seat_of(players[0].user_id or 0) == 1:
                own.cancel(0)  # their challenge to the same game with the same person, on other terms
        table.set_preferences(1, preferences)
        table.is_first_game = not all(each.lesson_offered for each in table.preferences)
        table.begin(players, rated=rated, awaiting=0 if awaited else None)

    async def _join_group(self, table: Table, visitor: Visitor, team: int | None) -> None:
        preferences = await self._preferences_at(table, visitor.player)
        # Nothing waits from here on, so two people who tap the last seat at once get one seat.
        self.require_seat(table, visitor, team)
        players = seating.with_person(table.record, visitor.player, team)
        if any(player.level for player in players):
            table.reseat(players)
        else:
            self._begin_group(table, players, preferences)

    def _begin_group(
        self, table: Table, players: Sequence[Player], stored: Mapping[int, Preferences]
    ) -> None:
        players = seating.drawn(table.record, players)
        table.preferences = [stored.get(each.user_id or 0, Preferences()) for each in players]
        people = [table.preferences[seat] for seat, player in enumerate(players) if player.user_id]
        table.is_first_game = not all(each.lesson_offered for each in people)
        table.begin(players, rated=False)

    async def _preferences_at(self, table: Table, *joining: Player) -> dict[int, Preferences]:
        """Those of everyone at the table, read again if somebody has sat down meanwhile."""
        players = table.record.players
        preferences = await self._preferences([*players, *joining])
        return preferences if players == table.record.players else await self._preferences_at(table, *joining)

    def maker_is_away(self, offer: Table) -> bool:
        """Whether the maker of this challenge or open seat may be looking at something else by now."""
        record = offer.record
        old = self._clock.now() - record.started_at > STILL_THERE
        return record.code is not None or old or self.racing(record.players[0].user_id or 0)

    async def _preferences(self, players: Sequence[Player]) -> dict[int, Preferences]:
        people = {player.user_id for player in players if player.user_id}
        return await self._people.many_preferences(people) if people else {}

    async def _computer_pace(self, person: Player, game: Game, level: Level) -> float:
        assert person.user_id
        if level.adapt and (last := await self._stored.latest(person.user_id, game.name, level.key)):
            with suppress(MoveError):  # a damaged game must not bar the level for good
                return level.adapt(last)
        return level.pace

    async def _may_be_rated(self, game: Game, players: Sequence[Player]) -> bool:
        """The answer holds only until the next await, so begin the game at once."""
        for check in self.may_be_rated:
            if not await check(game, players):
                return False
        return True

    def _new_record(self, terms: Terms, players: tuple[Player, ...], place: Place, shard: int) -> GameRecord:
        now, seats, group = self._clock.now(), max(len(players), 2), terms.game.group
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
            time_left=(terms.time_limit,) * seats,
            running=(False,) * seats,
            changes=(None,) * seats,
            private=terms.private,
            partners=terms.partners,
            computer_pace=group.computer_pace if group and seats > 2 else None,
            clock_at=now,
            rated=terms.rated,
            friendly=not terms.rated,
            origin=terms.origin,
        )

    async def _create(self, record: GameRecord, preferences: Mapping[int, Preferences]) -> Table:
        live, game = record.stage is Stage.LIVE, self._games[record.game]
        people = [player for player in record.players[: 1 + live] if player.user_id]
        for seat, person in enumerate(people if record.origin is None else ()):
            self.require_room(
                person.user_id or 0,
                record.place,
                name=plain(person.name) if len(people) > 1 else None,
                game=game if live or game.pacing.waits_for_players else None,
                opponent=record.players[1 - seat] if len(record.players) == 2 else None,
            )
        table = self._seat(record, preferences)
        table.is_first_game = not all(each.lesson_offered for each in table.preferences[: len(people)])
        table.open(new=True)
        await table.save_state.stored()
        return table

    # Stored games

    def knows(self, record: GameRecord) -> bool:
        """Whether the record's game and computer levels exist. If not, it can't be shown or played."""
        game = self._games.get(record.game)
        levels = {player.level for player in record.players if player.level}
        return game is not None and levels <= {level.key for level in game.levels}

    def view_of(self, record: GameRecord) -> LocalGame:
        """The game's table if it has one here, or else a copy to read from."""
        if table := self.tables.get(record.id):
            return table
        state = GameState.of(self._games[record.game], record, Moment.now(self._clock))
        return LocalGame(state, self._clock, self.additions)

    async def finished(self, record: GameRecord) -> LocalGame:
        """A finished game to draw or look back on, with its players' settings."""
        stored, game = await self._preferences(record.players), self.view_of(record)
        game.preferences = [stored.get(each.user_id or 0, Preferences()) for each in record.players]
        return game

    async def restore(self, records: Sequence[GameRecord], *holds: Hold) -> list[Table]:
        """Make tables of stored games, with their clocks held for these reasons."""
        preferences = await self._preferences([player for record in records for player in record.players])
        tables = []
        for record in records:
            if not self.knows(record):
                log.error("Game %s is of an unknown kind, and is set aside", record.id)
                continue
            if outdated := self.tables.get(record.id):
                outdated.close()
            tables.append(self._seat(record, preferences, *holds))
            tables[-1].open()
        return tables

    async def drop_lost(self, tables: Sequence[Table] | None = None) -> None:
        """Close those of these tables, or of all, that another process has ended or taken over."""
        lost = await self._stored.lost(None if tables is None else [each.id for each in tables])
        for table in [self.tables[game_id] for game_id in lost & self.tables.keys()]:
            table.ended_elsewhere(await self._stored.load(table.id))

    def _seat(self, record: GameRecord, preferences: Mapping[int, Preferences], *holds: Hold) -> Table:
        state = GameState.of(self._games[record.game], record, Moment.now(self._clock), *holds)
        table = Table(state, self._clock, self.saver.save, self.additions)
        for seat, player in enumerate(record.players):
            if player.user_id and player.user_id in preferences:
                table.set_preferences(seat, preferences[player.user_id])
        self.add(table)
        table.watchers.append(lambda _: self.remove(table) if table.closed else None)
        table.on_finish = self._finish
        for callback in self.on_open:
            callback(table)
        return table

    def _finish(self, record: GameRecord) -> None:
        assert record.outcome
        ending, winner = record.outcome.ending, record.outcome.winner
        log.info("Game %s of %s ended: %s, winner %s", record.id, record.game, ending, winner)
        self.tell_finished(record)

    def tell_finished(self, record: GameRecord) -> None:
        for callback in self.on_finish:
            try:
                callback(record)
            except Exception:
                log.exception("A listener failed on the end of game %s", record.id)


def _in_channel(tables: Iterable[Table], place: Place) -> list[Table]:
    return [table for table in tables if table.record.place.counts_as(place.channel_id)]

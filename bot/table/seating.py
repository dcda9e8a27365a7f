"""Who sits where at a table of three or more, before its game begins.

Such a table always has all its seats. Computers fill those that nobody has taken, and whoever opened it has
the first. Partners sit opposite each other, so a seat's team is `seat % 2`.
"""

from collections.abc import Sequence

from bot.chat.refusal import Refusal
from bot.table.records import GameRecord, Player
from engine.cards import shuffled, with_item
from engine.game import Seat
from engine.text import msg

TEAMS = (0, 1)


def free_seats(record: GameRecord, team: int | None = None) -> list[Seat]:
    """Those of one team, or of the whole table."""
    return [seat for seat, player in enumerate(record.players) if player.level and team in (None, seat % 2)]


def require_free_seat(record: GameRecord, user_id: int, team: int | None) -> None:
    """Raises `Refusal` unless the person can sit down, or change to that team."""
    seat = record.seat_of(user_id)
    if seat == 0:
        raise Refusal(msg("You opened this table, so you have a seat. Wait for others, or tap **Start**."))
    if seat is not None and team in (None, seat % 2):
        raise Refusal(msg("You already have a seat at this table."))
    if not free_seats(record, team):
        raise Refusal(msg("That team is full."))


def with_person(record: GameRecord, person: Player, team: int | None) -> tuple[Player, ...]:
    """The players once the person has taken a free seat, in place of any that they had."""
    players, seat = record.players, free_seats(record, team)[0]
    if (before := record.seat_of(person.user_id or 0)) is not None:
        players = with_item(players, before, players[seat])
    return with_item(players, seat, person)


def without(record: GameRecord, seat: Seat) -> tuple[Player, ...]:
    """The players once one of several people has got up. If they had opened it, the next takes over."""
    players = with_item(record.players, seat, record.players[free_seats(record)[0]])
    return _starting_at(players, next(seat for seat, player in enumerate(players) if player.user_id))


def drawn(record: GameRecord, players: Sequence[Player]) -> tuple[Player, ...]:
    """The players in a random order of play, with partners still opposite each other."""
    order = shuffled(range(len(players)), record.seed, "seats")
    if record.partners:
        return _starting_at(players[:: 1 if order[1] < order[2] else -1], order[0])
    return tuple(players[seat] for seat in order)


def _starting_at(players: Sequence[Player], first: Seat) -> tuple[Player, ...]:
    return (*players[first:], *players[:first])

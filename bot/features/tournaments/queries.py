"""Storing a new tournament within the limits, and seeding it."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete

from bot.chat.refusal import Refusal
from bot.db.schema import tournaments
from bot.features.contests import ContestRows, Phase
from bot.features.ratings import ratings_of
from bot.features.tournaments.tournament import Tournament
from engine.text import msg

ROWS = ContestRows(tournaments, Tournament)

PER_SERVER = 10
"""Tournaments at one time, sign-ups included."""

SIGN_UPS_EACH = 2
"""That one member may have open in a server."""


def require_room(wanted: Tournament, others: Iterable[Tournament]) -> None:
    """Raises `Refusal` if the server or the organiser has too many, given the server's others."""
    here = [each for each in others if not each.ended]
    if len(here) >= PER_SERVER:
        raise Refusal(msg("This server already has {most} tournaments, which is the most.", most=PER_SERVER))
    own = [each for each in here if each.organiser.user_id == wanted.organiser.user_id]
    if sum(each.phase is Phase.SIGN_UP for each in own) >= SIGN_UPS_EACH:
        raise Refusal(
            msg("You already have {most} sign-ups open here. Start or cancel one first.", most=SIGN_UPS_EACH)
        )


def create(connection: Connection, wanted: Tournament) -> Tournament:
    """Gives the unfinished tournament of that channel: this one, unless there was one. Raises `Refusal`."""
    here = tournaments.c.channel_id == wanted.channel_id
    if found := ROWS.read(connection, here):
        return found[0]
    require_room(wanted, ROWS.in_server(connection, wanted.guild_id))
    connection.execute(delete(tournaments).where(here))  # a damaged one
    ROWS.add(connection, wanted)
    return wanted


def start(connection: Connection, tournament_id: str) -> Tournament | None:
    """Closes the sign-up, and seeds its entrants by their ratings."""

    def seeded(tournament: Tournament) -> Tournament:
        user_ids = [each.user_id for each in tournament.entrants if each.user_id]
        return tournament.started(ratings_of(connection, tournament.game, user_ids))

    return ROWS.change(connection, tournament_id, seeded)

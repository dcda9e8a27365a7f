"""Who may play where in a server, and which games one person may have at once besides an event's."""

from collections.abc import Sequence

from bot.features.club.cache import ClubCopy
from bot.table.board import plain
from bot.table.game import Game, Refusal
from bot.table.records import Place, Player, Stage
from bot.table.table import Table
from engine.text import joined, msg

GAMES_PER_SERVER = 20
"""For one person, counting their challenges and open seats."""


def require_not_barred(clubs: ClubCopy, user_id: int, place: Place, who: str | None) -> None:
    """`who` is the person's name, unless they are the one asking."""
    if clubs.is_barred(place.guild_id, user_id):
        raise Refusal(
            msg("**{name}** can't play in this server.", name=who)
            if who
            else msg("A moderator has barred you from games in this server.")
        )


def require_game_channel(clubs: ClubCopy, place: Place) -> None:
    """A game channel's threads are for games too."""
    channels = clubs.settings(place.guild_id).game_channels
    if channels and place.channel_id not in channels and place.parent_id not in channels:
        links = joined(" ", (f"<#{channel_id}>" for channel_id in channels))
        raise Refusal(msg("In this server, games are played in {channels}.", channels=links))


def require_below_limit(tables: Sequence[Table], who: str | None) -> None:
    """`tables` are a person's in one server, and `who` is their name unless they are the one asking."""
    if len(tables) < GAMES_PER_SERVER:
        return
    raise Refusal(
        msg("{name} already has {most} games here, which is the most.", name=who, most=GAMES_PER_SERVER)
        if who
        else msg(
            "You already have {most} games here, which is the most. See `/games`.", most=GAMES_PER_SERVER
        )
    )


def require_no_clash(
    tables: Sequence[Table], place: Place, game: Game, opponent: Player | None, who: str | None
) -> None:
    """A channel has room for one of a person's races, and one game of turns against each opponent."""
    for table in tables:
        if table.record.stage is not Stage.LIVE or not table.record.place.counts_as(place.channel_id):
            continue
        channel = f"<#{table.record.place.channel_id}>"
        if game.pacing.needs_full_attention and table.game.pacing.needs_full_attention:
            raise Refusal(
                msg("{name} is already racing in {channel}.", name=who, channel=channel)
                if who
                else msg("You already have a race in {channel}. `/table` shows it.", channel=channel)
            )
        if opponent and game.pacing is table.game.pacing and _is_against(table, opponent):
            raise Refusal(
                msg(
                    "You already have a game against **{name}** in {channel}. `/table` shows it.",
                    name=plain(opponent.name) if opponent.user_id else msg("Computer"),
                    channel=channel,
                )
            )


def _is_against(table: Table, opponent: Player) -> bool:
    """The computer is one opponent, whatever its level."""
    if opponent.user_id is None:
        return not table.between_people
    return table.record.seat_of(opponent.user_id) is not None

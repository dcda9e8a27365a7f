"""Which games one person may have at once. An event's games don't count."""

from collections.abc import Sequence

from bot.chat.markup import plain
from bot.chat.refusal import Refusal
from bot.table.game import Game
from bot.table.records import Place, Player, Stage
from bot.table.table import Table
from engine.text import msg

GAMES_PER_SERVER = 20
"""For one person, counting their challenges and open seats."""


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
        if table.is_paused_solo_race and not (opponent and opponent.level):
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
    """The computer is one opponent, whatever its level. A group's game is against nobody in particular."""
    if table.record.is_group:
        return False
    if opponent.user_id is None:
        return not table.between_people
    return table.record.seat_of(opponent.user_id) is not None

"""Ways to a table from elsewhere."""

from bot.table import button_ids as ids
from bot.table.board import Button, Style
from bot.table.local_game import LocalGame
from bot.table.records import GameRecord
from engine.text import msg


def link_to(record: GameRecord) -> str:
    place = record.place
    channel = f"https://discord.com/channels/{place.guild_id or '@me'}/{place.channel_id}"
    return f"{channel}/{record.message_id}" if record.message_id else channel


def go_to(record: GameRecord) -> Button:
    if record.deal_day is not None:  # no link leads to a private message
        return Button(ids.TODAY.id(), msg("Today's deal"), Style.BLUE)
    return Button(link_to(record), msg("Go to the table"), Style.LINK)


def has_panels(table: LocalGame) -> bool:
    return table.game.secret_hands and table.between_people


def way_in(table: LocalGame) -> Button:
    """One tap from elsewhere to where a player makes their move."""
    if has_panels(table):
        return Button(ids.HAND.id(table.id), msg("My hand"), Style.BLUE)
    return go_to(table.record)

"""Ways to a table from elsewhere."""

from bot.chat.buttons import Button, Style
from bot.chat.markup import message_link
from bot.table import button_ids as ids
from bot.table.local_game import LocalGame
from bot.table.records import GameRecord
from engine.text import msg


def link_to(record: GameRecord) -> str:
    return message_link(record.place.guild_id, record.place.channel_id, record.message_id)


def go_to(table: LocalGame) -> Button:
    return table.event.way_back or Button(link_to(table.record), msg("Go to the table"), Style.LINK)


def has_panels(table: LocalGame) -> bool:
    """Whether each player has their hand on a private message, which the public one then leaves out."""
    return table.game.secret_hands and table.between_people


def way_in(table: LocalGame) -> Button:
    """One tap from elsewhere to where a player makes their move."""
    if has_panels(table):
        return Button(ids.HAND.id(table.id), msg("My hand"), Style.BLUE)
    return go_to(table)


def come_back_button(table: LocalGame) -> Button:
    return Button(ids.COME_BACK.id(table.id), msg("I'm back"), Style.GREEN)

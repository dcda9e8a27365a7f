"""A frame as discord.py's Components V2, and back."""

import io
import re
from collections.abc import Sequence

import discord
from discord import ui

from bot.messages.frame import Frame
from bot.play.board import Button, Rows, Style

AS_TEXT = "\ufe0e"
"""Asks for the character before it in the colour of text. As emoji, black suits vanish on a dark theme."""

_BLACK_SUIT = re.compile("[♠♣](?![\ufe0e\ufe0f])")


def layout(frames: Sequence[Frame]) -> ui.LayoutView:
    """The frames one under another.

    The view is stopped before it is sent, so discord.py neither keeps it nor routes clicks to it.
    """
    view = ui.LayoutView(timeout=None)
    for frame in frames:
        view.add_item(ui.TextDisplay(_legible(frame.text)))
        if picture := frame.picture:
            item = discord.MediaGalleryItem(f"attachment://{picture.filename}", description=picture.alt)
            view.add_item(ui.MediaGallery(item))
        for row in frame.rows:
            view.add_item(ui.ActionRow(*map(_button, row)))
    view.stop()
    return view


def _button(button: Button) -> ui.Button[ui.LayoutView]:
    if button.style is Style.LINK:
        return ui.Button(label=button.label, url=button.id)
    style = discord.ButtonStyle(button.style.value)
    return ui.Button(label=_legible(button.label), custom_id=button.id, style=style, disabled=button.disabled)


def _legible(text: str) -> str:
    return _BLACK_SUIT.sub(f"\\g<0>{AS_TEXT}", text)


def upload(frame: Frame, image: bytes | None) -> list[discord.File]:
    """Fresh files for one request: a `discord.File` sent twice is empty the second time."""
    return [discord.File(io.BytesIO(image), frame.picture.filename)] if frame.picture and image else []


def mentions(frame: Frame) -> discord.AllowedMentions:
    users = [discord.Object(user_id) for user_id in frame.pings]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users or False)


def rows_of(message: discord.Message) -> Rows:
    """The buttons that Discord says a message has."""
    return [
        [
            Button(
                child.custom_id or child.url or "",
                (child.label or "").replace(AS_TEXT, ""),
                Style(child.style.value),
                child.disabled,
            )
            for child in row.children
            if isinstance(child, discord.Button)
        ]
        for row in message.components
        if isinstance(row, discord.ActionRow)
    ]

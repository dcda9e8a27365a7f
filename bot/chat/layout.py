"""A frame as Discord's JSON, and back."""

import io
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.chat import languages
from bot.chat.buttons import Button, Rows, Style
from bot.chat.frame import Frame, Picker
from engine.text import Catalog, translated

AS_TEXT = "\ufe0e"
"""Asks for the character before it in the colour of text. As emoji, black suits vanish on a dark theme."""

_AS_EMOJI = "\ufe0f"

Component = dict[str, Any]
_ROW, _BUTTON, _TEXT, _GALLERY = 1, 2, 10, 12
_CLASSIC_LENGTH, _CLASSIC_ROWS = 2000, 5
_ALT_LENGTH = 1024
_NOBODY = discord.AllowedMentions.none()


class Layout(ui.LayoutView):
    """Frames one under another, written straight as JSON: `ui` items would add a tenth to a frame's cost.

    The view is stopped before it is sent, so discord.py neither keeps it nor routes clicks to it.
    """

    def __init__(self, frames: Sequence[Frame], *, classic: bool = False) -> None:
        """A `classic` layout is only the buttons, to go under a message's `content`."""
        super().__init__(timeout=None)
        self._frames = frames
        self._classic = classic
        self.stop()

    def has_components_v2(self) -> bool:
        return not self._classic

    def to_components(self) -> list[Component]:
        components: list[Component] = []
        for frame in self._frames:
            catalog = languages.catalog(frame.language)
            if not self._classic:
                components.append({"type": _TEXT, "content": _legible(frame.text, catalog)})
            if picture := frame.picture:
                alt = translated(picture.alt, catalog)[:_ALT_LENGTH]
                item = {"media": {"url": f"attachment://{picture.filename}"}, "description": alt}
                components.append({"type": _GALLERY, "items": [item]})
            if frame.picker:
                components.append({"type": _ROW, "components": [_picker(frame.picker, catalog)]})
            components += [
                {"type": _ROW, "components": [_button(each, catalog) for each in row]} for row in frame.rows
            ]
        return components


def new_message(frames: Sequence[Frame]) -> dict[str, Any]:
    """discord.py's arguments for sending these frames, in words.

    A phone's notification for Components V2 is blank, so a frame that pings goes as `content` if it fits.
    """
    frames = [frame.in_words() for frame in frames]
    first, options = frames[0], {"allowed_mentions": mentions(frames[0])}
    if (first.pings or first.role_pings) and len(frames) == 1:
        content = _legible(first.text, languages.catalog(first.language))
        if len(content) <= _CLASSIC_LENGTH and len(first.rows) <= _CLASSIC_ROWS:
            return options | {"content": content, "view": Layout(frames, classic=True)}
    return options | {"view": Layout(frames)}


def edited_message(frames: Sequence[Frame], files: Sequence[discord.File] = ()) -> dict[str, Any]:
    """discord.py's arguments for making any message show these frames, as Components V2."""
    return {
        "content": None,
        "view": Layout(frames),
        "attachments": files,
        "allowed_mentions": mentions(frames[0]),
    }


def _button(button: Button, catalog: Catalog) -> Component:
    return {
        "type": _BUTTON,
        "style": button.style.value,
        "label": _legible(button.label, catalog),
        "disabled": button.disabled,
        "url" if button.style is Style.LINK else "custom_id": button.id,
    }


def _picker(picker: Picker, catalog: Catalog) -> Component:
    menu: Component = dict(picker.to_component_dict())
    menu["placeholder"] = translated(picker.placeholder or "", catalog)
    for option in menu.get("options", ()):
        option["label"] = translated(option["label"], catalog)
    return menu


def _legible(text: str, catalog: Catalog) -> str:
    """Translated, and with black suits that show on a dark theme."""
    text = translated(text, catalog)
    if text.isascii():
        return text
    text = text.replace("♠", f"♠{AS_TEXT}").replace("♣", f"♣{AS_TEXT}")
    return text.replace(AS_TEXT + _AS_EMOJI, _AS_EMOJI)  # as someone's name may ask


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the file referring to itself, so its bytes would wait for the collector."""
        super().close()
        del self.fp.close


def upload(frame: Frame, image: bytes | None) -> list[discord.File]:
    """Fresh files for one request: a `discord.File` sent twice is empty the second time."""
    return [_Upload(io.BytesIO(image), frame.picture.filename)] if frame.picture and image else []


def mentions(frame: Frame) -> discord.AllowedMentions:
    if not (frame.pings or frame.role_pings):
        return _NOBODY
    users, roles = (list(map(discord.Object, ids)) for ids in (frame.pings, frame.role_pings))
    return discord.AllowedMentions(
        everyone=False, roles=roles or False, replied_user=False, users=users or False
    )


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

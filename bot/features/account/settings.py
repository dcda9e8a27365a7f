"""`/settings`."""

from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.chat import languages
from bot.chat.buttons import Button, ButtonKind, Style, in_rows
from bot.chat.frame import Frame
from bot.core.request import Request, slash
from bot.features.account import language
from bot.table.records import Preferences
from engine.text import Text, joined, msg

SET = ButtonKind[str, str]("set", "pictures|four_colour|pings|challenge_pings", "on|off")

_SETTINGS = {
    "pictures": (
        msg("Pictures"),
        msg("Off gives text-only tables: faster on a poor connection, and complete for a screen reader."),
    ),
    "four_colour": (
        msg("Four-colour deck"),
        msg("Each suit gets its own colour in pictures. Buttons and text stay as they are."),
    ),
    "pings": (
        msg("Turn pings"),
        msg("A mention when you're away and it's your move, or your game has ended."),
    ),
    "challenge_pings": (msg("Challenge pings"), msg("A mention when somebody challenges you.")),
}


def _panel(preferences: Preferences) -> Frame:
    lines: list[str] = [msg("## Your settings")]
    buttons = []
    for name, (title, meaning) in _SETTINGS.items():
        lines.append(Text("**{title}** · {meaning}", {"title": title, "meaning": meaning}))
        buttons.append(
            Button(SET.id(name, "off"), msg("{setting}: on", setting=title), Style.GREEN)
            if getattr(preferences, name)
            else Button(SET.id(name, "on"), msg("{setting}: off", setting=title))
        )
    shared = msg(
        "Tap to switch. A shared table has a picture, text or four colours if any player wants that."
    )
    return Frame(
        joined("\n-# ", [joined("\n", lines), shared]),
        [*in_rows(buttons, 2), [language.button(preferences.language)]],
    )


@app_commands.command(description=msg("Pictures or text, a four-colour deck, pings and language"))
@slash
async def settings(request: Request) -> None:
    await request.reply.think(private=True)
    await request.reply.send(_panel(await request.app.people.preferences(request.visitor.user_id)))


async def change(request: Request, name: str, value: str) -> None:
    await request.reply.acknowledge()
    preferences = await request.app.people.preferences(request.visitor.user_id)
    changed: dict[str, Any] = {name: value == "on"}
    preferences = replace(preferences, **changed)
    await request.app.set_preferences(request.visitor.user_id, preferences)
    await request.reply.replace(_panel(preferences))


async def set_language(request: Request, code: str) -> None:
    await request.reply.acknowledge()
    preferences = await request.app.people.preferences(request.visitor.user_id)
    preferences = replace(preferences, language=code if code in languages.catalogs() else None)
    await request.app.set_preferences(request.visitor.user_id, preferences)
    await request.reply.replace(_panel(preferences))

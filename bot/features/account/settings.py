"""`/settings` and `/forget-me`."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.chat import languages
from bot.chat.frame import Frame
from bot.core.request import Request, slash
from bot.features.account import language
from bot.table import button_ids as ids
from bot.table.board import Button, Style, in_rows
from bot.table.records import Preferences, Stage
from bot.table.state import DamagedGame
from engine.text import Text, joined, msg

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
            Button(ids.SET.id(name, "off"), msg("{setting}: on", setting=title), Style.GREEN)
            if getattr(preferences, name)
            else Button(ids.SET.id(name, "on"), msg("{setting}: off", setting=title))
        )
    shared = msg(
        "Tap to switch. A table that two people share is text-only, or four-colour, if either asks for it."
    )
    return Frame(
        joined("\n-# ", [joined("\n", lines), shared]),
        [*in_rows(buttons, 2), [language.button(preferences.language)]],
    )


@app_commands.command(description=msg("Pictures or text, a four-colour deck, pings and language"))
@slash
async def settings(request: Request) -> None:
    await request.reply.think(private=True)
    await request.reply.send(_panel(await request.app.store.people.preferences(request.visitor.user_id)))


async def change(request: Request, name: str, value: str) -> None:
    await request.reply.acknowledge()
    preferences = await request.app.store.people.preferences(request.visitor.user_id)
    changed: dict[str, Any] = {name: value == "on"}
    preferences = replace(preferences, **changed)
    await request.app.set_preferences(request.visitor.user_id, preferences)
    await request.reply.replace(_panel(preferences))


async def set_language(request: Request, code: str) -> None:
    await request.reply.acknowledge()
    preferences = await request.app.store.people.preferences(request.visitor.user_id)
    preferences = replace(preferences, language=code if code in languages.catalogs() else None)
    await request.app.set_preferences(request.visitor.user_id, preferences)
    await request.reply.replace(_panel(preferences))


@app_commands.command(
    name="forget-me", description=msg("Erase your name, ratings and settings; it asks first")
)
@slash
async def forget_me(request: Request) -> None:
    text = msg(
        "Erase your id, name, ratings and settings from everything I keep? **This can't be undone.**\n"
        "You leave any game you're playing. Your opponents keep their ratings and games."
    )
    row = [
        Button(ids.FORGET.id(), msg("Forget me"), Style.RED),
        Button(ids.DISMISS.id(), msg("Keep everything")),
    ]
    await request.reply.send(Frame(text, [row]))


async def forget(request: Request) -> None:
    app, user_id = request.app, request.visitor.user_id
    await request.reply.acknowledge()
    elsewhere = await app.store.games.adopt_person(user_id, request.visitor.shard, app.clock.now())
    await app.lobby.restore(elsewhere)
    tables = app.lobby.tables_of(user_id)
    for table in tables:
        with suppress(DamagedGame):  # the store ends it below
            if table.record.stage is Stage.LIVE:
                table.require_whole()
            table.leave(table.record.seat_of(user_id) or 0)
    await asyncio.gather(*(table.save_state.stored() for table in tables))
    app.lessons.end(user_id)
    await app.store.people.forget(user_id, app.clock.now())
    app.languages.forget(user_id)
    await app.tournaments.catch_up()
    await request.reply.replace(
        Frame(msg("Done: I've forgotten you. Messages already in Discord stay until they are deleted there."))
    )

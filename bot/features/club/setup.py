"""Showing and changing a server's settings, for its moderators."""

import discord

from bot.chat import languages
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.request import Request
from bot.features.club import panel
from bot.features.club.queries import Clubs
from bot.features.club.rules import moderated_server
from engine.text import msg


def _panel(request: Request, guild: discord.Guild) -> list[Frame]:
    place, settings = request.visitor.place, request.app.part(Clubs).settings(guild.id)
    return panel.settings_frames(settings, guild, place.parent_id or place.channel_id)


async def open_panel(request: Request) -> None:
    await request.reply.send(*_panel(request, moderated_server(request)))


async def turn_to(request: Request, kind: str, page: str) -> None:
    guild, clubs = moderated_server(request), request.app.part(Clubs)
    await request.reply.acknowledge()
    if kind == "log":
        await request.reply.replace(panel.log_frame(await clubs.log(guild.id), int(page)))
    elif kind == "bars":
        await request.reply.replace(panel.bars_frame(await clubs.barred(guild.id), int(page)))
    else:
        await request.reply.replace(*_panel(request, guild))


async def switch(request: Request, name: str, value: str) -> None:
    await _change(request, moderated_server(request), name, value == "on")


async def pick(request: Request, name: str) -> None:
    guild, data = moderated_server(request), dict(request.interaction.data or {})
    values = data.get("values")
    picked = [str(each) for each in values] if isinstance(values, list) else []
    if name == "language":
        await _change(
            request, guild, name, next((each for each in picked if each in languages.catalogs()), None)
        )
        return
    chosen = tuple(sorted(int(each) for each in picked if each.isdecimal()))
    if name == "seat_role" and guild.id in chosen:
        await request.reply.replace(*_panel(request, guild))
        raise Refusal(msg("I never ping everyone. Pick a role that people choose to have."))
    await _change(request, guild, name, chosen if name == "game_channels" else next(iter(chosen), None))


async def _change(request: Request, guild: discord.Guild, name: str, value: object) -> None:
    await request.reply.acknowledge()
    try:
        await request.app.part(Clubs).change(
            guild.id, request.visitor.user_id, request.app.clock.now(), **{name: value}
        )
    finally:  # a picker goes on showing a choice that wasn't stored until its message is edited
        await request.reply.replace(*_panel(request, guild))

"""Showing and changing a server's settings, for its moderators."""

import discord

from bot import languages
from bot.flows.call import Call
from bot.flows.club_rules import moderated_server
from bot.messages import club_panel
from bot.messages.frame import Frame
from bot.play.game import Refusal
from engine.text import msg


def _panel(call: Call, guild: discord.Guild) -> list[Frame]:
    place, settings = call.visitor.place, call.host.store.clubs.copy.settings(guild.id)
    return club_panel.settings_frames(settings, guild, place.parent_id or place.channel_id)


async def open_panel(call: Call) -> None:
    await call.reply.send(*_panel(call, moderated_server(call)))


async def turn_to(call: Call, kind: str, page: str) -> None:
    guild, clubs = moderated_server(call), call.host.store.clubs
    await call.reply.acknowledge()
    if kind == "log":
        await call.reply.replace(club_panel.log_frame(await clubs.log(guild.id), int(page)))
    elif kind == "bars":
        await call.reply.replace(club_panel.bars_frame(await clubs.barred(guild.id), int(page)))
    else:
        await call.reply.replace(*_panel(call, guild))


async def switch(call: Call, name: str, value: str) -> None:
    await _change(call, moderated_server(call), name, value == "on")


async def pick(call: Call, name: str) -> None:
    guild, data = moderated_server(call), dict(call.interaction.data or {})
    values = data.get("values")
    picked = [str(each) for each in values] if isinstance(values, list) else []
    if name == "language":
        await _change(
            call, guild, name, next((each for each in picked if each in languages.catalogs()), None)
        )
        return
    chosen = tuple(sorted(int(each) for each in picked if each.isdecimal()))
    if name == "seat_role" and guild.id in chosen:
        await call.reply.replace(*_panel(call, guild))
        raise Refusal(msg("I never ping everyone. Pick a role that people choose to have."))
    await _change(call, guild, name, chosen if name == "game_channels" else next(iter(chosen), None))


async def _change(call: Call, guild: discord.Guild, name: str, value: object) -> None:
    await call.reply.acknowledge()
    try:
        settings = await call.host.store.clubs.change(
            guild.id, call.visitor.user_id, call.host.clock.now(), **{name: value}
        )
        call.host.languages.servers.set(guild.id, settings.language)
    finally:  # a picker goes on showing a choice that wasn't stored until its message is edited
        await call.reply.replace(*_panel(call, guild))

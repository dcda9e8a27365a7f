"""The private panel of `/club setup`: the settings, the log, and the list of barred members."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.chat import languages, permissions
from bot.chat.buttons import PAGE, Button, ButtonKind, Style
from bot.chat.frame import Frame, Picker
from bot.chat.markup import countdown, small_print
from bot.features.club.cache import ClubSettings
from bot.features.club.queries import Action, ActionKind
from engine.text import Text, joined, msg, msg_as

CLUB_PAGE = ButtonKind[str, str]("club-page", "settings|log|bars", PAGE)
CLUB_SET = ButtonKind[str, str]("club-set", "threads|only_moderators_start_tournaments", "on|off")
CLUB_PICK = ButtonKind[str]("club-pick", "game_channels|seat_role|announcements|language")
"""A picker, whose interaction carries what was picked."""

MOST_GAME_CHANNELS = 25
"""As many as Discord's picker takes."""

LINES_A_PAGE = 20
MOST_WARNINGS, MOST_NAMED = 3, 3
"""Warnings under each setting, and channels named in one line. They keep a page within one message."""

_POSTABLE = (discord.ChannelType.text, discord.ChannelType.news)
_PLAYABLE = (*_POSTABLE, discord.ChannelType.voice, discord.ChannelType.forum, discord.ChannelType.media)

_NONE = msg_as("no role or channel is chosen", "None")
_TITLES = {
    "game_channels": msg("Game channels"),
    "threads": msg("A thread for each table"),
    "seat_role": msg("Role to ping for open seats and events"),
    "announcements": msg("Channel for announcements"),
    "only_moderators_start_tournaments": msg("Who starts tournaments and game nights"),
    "language": msg("Language of public messages"),
}


_UNSET = {
    "game_channels": msg("Any channel"),
    "seat_role": _NONE,
    "announcements": _NONE,
    "language": msg("That of whoever starts the game"),
}
"""What each picker says while nothing is chosen."""
_SWITCHES = {
    "threads": (msg("Off"), msg("On")),
    "only_moderators_start_tournaments": (msg("Everyone"), msg("Moderators")),
}
"""The labels for False and for True."""


def settings_frames(settings: ClubSettings, guild: discord.Guild, here: int) -> list[Frame]:
    """Permissions are checked in the game channels, or without any in the channel `here`."""
    tables = [each for each in map(guild.get_channel, settings.game_channels or [here]) if each]
    role = guild.get_role(settings.seat_role or 0)
    news = [each for each in [guild.get_channel(settings.announcements or 0)] if each]
    threadable = [each for each in tables if isinstance(each, discord.TextChannel) and settings.threads]
    role_warnings = _warnings(tables, ["mention_everyone"]) if role and not role.mentionable else []
    if role_warnings:
        role_warnings.append(msg("Or let anyone mention the role, in its settings."))

    game_channels = ui.ChannelSelect[Any](
        default_values=tables if settings.game_channels else [],
        channel_types=list(_PLAYABLE),
        max_values=MOST_GAME_CHANNELS,
    )
    seat_role = ui.RoleSelect[Any](default_values=[role] if role else [])
    announcements = ui.ChannelSelect[Any](default_values=news, channel_types=list(_POSTABLE))
    language = ui.Select[Any]()
    for code, name in {"unset": _UNSET["language"], **languages.names()}.items():
        language.add_option(label=name, value=code, default=code == (settings.language or "unset"))
    more = [
        Button(CLUB_PAGE.id("log", "0"), msg_as("the list of moderators' actions", "Log")),
        Button(CLUB_PAGE.id("bars", "0"), msg("Barred")),
    ]
    heading = joined("", ["## ", msg("This server's club")])
    return [
        _picker("game_channels", _warnings(tables, permissions.TO_PLAY), game_channels, lead=[heading]),
        _switch("threads", settings.threads, _warnings(threadable, permissions.FOR_THREADS)),
        _picker("seat_role", role_warnings, seat_role),
        _picker("announcements", _warnings(news, permissions.TO_POST), announcements),
        _switch("only_moderators_start_tournaments", settings.only_moderators_start_tournaments, []),
        _picker("language", [], language),
        Frame(small_print(msg("Each change is saved at once.")), [more]),
    ]


def _title(name: str) -> str:
    return Text("**{title}**", {"title": _TITLES[name]})


def _picker(name: str, warnings: Sequence[str], picker: Picker, lead: Sequence[str] = ()) -> Frame:
    picker.custom_id, picker.placeholder, picker.min_values = CLUB_PICK.id(name), _UNSET[name], 0
    return Frame(joined("\n", [*lead, _title(name), *warnings]), picker=picker)


def _switch(name: str, on: bool, warnings: Sequence[str]) -> Frame:
    off_label, on_label = _SWITCHES[name]
    row = [
        Button(
            CLUB_SET.id(name, value),
            joined("", ["✓ ", label]) if chosen else label,
            Style.GREEN if chosen else Style.GREY,
        )
        for value, label, chosen in (("off", off_label, not on), ("on", on_label, on))
    ]
    return Frame(joined("\n", [_title(name), *warnings]), [row])


def _warnings(channels: Sequence[discord.abc.GuildChannel], needed: Sequence[str]) -> list[str]:
    where = defaultdict(list)
    for channel in channels:
        if missing := permissions.lacking(channel, needed):
            where[tuple(missing)].append(channel.id)
    return [
        msg(
            "⚠️ In {channels} I'm missing **{permissions}**.",
            channels=_channels(ids),
            permissions=joined(", ", [permissions.NAMES[name] for name in names]),
        )
        for names, ids in list(where.items())[:MOST_WARNINGS]
    ]


def log_frame(actions: Sequence[Action], page: int) -> Frame:
    lines = [joined(" ", [countdown(each.at), _told(each)]) for each in actions]
    return _paged("log", msg("What moderators did"), lines or [msg("Nothing yet.")], page)


def bars_frame(user_ids: Sequence[int | None], page: int) -> Frame:
    lines = [joined(" ", [_member(each), f"`{each}`"]) if each else _member(None) for each in user_ids]
    return _paged("bars", msg("Barred members"), lines or [msg("Nobody is barred.")], page)


def _member(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else msg("A former player")


def _told(action: Action) -> str:
    who, member = _member(action.moderator_id), _member(action.member_id)
    match action.kind:
        case ActionKind.END:
            return msg(
                "{moderator} ended game `{game}` of {member}.",
                moderator=who,
                member=member,
                game=action.subject,
            )
        case ActionKind.BAR:
            return msg("{moderator} barred {member}.", moderator=who, member=member)
        case ActionKind.UNBAR:
            return msg("{moderator} unbarred {member}.", moderator=who, member=member)
        case ActionKind.VOID:
            return msg("{moderator} voided game `{game}`.", moderator=who, game=action.subject)
        case ActionKind.SET:
            name, has_value, value = (action.subject or "").partition("=")
            if not has_value:
                return msg("{moderator} changed **{setting}**.", moderator=who, setting=_TITLES[name])
            return msg(
                "{moderator} set **{setting}** to: {value}",
                moderator=who,
                setting=_TITLES[name],
                value=_value(name, value),
            )


def _value(name: str, logged: str) -> str:
    """A setting's value, as the panel shows it."""
    if name in _SWITCHES:
        return _SWITCHES[name][bool(logged)]
    if not logged:
        return _UNSET[name]
    if name == "language":
        return languages.names().get(logged, logged)
    return f"<@&{logged}>" if name == "seat_role" else _channels(logged.split())


def _channels(ids: Sequence[int | str]) -> str:
    named = " ".join(f"<#{each}>" for each in ids[:MOST_NAMED])
    return f"{named} +{len(ids) - MOST_NAMED}" if len(ids) > MOST_NAMED else named


def _paged(kind: str, title: str, lines: Sequence[str], page: int) -> Frame:
    last = (len(lines) - 1) // LINES_A_PAGE
    page = min(max(page, 0), last)
    row = [Button(CLUB_PAGE.id("settings", "0"), msg("Back"))]
    if last:
        row += [
            Button(CLUB_PAGE.id(kind, str(page - 1)), "◀", disabled=page == 0),
            Button(CLUB_PAGE.id(kind, str(page + 1)), "▶", disabled=page == last),
        ]
    shown = lines[page * LINES_A_PAGE :][:LINES_A_PAGE]
    return Frame(joined("\n", [joined("", ["## ", title]), *shown]), [row])

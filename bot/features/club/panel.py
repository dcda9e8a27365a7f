"""The private panel of `/club setup`: the settings, the log, and the list of barred members."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.chat import languages, permissions
from bot.chat.buttons import PAGE, Button, ButtonKind, Style
from bot.chat.frame import Frame, Picker
from bot.chat.markup import countdown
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
MOST_WARNINGS, MOST_NAMED = 3, 5
"""Warnings under each setting, and channels in each warning. They keep the panel within one message."""

_POSTABLE = (discord.ChannelType.text, discord.ChannelType.news)
_PLAYABLE = (*_POSTABLE, discord.ChannelType.voice, discord.ChannelType.forum, discord.ChannelType.media)

_NONE = msg_as("no role or channel is chosen", "None")
_TITLES = {
    "game_channels": msg("Game channels"),
    "threads": msg("A thread for each table"),
    "seat_role": msg("Role to ping for open seats"),
    "announcements": msg("Channel for announcements"),
    "only_moderators_start_tournaments": msg("Who starts tournaments"),
    "language": msg("Language of public messages"),
}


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
        placeholder=msg("Any channel"),
        default_values=tables if settings.game_channels else [],
        channel_types=list(_PLAYABLE),
        max_values=MOST_GAME_CHANNELS,
    )
    seat_role = ui.RoleSelect[Any](placeholder=_NONE, default_values=[role] if role else [])
    announcements = ui.ChannelSelect[Any](
        placeholder=_NONE, default_values=news, channel_types=list(_POSTABLE)
    )
    language = ui.Select[Any]()
    for code, name in {"unset": msg("That of whoever starts the game"), **languages.names()}.items():
        language.add_option(label=name, value=code, default=code == (settings.language or "unset"))
    only_moderators = "only_moderators_start_tournaments"
    more = [
        Button(CLUB_PAGE.id("log", "0"), msg_as("the list of moderators' actions", "Log")),
        Button(CLUB_PAGE.id("bars", "0"), msg("Barred")),
    ]
    heading = joined("", ["## ", msg("This server's club")])
    return [
        _section("game_channels", _warnings(tables, permissions.TO_PLAY), game_channels, lead=[heading]),
        Frame(
            joined("\n", [_title("threads"), *_warnings(threadable, permissions.FOR_THREADS)]),
            [_switch("threads", settings.threads, msg("Off"), msg("On"))],
        ),
        _section("seat_role", role_warnings, seat_role),
        _section("announcements", _warnings(news, permissions.TO_PLAY), announcements),
        Frame(
            _title(only_moderators),
            [
                _switch(
                    only_moderators, getattr(settings, only_moderators), msg("Everyone"), msg("Moderators")
                )
            ],
        ),
        _section("language", [], language),
        Frame(joined("", ["-# ", msg("Each change is saved at once.")]), [more]),
    ]


def _title(name: str) -> str:
    return Text("**{title}**", {"title": _TITLES[name]})


def _section(name: str, warnings: Sequence[str], picker: Picker, lead: Sequence[str] = ()) -> Frame:
    picker.custom_id, picker.min_values = CLUB_PICK.id(name), 0
    return Frame(joined("\n", [*lead, _title(name), *warnings]), picker=picker)


def _switch(name: str, on: bool, off_label: str, on_label: str) -> list[Button]:
    return [
        Button(
            CLUB_SET.id(name, value),
            joined("", ["✓ ", label]) if chosen else label,
            Style.GREEN if chosen else Style.GREY,
        )
        for value, label, chosen in (("off", off_label, not on), ("on", on_label, on))
    ]


def _warnings(channels: Sequence[discord.abc.GuildChannel], needed: Sequence[str]) -> list[str]:
    where = defaultdict(list)
    for channel in channels:
        if missing := permissions.lacking(channel, needed):
            where[tuple(missing)].append(channel.mention)
    return [
        msg(
            "⚠️ In {channels} I'm missing **{permissions}**.",
            channels=" ".join(mentions[:MOST_NAMED] + ["…"] * (len(mentions) > MOST_NAMED)),
            permissions=joined(", ", [permissions.NAMES[name] for name in names]),
        )
        for names, mentions in list(where.items())[:MOST_WARNINGS]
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
            return msg(
                "{moderator} changed **{setting}**.", moderator=who, setting=_TITLES[action.subject or ""]
            )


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

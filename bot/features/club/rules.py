"""A server's own rules: its language, who moderates, and who may play where."""

import discord

from bot.chat import languages
from bot.chat.application import invite_link
from bot.chat.refusal import Refusal
from bot.core.app import App
from bot.core.request import Request
from bot.features.club.queries import Clubs
from bot.table.records import Place
from engine.text import joined, msg


def is_moderator(request: Request) -> bool:
    """Whether the caller has Manage Server at this moment."""
    permissions = request.interaction.permissions
    return request.interaction.guild_id is not None and (
        permissions.manage_guild or permissions.administrator
    )


def moderated_server(request: Request) -> discord.Guild:
    """The server that the caller moderates. Raises `Refusal` for anyone else, or if the bot isn't in it."""
    if not is_moderator(request):
        raise Refusal(msg("Only someone with the **Manage Server** permission can do that."))
    guild = request.app.client.get_guild(request.interaction.guild_id or 0)
    if guild is None:
        link = invite_link(request.interaction.application_id)
        raise Refusal(msg("I must be a member of this server for that. Add me: <{link}>", link=link))
    if guild.unavailable:
        raise Refusal(msg("I'm still connecting to this server. Please try again shortly."))
    return guild


def server_language(app: App, guild_id: int) -> str | None:
    """The club's language, or else a Community server's own. No other server can set one in Discord."""
    chosen, guild = app.part(Clubs).settings(guild_id).language, app.client.get_guild(guild_id)
    if guild and "COMMUNITY" in guild.features:
        return languages.chosen(chosen, guild.preferred_locale.value)
    return chosen


def require_not_barred(clubs: Clubs, user_id: int, place: Place, name: str | None = None) -> None:
    """`name` is the person's, unless they are the one asking."""
    if clubs.is_barred(place.guild_id, user_id):
        raise Refusal(
            msg("**{name}** can't play in this server.", name=name)
            if name
            else msg("A moderator has barred you from games in this server.")
        )


def require_caller_not_barred(request: Request) -> None:
    require_not_barred(request.app.part(Clubs), request.visitor.user_id, request.visitor.place)


def require_may_sit(clubs: Clubs, user_id: int, place: Place, name: str | None) -> None:
    """Refuses someone who is barred, and any place but a game channel or one of its threads."""
    require_not_barred(clubs, user_id, place, name)
    channels = clubs.settings(place.guild_id).game_channels
    if channels and place.channel_id not in channels and place.parent_id not in channels:
        links = joined(" ", (f"<#{channel_id}>" for channel_id in channels))
        raise Refusal(msg("In this server, games are played in {channels}.", channels=links))

"""The bot's account at Discord: reaching it, checking its token, and the links that install it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
from discord.app_commands import AppInstallationType
from yarl import URL

from bot.chat.application import AUTHORIZE, PERMISSIONS, RateLimited, Unavailable, install_types, invite_link
from bot.cli.settings import Settings, SettingsError

PATIENCE = 15.0
SPARE_LOGINS = 50
"""Left unused of the day's gateway logins, as Discord resets the token of a bot that runs out."""

SHORT_WAIT = 5
"""The longest rate limit, in seconds, that a check sits out."""

_REJECTED = "Discord rejected DISCORD_TOKEN: press Reset Token on the application's Bot page, and use that."
_PERMISSION_NAMES = "View Channels, Send Messages, Send Messages in Threads and Attach Files"


@asynccontextmanager
async def reached(settings: Settings) -> AsyncIterator[discord.Client]:
    """Points discord.py at the settings' URLs, tries both without using a gateway login, and gives a client.

    Raises SettingsError or Unavailable, where discord.py would retry a wrong gateway URL for ever.
    A long rate limit raises `RateLimited`, in the client's later requests too.
    """
    discord.http.Route.BASE = settings.discord_api_url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url)
    token = settings.require_token()
    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(_raise_long_limits)
    async with discord.Client(intents=discord.Intents(guilds=True), http_trace=trace) as client:
        with explained(settings.discord_api_url):
            async with asyncio.timeout(PATIENCE):
                try:
                    await client.login(token)
                except (KeyError, TypeError, ValueError):
                    raise SettingsError("DISCORD_API_URL answers, but not as Discord's API does.") from None
                await _check_logins(client, len(settings.shard_ids))
        with explained(settings.discord_gateway_url):
            async with asyncio.timeout(PATIENCE):
                url = URL(settings.discord_gateway_url).with_query(v=10, encoding="json")
                await (await client.http.ws_connect(str(url))).close()
        yield client


def install_links(application: discord.AppInfo) -> Iterator[tuple[str, str]]:
    """An invitation and its link, for each kind of install that is switched on."""
    installs = install_types(application)
    if AppInstallationType.GUILD in installs:
        yield "Add it to a server", invite_link(application.id)
    if AppInstallationType.USER in installs:
        link = f"{AUTHORIZE}?client_id={application.id}&integration_type=1&scope=applications.commands"
        yield "Add it to your own account", link


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a refused token or a failed connection into SettingsError or Unavailable."""
    where = f"Discord can't be reached at {URL(url).origin()}"
    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code == 4004:
            raise SettingsError(_REJECTED) from None
        if error.code in (4010, 4011):
            raise SettingsError(
                "Discord refused the shards: raise SHARD_COUNT, or check SHARD_IDS."
            ) from None
        raise Unavailable(f"Discord closed the connection with code {error.code}.") from None
    except (discord.HTTPException, aiohttp.ClientResponseError) as error:
        if error.status == 429:
            answer = error.response if isinstance(error, discord.HTTPException) else error
            raise RateLimited.by(answer.headers) from None
        raise Unavailable(f"{where}: it answered with status {error.status}.") from None
    except TimeoutError:
        raise Unavailable(f"{where}: it gave no usable answer in time.") from None
    except aiohttp.ClientSSLError:
        raise Unavailable(f"{where}: no secure connection; check this machine's certificates.") from None
    except aiohttp.ClientError:
        raise Unavailable(f"{where}: the connection failed; check the network and the URL.") from None


async def _raise_long_limits(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
    """Left to itself, discord.py would sleep through the wait, or on some routes hide it."""
    if end.response.status == 429 and (limit := RateLimited.by(end.response.headers)).seconds > SHORT_WAIT:
        end.response.close()
        raise limit


async def _check_logins(client: discord.Client, needed: int) -> None:
    try:
        *_, limit = await client.http.get_bot_gateway()
    except discord.GatewayNotFound:
        return  # A proxy need not offer this route.
    if limit["remaining"] < needed + SPARE_LOGINS:
        raise Unavailable(
            f"Only {limit['remaining']} of today's gateway logins are left, so the bot won't connect for "
            f"{limit['reset_after'] // 60_000 + 1} min. Look for what keeps restarting it."
        )


def warnings(application: discord.AppInfo) -> Iterator[str]:
    """What should be changed in the Developer Portal."""
    if application.interactions_endpoint_url:
        yield "Clear Interactions Endpoint URL on the General Information page, or no command will arrive."
    if application.bot_require_code_grant:
        yield "Turn off Requires OAuth2 Code Grant on the Bot page, or the invite link won't work."
    installs = install_types(application)
    if AppInstallationType.GUILD not in installs:
        yield "Tick Guild Install on the Installation page, or no server can add the bot."
    if AppInstallationType.USER not in installs:
        yield "Tick User Install on the Installation page, so that friends can play in their own DMs."
    server = application.guild_integration_config
    if server and (link := server.oauth2_install_params) and not application.custom_install_url:
        if "bot" not in link.scopes:
            yield (
                "Add the bot scope under Guild Install on the Installation page, with the permissions "
                f"{_PERMISSION_NAMES}. Servers that use Discord's Add App button get no reminders without it."
            )
        elif not (link.permissions.administrator or link.permissions >= PERMISSIONS):
            yield f"Under Guild Install on the Installation page, choose the permissions {_PERMISSION_NAMES}."

"""The bot's account at Discord: reaching it, checking its token, and the links that install it."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import aiohttp
import discord
from yarl import URL

from bot.config import Settings, SettingsError

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)
PATIENCE = 15.0
SPARE_LOGINS = 50
"""Left unused of the day's gateway logins, as Discord resets the token of a bot that runs out."""

_AUTHORIZE = "https://discord.com/oauth2/authorize"
_REJECTED = "Discord rejected DISCORD_TOKEN: press Reset Token on the application's Bot page, and use that."


class Unavailable(Exception):
    """One line on why Discord can't be used just now."""


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    name: str
    warnings: tuple[str, ...]
    """What should be changed in the Developer Portal."""

    @property
    def invite_link(self) -> str:
        wanted = f"scope=bot+applications.commands&permissions={PERMISSIONS.value}"
        return f"{_AUTHORIZE}?client_id={self.id}&integration_type=0&{wanted}"

    @property
    def user_install_link(self) -> str:
        return f"{_AUTHORIZE}?client_id={self.id}&integration_type=1&scope=applications.commands"


async def reach(settings: Settings) -> Account:
    """Point discord.py at the settings' URLs, and try both. This uses up no gateway login.

    Raises SettingsError or Unavailable. discord.py alone would retry a wrong gateway URL for ever.
    """
    discord.http.Route.BASE = settings.discord_api_url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url)
    token = settings.require_token()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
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
        assert client.application is not None
        return Account(client.application.id, client.application.name, tuple(_warnings(client.application)))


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
        raise Unavailable(f"{where}: it answered with status {error.status}.") from None
    except TimeoutError:
        raise Unavailable(f"{where}: it gave no usable answer in time.") from None
    except aiohttp.ClientSSLError:
        raise Unavailable(f"{where}: no secure connection; check this machine's certificates.") from None
    except aiohttp.ClientError:
        raise Unavailable(f"{where}: the connection failed; check the network and the URL.") from None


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


def _warnings(application: discord.AppInfo) -> Iterator[str]:
    if application.interactions_endpoint_url:
        yield "Clear Interactions Endpoint URL on the General Information page, or no command will arrive."
    if application.bot_require_code_grant:
        yield "Turn off Requires OAuth2 Code Grant on the Bot page, or the invite link won't work."
    if application.user_integration_config is None:
        yield "Tick User Install on the Installation page, so that friends can play in their own DMs."

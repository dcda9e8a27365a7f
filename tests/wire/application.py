"""The application as set up in the Developer Portal, and its registered commands."""

from dataclasses import dataclass

from tests.wire.commands import check_definitions
from tests.wire.errors import Refusal
from tests.wire.places import INVITED

LOCALIZATIONS = ("name_localizations", "description_localizations")
DROPPED_WHEN_EMPTY = ("required", "autocomplete", "options", "choices", "channel_types", *LOCALIZATIONS)


@dataclass(slots=True)
class Installs:
    """The Installation page, as the bot wants it. A new application lacks the `bot` scope and permissions."""

    server: bool = True
    user: bool = True
    server_scopes: tuple[str, ...] = ("applications.commands", "bot")
    permissions: int = INVITED
    default_link: bool = True
    """Whether Discord provides the install link. Without one it reports no scopes."""

    def payload(self):
        server = {"scopes": list(self.server_scopes), "permissions": str(self.permissions)}
        user = {"scopes": ["applications.commands"], "permissions": "0"}
        config = {
            key: {"oauth2_install_params": params} if self.default_link else {}
            for key, params, on in (("0", server, self.server), ("1", user, self.user))
            if on
        }
        link = {"install_params": server} if self.default_link and self.server else {}
        return {"integration_types_config": config} | link


def info(discord):
    fixed = {
        "id": str(discord.bot_user.id),
        "name": discord.bot_user.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": {"id": "1", "username": "owner", "discriminator": "0", "avatar": None},
        "verify_key": "",
        "flags": 0,
    }
    return fixed | discord.installs.payload() | discord.application


def register(discord, definitions):
    """Replace the whole list. Defaults are filled in, and blanks are dropped."""
    check_definitions(definitions)
    supported = [int(key) for key in info(discord)["integration_types_config"]]
    for index, command in enumerate(definitions):
        if not set(command.get("integration_types") or ()) <= set(supported):
            # The refusal is documented; its wording here is ours.
            reason = "The application does not support this installation context."
            raise Refusal(50035, field=f"{index}.integration_types", reason=reason)
    ids = {command["name"]: command["id"] for command in discord.commands}
    defaults = {
        "application_id": str(discord.bot_user.id),
        "version": str(discord.snowflake()),
        "type": 1,
        "default_member_permissions": None,
        "dm_permission": True,
        "contexts": None,
        "nsfw": False,
    }
    discord.commands = [defaults | _without_blanks(each) for each in definitions]
    for command in discord.commands:
        command["id"] = ids.get(command["name"]) or str(discord.snowflake())
        command["integration_types"] = command.get("integration_types") or supported
        if command["default_member_permissions"] is not None:
            command["default_member_permissions"] = str(command["default_member_permissions"])


def without_localizations(nodes):
    return [
        {
            key: without_localizations(value) if key in ("options", "choices") else value
            for key, value in node.items()
            if key not in LOCALIZATIONS
        }
        for node in nodes
    ]


def _without_blanks(node):
    kept = {key: value for key, value in node.items() if value or key not in DROPPED_WHEN_EMPTY}
    if "options" in kept:
        kept["options"] = list(map(_without_blanks, kept["options"]))
    return kept

"""Slash commands: what Discord accepts in a sync, and what its client lets a user send."""

import re

from tests.wire.errors import require
from tests.wire.interaction import context_of

SUBCOMMAND, GROUP, STRING, INTEGER, BOOLEAN, USER, NUMBER = 1, 2, 3, 4, 5, 6, 10
TYPES = {STRING: str, INTEGER: int, BOOLEAN: bool, NUMBER: int | float}


def check_definitions(nodes, most=100):
    require(len(nodes) <= most, f"more than {most} commands or options")
    require(len({node["name"] for node in nodes}) == len(nodes), "a name is used twice")
    required = [bool(node.get("required")) for node in nodes]
    require(required == sorted(required, reverse=True), "a required option follows an optional one")
    for node in nodes:
        name = node["name"]
        require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"the name {name!r}")
        for description in _in_every_locale(node, "description"):
            require(1 <= len(description) <= 100, f"the description of {name} needs 1 to 100 characters")
        require(_size(node) <= 8000, f"{name} has more than 8,000 characters")
        check_choices(node.get("choices", []))
        check_definitions(node.get("options", []), 25)


def _in_every_locale(node, field):
    return [node.get(field, ""), *(node.get(f"{field}_localizations") or {}).values()]


def _size(node):
    """Of each name and description, only the longest translation counts."""
    own = sum(max(map(len, _in_every_locale(node, field))) for field in ("name", "description"))
    parts = [*node.get("options", []), *node.get("choices", [])]
    return own + len(str(node.get("value", ""))) + sum(map(_size, parts))


def check_choices(choices):
    require(len(choices) <= 25, "more than 25 choices")
    for choice in choices:
        for name in _in_every_locale(choice, "name"):
            require(1 <= len(name) <= 100, "a choice's name must have 1 to 100 characters")
        require(len(str(choice["value"])) <= 100, "a choice's value has more than 100 characters")


def invocation(channel, path, values, focused=None):
    """An interaction's `data`. Raises LookupError or ValueError for what the client wouldn't send."""
    name, *words = path.removeprefix("/").split()
    node = _named(channel.discord.commands, name)
    installed_to = 0 if channel.installed else 1
    if installed_to not in (node.get("integration_types") or [0]):
        raise LookupError(f"/{name} isn't offered with this kind of install")
    if context_of(channel) not in (node.get("contexts") or [0, 1, 2]):
        raise LookupError(f"/{name} isn't offered in this kind of channel")

    data = leaf = {"id": node["id"], "name": name, "type": 1}
    for word in words:
        node = _named([each for each in node.get("options", []) if each["type"] in (SUBCOMMAND, GROUP)], word)
        leaf["options"] = [{"name": word, "type": node["type"]}]
        leaf = leaf["options"][0]
    options = node.get("options", [])
    if any(option["type"] in (SUBCOMMAND, GROUP) for option in options):
        raise ValueError(f"/{path} needs a subcommand")
    missing = [
        option["name"] for option in options if option.get("required") and option["name"] not in values
    ]
    if missing and not focused:
        raise ValueError(f"/{path} needs {missing}")

    leaf["options"] = []
    for key, value in values.items():
        option = _named(options, key)
        sent = {"name": key, "type": option["type"]}
        if key == focused:
            if not option.get("autocomplete"):
                raise ValueError(f"{key} has no autocomplete")
            sent |= {"value": value, "focused": True}
        elif option["type"] == USER:
            sent["value"] = _resolve(data, channel, value)
        else:
            sent["value"] = _value(option, value)
        leaf["options"].append(sent)
    return data


def _named(nodes, name):
    for node in nodes:
        if node["name"] == name:
            return node
    raise LookupError(f"No {name!r} among {[node['name'] for node in nodes]}")


def _resolve(data, channel, user):
    resolved = data.setdefault("resolved", {"users": {}, "members": {}})
    resolved["users"][str(user.id)] = user.payload
    if channel.guild and user not in channel.guild.outsiders:
        resolved["members"][str(user.id)] = channel.member(user)
    return str(user.id)


def _value(option, value):
    if choices := option.get("choices"):
        for choice in choices:
            if value in (choice["name"], choice["value"]):
                return choice["value"]
        raise ValueError(f"{value!r} is none of {choices}")
    if not isinstance(value, TYPES[option["type"]]):
        raise ValueError(f"{value!r} has the wrong type for {option['name']}")
    size, bound = (len(value), "length") if option["type"] == STRING else (value, "value")
    if not option.get(f"min_{bound}", size) <= size <= option.get(f"max_{bound}", size):
        raise ValueError(f"{value!r} is out of range for {option['name']}")
    return value

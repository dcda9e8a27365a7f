"""What each REST route does. A handler returns the answer's JSON, or None for 204, or raises Refusal."""

import time
from dataclasses import dataclass, field

from tests.wire import threads
from tests.wire.application import info, register, without_localizations
from tests.wire.commands import check_choices
from tests.wire.content import EPHEMERAL, LOADING, Frame, compose, mentions
from tests.wire.errors import Refusal, require
from tests.wire.interaction import AUTOCOMPLETE, CLICK, COMMAND
from tests.wire.message import Message

NEW_MESSAGE, THINKING, SILENT, EDIT_CLICKED, CHOICES = 4, 5, 6, 7, 8
NONCE_LIFE = 180
"""Seconds. Discord promises only "the past few minutes"."""
ANSWERS = {
    COMMAND: (NEW_MESSAGE, THINKING),
    CLICK: (NEW_MESSAGE, THINKING, SILENT, EDIT_CLICKED),
    AUTOCOMPLETE: (CHOICES,),
}


@dataclass(slots=True)
class Call:
    route: str
    parts: list[str]
    query: str
    payload: object = None
    files: list = field(default_factory=list)
    headers: dict = field(default_factory=dict)
    interaction: object = None
    channel: object = None
    edited: Message | None = None


def login(discord, call):
    return discord.bot_user.payload


def application(discord, call):
    return info(discord)


def gateway(discord, call):
    total = discord.limits.logins
    limit = {
        "total": total,
        "remaining": total - discord.counts.logins,
        "reset_after": 0,
        "max_concurrency": 1,
    }
    return {"url": discord.gateway_url, "shards": discord.shard_count, "session_start_limit": limit}


def commands(discord, call):
    return discord.commands if _asks(call, "with_localizations") else without_localizations(discord.commands)


def sync(discord, call):
    register(discord, call.payload)
    return discord.commands


def callback(discord, call):
    interaction = call.interaction
    if interaction is None or call.parts[1] != str(interaction.id):
        raise Refusal(10062)
    interaction.check_open()
    answer, data = call.payload["type"], call.payload.get("data") or {}
    require(answer in ANSWERS[interaction.kind], "this type of answer doesn't suit the interaction")
    if answer == NEW_MESSAGE:
        interaction.original = _create(call, data)
    elif answer == THINKING:
        frame = Frame(call.route, LOADING | _flags(call, data) & EPHEMERAL)
        interaction.original = Message(call.channel, frame, interaction)
    elif answer == CHOICES:
        check_choices(data["choices"])
        interaction.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
    else:
        interaction.original = interaction.clicked
    frame = _edited(call, interaction.clicked, data) if answer == EDIT_CLICKED else None

    # Only now is it sure to succeed. Whoever sees the message change must find the click answered.
    interaction.accept(answer)
    if frame:
        _show(discord, call, interaction.original, frame)
    elif answer in (NEW_MESSAGE, THINKING):
        call.channel.post(interaction.original)
    return _callback_result(interaction) if _asks(call, "with_response") else None


def followup(discord, call):
    interaction = _by_token(discord, call)
    original = interaction.original
    if interaction.answer == THINKING and original.thinking and not original.deleted:
        return _show(discord, call, original, _edited(call, original, call.payload)).payload()
    if "0" not in interaction.owners and len(interaction.followups) >= discord.limits.user_install_followups:
        raise Refusal(40094)
    discord.buckets.take("followups", call.channel.id, discord.limits.channel_followups, scope="shared")
    message = _create(call, call.payload)
    interaction.followups.append(message)
    call.channel.post(message)
    return message.payload()


def token_get(discord, call):
    return _token_message(discord, call).payload()


def token_edit(discord, call):
    return _edit(discord, call, _token_message(discord, call))


def token_delete(discord, call):
    _token_message(discord, call).delete()


def dm_open(discord, call):
    return discord.dm(discord.users[int(call.payload["recipient_id"])]).payload()


def channel_create(discord, call):
    channel = _by_bot(discord, call, discord.limits.channel_creates, sending=True)
    require(not call.payload.get("flags", 0) & EPHEMERAL, "only an interaction's message can be private")
    nonce = call.payload.get("nonce")
    require(len(str(nonce)) <= 25, "a nonce has at most 25 characters")
    earlier = discord.nonces.get(nonce) if call.payload.get("enforce_nonce") else None
    if earlier and time.monotonic() - earlier.created_at < NONCE_LIFE:
        if earlier.deleted:
            raise Refusal(10008)
        return earlier.payload()
    discord.nonces[nonce] = message = _create(call, call.payload)
    channel.post(message)
    return message.payload()


def channel_get(discord, call):
    return _channel_message(discord, call, discord.limits.channel_edits).payload()


def channel_edit(discord, call):
    return _edit(discord, call, _channel_message(discord, call, discord.limits.channel_edits))


def channel_delete(discord, call):
    _channel_message(discord, call, discord.limits.channel_deletes).delete()


def _asks(call, option):
    return any(f"{option}={yes}" in call.query.lower() for yes in ("1", "true"))


def _callback_result(interaction):
    result = {"interaction": {"id": str(interaction.id), "type": interaction.kind}}
    if message := interaction.original:
        result["interaction"] |= {
            "response_message_id": str(message.id),
            "response_message_loading": message.thinking,
            "response_message_ephemeral": message.ephemeral,
        }
        if interaction.answer != SILENT:
            result["resource"] = {"type": interaction.answer, "message": message.payload()}
    return result


def _by_token(discord, call):
    if call.interaction is None:
        raise Refusal(50027)
    call.interaction.check_token()
    discord.buckets.take("token", call.interaction.id, discord.limits.per_token, call.headers)
    return call.interaction


def _token_message(discord, call):
    interaction, wanted = _by_token(discord, call), call.parts[4]
    if wanted == "@original":
        message = interaction.original
    else:
        own = (interaction.original, *interaction.followups)
        message = next((each for each in own if each and str(each.id) == wanted), None)
    if message is None or message.deleted:
        raise Refusal(10008)
    return message


def _by_bot(discord, call, rate, *, sending=False):
    if call.channel is None:
        raise Refusal(10003)
    discord.buckets.take(call.route, call.channel.id, rate, call.headers)
    call.channel.check_access(sending=sending)
    return call.channel


def _channel_message(discord, call, rate):
    message = _by_bot(discord, call, rate).by_id.get(int(call.parts[3]))
    if message is None or message.ephemeral:
        raise Refusal(10008)
    return message


def _flags(call, payload):
    forced = call.interaction and call.interaction.forced_private
    return (payload.get("flags") or 0) | (EPHEMERAL if forced else 0)


def _create(call, payload):
    call.channel.check_write(call.files, new=True)
    frame = compose(call.route, payload | {"flags": _flags(call, payload)}, call.files)
    return Message(call.channel, frame, call.interaction, mentions(frame, payload.get("allowed_mentions")))


def _edited(call, message, payload):
    if message.deleted:
        raise Refusal(10008)
    call.channel.check_write(call.files, new=False)
    return compose(call.route, payload, call.files, message.frame)


def _edit(discord, call, message):
    if time.monotonic() - message.created_at > discord.limits.old_after:
        discord.buckets.take("old", call.channel.id, discord.limits.old_edits, scope="shared", code=30046)
    return _show(discord, call, message, _edited(call, message, call.payload)).payload()


def _show(discord, call, message, frame):
    discord.counts.edits += 1
    call.edited = message
    message.show(frame)
    return message


ROUTES = {
    "GET users/@me": ("login", login),
    "GET oauth2/applications/@me": ("application", application),
    "GET applications/@me": ("application", application),
    "GET gateway/bot": ("gateway", gateway),
    "GET applications/*/commands": ("commands", commands),
    "PUT applications/*/commands": ("sync", sync),
    "POST interactions/*/*/callback": ("callback", callback),
    "POST webhooks/*/*": ("followup", followup),
    "GET webhooks/*/*/messages/*": ("token.get", token_get),
    "PATCH webhooks/*/*/messages/*": ("token.edit", token_edit),
    "DELETE webhooks/*/*/messages/*": ("token.delete", token_delete),
    "POST users/@me/channels": ("dm.open", dm_open),
    "POST channels/*/messages": ("channel.create", channel_create),
    "GET channels/*/messages/*": ("channel.get", channel_get),
    "PATCH channels/*/messages/*": ("channel.edit", channel_edit),
    "DELETE channels/*/messages/*": ("channel.delete", channel_delete),
    "POST channels/*/messages/*/threads": ("thread.start", threads.start),
    "PUT channels/*/thread-members/*": ("thread.add", threads.add_member),
    "PATCH channels/*": ("thread.change", threads.edit),
}

"""Someone at a Discord client."""

from tests.wire.commands import invocation
from tests.wire.content import BUTTON
from tests.wire.interaction import AUTOCOMPLETE, CLICK, COMMAND, Interaction
from tests.wire.message import TIMESTAMP


class User:
    def __init__(self, user_id, name, bot):
        self.id = user_id
        self.name = name
        self.mention = f"<@{user_id}>"
        self.locale = "en-US"
        self.pings = []
        self.has_app = False
        """Whether their own install is reported even where the server has one."""
        self.member = {"roles": [], "flags": 0, "joined_at": TIMESTAMP}
        self.payload = {
            "id": str(user_id),
            "username": f"user{user_id}",
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }

    def __repr__(self):
        return f"<user {self.name}>"

    @property
    def notifications(self):
        return [message.notification for message in self.pings]

    def run(self, channel, command, /, **options):
        self._check_in(channel)
        return Interaction(self, channel, COMMAND).send(invocation(channel, command, options))

    def autocomplete(self, channel, command, option, typed="", /, **others):
        self._check_in(channel)
        data = invocation(channel, command, others | {option: typed}, focused=option)
        return Interaction(self, channel, AUTOCOMPLETE).send(data)

    def click(self, message, button=None, *, custom_id=None):
        """Click by label, by a Button of this or an earlier frame, or by id."""
        hidden = not message.channel.allows(self, "view_channel")
        if hidden or message.owner not in (None, self) or message.dismissed:
            raise ValueError(f"{self!r} can't see {message!r}")
        if custom_id is None:
            custom_id = (message.button(button) if isinstance(button, str) else button).custom_id
        interaction = Interaction(self, message.channel, CLICK, message)
        live = any(each.custom_id == custom_id and not each.disabled for each in message.buttons)
        uninstalled = "1" not in interaction.owners and not message.channel.installed
        if message.deleted or custom_id is None or not live or uninstalled or message.channel.archived:
            interaction.status = "stale"
        elif self in message.pending:
            interaction.status = "blocked"
        else:
            interaction.send({"component_type": BUTTON, "custom_id": custom_id})
        return interaction

    def pick(self, message, custom_id, *chosen):
        """Choose channels, or options by value, in one of the message's pickers."""
        picker = message.frame.pickers[custom_id]
        values = [str(getattr(each, "id", each)) for each in chosen]
        data = {"component_type": picker["type"], "custom_id": custom_id, "values": values}
        return Interaction(self, message.channel, CLICK, message).send(data)

    def _check_in(self, channel):
        if channel.guild:
            may = channel.allows(self, "view_channel") and channel.allows(self, "use_application_commands")
        else:
            may = self in channel.people
        if channel.deleted or not may:
            raise ValueError(f"{self!r} can't type in that channel")

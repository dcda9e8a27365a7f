"""A loopback Discord, REST and gateway, against which the unmodified bot runs as a real process.

It follows Discord's documentation and users' reports; it has not been compared with Discord itself.

    async with Discord() as discord, BotProcess(discord, tmp_path) as bot:
        channel, ann = discord.guild().channel(), discord.user("Ann")
        table = await ann.run(channel, "spit", level="easy").reply()
        click = await ann.click(table, "Spit!")
        assert click.answered and click.latency < 1
        await table.until(lambda table: "Spit!" not in table.text)
        await bot.restart(kill=True)
        assert not discord.counts.malformed

Every wait takes `within=seconds` and raises a TimeoutError that shows what was there instead.

Discord(limits=Limits(), shard_count=1, history=True, pictures=False, seed=0)
    `history` keeps `message.history` and `discord.requests`; turn it off in benchmarks.
    `pictures` keeps the uploaded bytes.
    .user(name, bot=False)   .bot_user   .commands   .token   .api_url   .gateway_url
    .guild(shard=None).channel().thread()   .guild().forum().thread()
    .guild(commands_only=True)   installed without the bot: no GUILD_CREATE, and channel routes answer 50001
    .guild(bot_present=False)    the same, but the app is only user-installed, by whoever runs a command
    .dm(user)                with the bot
    .dm(user, friend)        between two people, where the app is only user-installed
    .installs                the Portal's Installation page (application.py): with `.user = False` a list of
                             commands that names that install is refused; `.server_scopes` may lack "bot"
    .application = {...}     replaces any fields of the application's info
    .replace_commands("ping", ...)   as another program would. `.commands` is as Discord returns it, with
                             defaults filled in and blanks dropped, so it never equals what was sent
    .limits                  lifetimes and rates, changeable at any time (limits.py)
    .counts                  429s, late and missing answers, malformed requests and more (counts.py)
    .expire_tokens()         every interaction so far is now over 15 minutes old
    await .until(condition)  polls anything else

User: these four send at once and return an Interaction. Await it for the answer, or don't, to race two.
    .run(channel, "spite challenge", opponent=bob, side_pile=10)   a choice by name or value
    .autocomplete(channel, "play", "move", "9h")
    .click(message, "label" | Button)   .click(message, custom_id="...")
    .pick(message, custom_id, channel | "value", ...)   in one of `message.frame.pickers`
    .pings                   the messages that notified this user
    .notifications           what their phone showed for each: blank for Components V2
    .has_app = True          their commands name their own install beside the server's
    What no client could even try (an unknown command or label, another's private message) raises.

Interaction: awaiting never raises, and ends at the answer or after 3 s.
    .status      "waiting", "answered", "unanswered"; or, never sent, "blocked" (the user's last click there
                 is pending) and "stale" (the button is disabled or gone, its message or the install is
                 gone, or its thread is archived)
    .answered   .answer (4 to 8)   .latency (seconds, at Discord)   .choices ({name: value})   .id
    .original   .followups   .messages (every new message it caused)
    .owners                  the installs that authorized it; for a click, those that made the message
    .deliver_again()         the gateway repeats it
    await .reply()           its first new message, once that is past "thinking"

Message
    .text   .rows   .buttons   .labels   .button(label)   .has_picture
    .pictures (each with .filename, .alt, .size and .data)
    .ephemeral   .owner   .thinking   .deleted   .pings (user ids, "everyone", "role")   .notification
    .mentions (silent ones too)   .wasted_pings (those edited away at once)
    .version   .frame   .history   immutable Frames, with .at (time.monotonic), .route and the raw .components
    await .until(lambda message: ...)   await .changed()   .subscribe(callback) -> unsubscribe
    .delete()   .dismiss() (a private one; the bot isn't told)   .age(seconds)

Channel
    .messages   .visible_to(user)   await .message(lambda message: ...)   .subscribe(callback)
    .revoke("attach_files", ...)   .grant(...)   .delete()   .archive(locked=False)   .guild.uploads_blocked
    .shard = 1               sends its interactions to that shard, whatever its guild
    `revoke` is about the bot: without "view_channel" interactions still arrive, and only their tokens work.
    The channel then reaches the bot obfuscated, with a made-up overwrite that denies everyone.
    .members   .hides_after            of a thread. A mention adds a member; adding one notifies them
    .deny(user, "view_channel")        they can't see it or be pinged in it, as their resolved member says
    .deny(user, "use_external_apps")   a user install's replies to them are forced private

Guild
    .remove_bot()   .add_bot()   .begin_outage()   .end_outage()   .outsiders (users who aren't members)
    .moderators (users with Manage Server)   A thread that the bot starts is `discord.channels[message.id]`.

Faults (faults.py has the route names, and the options times, seconds, chance, channel and uploads)
    discord.faults.round_trip = 0.4; .upload = 0.8; .jitter = 0.1     seconds; jitter also reorders
    discord.faults.error("*.edit", 10008)   .server_error("callback", 502, after=False)
        .rate_limit("token.edit", retry_after=1, seconds=3)   .drop("followup", after=True)
        .stall("token.edit", 2)   .revert("*.edit")   .clear()
        .error("*", 50035, uploads=True, field="attachments.0")   .error("followup", 12345, status=403)
        .exhaust("channel.edit", 12)   429s that count down    .block(3600)   Cloudflare's page, on all routes
        .limit_threads()   429s of four minutes for new threads
    discord.gateway.drop(resumable=True)   .close(4004)   .refusing = True   .connected (shard ids)

BotProcess(discord, folder, env={"DATABASE_URL": ...}, shard_ids=None)
    await .start(wait=True)   .ready()   .terminate()   .kill()   .restart(kill=False)   .exited()
    .log   await .logged("text")   .running   .returncode   .cpu_time   .rss   .database
    with bot.frozen(): ...   stops the process for the length of the block
"""

from tests.wire.content import Button, Frame, Picture
from tests.wire.interaction import Interaction
from tests.wire.limits import Limits, Rate
from tests.wire.message import Message
from tests.wire.places import Channel, Guild
from tests.wire.process import BotProcess
from tests.wire.server import Discord
from tests.wire.user import User

__all__ = [
    "BotProcess",
    "Button",
    "Channel",
    "Discord",
    "Frame",
    "Guild",
    "Interaction",
    "Limits",
    "Message",
    "Picture",
    "Rate",
    "User",
]

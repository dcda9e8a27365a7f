"""The command list at Discord, and what `doctor` says of it, of the application and of a channel."""

import logging
import math
import re

import pytest

from bot.app import FEATURES
from bot.chat import registration
from bot.chat.tasks import drain
from bot.cli import channel_trial
from bot.cli import settings as config
from bot.cli.account import reached
from bot.cli.main import main
from bot.core.feature import all_commands
from bot.db.store import Store
from bot.games import GAMES
from tests.command_line import DATABASE

COMMANDS = all_commands(GAMES, FEATURES)


@pytest.fixture
def start(command, caplog):
    """Registers the commands as a starting bot does, and returns what was logged."""

    async def start():
        logging.root.addHandler(caplog.handler)
        caplog.clear()
        store = await Store.open(DATABASE)
        try:
            async with reached(config.load()) as client:
                await registration.register_commands(registration.command_tree(client, COMMANDS), store)
        finally:
            await store.close()
        return caplog.text

    return start


async def test_commands_are_written_only_when_discords_differ(start, command, discord):
    await start()
    await start()
    assert (discord.counts.routes["sync"], len(discord.commands)) == (1, len(COMMANDS))
    status, output = await command("doctor")
    assert (status, f"Discord has all {len(COMMANDS)}" in output) == (0, True)


@pytest.mark.parametrize(
    ("tamper", "named"),
    [
        (lambda discord: discord.replace_commands(), "/help"),
        (lambda discord: discord.replace_commands("about"), "/about"),
        (lambda discord: discord.commands[0]["options"].pop(), "(/spit)"),
        (lambda discord: discord.commands[0].update(integration_types=[0]), "(/spit)"),
    ],
)
async def test_replaced_commands_fail_doctor_and_come_back_at_a_start(start, command, discord, tamper, named):
    await start()
    tamper(discord)
    status, output = await command("doctor")
    assert (status, "FAIL  Another program" in output, named in output) == (1, True, True)
    assert "Putting them back" in await start()
    assert (await command("doctor"))[0] == 0


@pytest.mark.parametrize(
    ("off", "installs", "contexts", "fix", "link"),
    [
        ("user", [0], [0, 1], "Tick User Install", "integration_type=1"),
        ("server", [1], [0, 1, 2], "Tick Guild Install", "integration_type=0"),
    ],
)
async def test_only_the_installs_that_are_on_are_registered(
    start, command, discord, off, installs, contexts, fix, link
):
    setattr(discord.installs, off, False)
    await start()
    offered = {each["name"]: (each["integration_types"], each["contexts"]) for each in discord.commands}
    for_servers = {each.name for each in COMMANDS if each.allowed_installs and not each.allowed_installs.user}
    assert "club" in for_servers
    expected = {each.name: (installs, contexts) for each in COMMANDS if each.name not in for_servers}
    assert offered == expected | dict.fromkeys(for_servers if off == "user" else (), ([0], [0]))
    status, output = await command("doctor")
    assert (status, fix in output, link in output) == (0, True, False)

    setattr(discord.installs, off, True)
    assert (await command("doctor"))[0] == 1
    await start()
    assert discord.commands[0]["integration_types"] == [0, 1]


@pytest.mark.parametrize(
    ("code", "status", "fix"),
    [(50035, 400, "Installation"), (30034, 400, "tomorrow"), (0, 503, "few minutes")],
)
async def test_a_refusal_is_logged_with_its_fix_and_fails_doctor(start, command, discord, code, status, fix):
    discord.faults.error("sync", code, status=status)
    assert re.search(f"ERROR.*Discord refused the slash commands.*{fix}", await start())
    status, output = await command("doctor")
    assert (status, "it refused them" in output) == (1, True)
    await start()
    assert (await command("doctor"))[0] == 0


@pytest.mark.parametrize(
    "limit", [lambda faults: faults.rate_limit("sync", 0.2), lambda faults: faults.block(1)]
)
async def test_a_rate_limit_on_the_commands_is_waited_out_after_the_start(
    command, discord, monkeypatch, limit
):
    monkeypatch.setattr(registration, "START_DELAY", 0)
    store = await Store.open(DATABASE)
    async with reached(config.load()) as client:
        limit(discord.faults)
        await registration.register_commands(registration.command_tree(client, COMMANDS), store)
        assert not discord.commands
        await drain(10)
    await store.close()
    assert len(discord.commands) == len(COMMANDS)
    assert discord.counts.rate_limited == 1


async def test_doctor_names_what_discords_own_install_link_lacks(command, discord):
    discord.installs.server_scopes, discord.installs.permissions = ("applications.commands",), 0
    assert "WARN  Add the bot scope" in (await command("doctor"))[1]
    discord.installs.server_scopes += ("bot",)
    assert "choose the permissions" in (await command("doctor"))[1]
    discord.installs.default_link = False
    assert "WARN" not in (await command("doctor"))[1]


@pytest.fixture
def channel(discord, monkeypatch):
    monkeypatch.setattr(channel_trial, "PAUSE", 0)
    return discord.guild().channel()


async def test_doctor_posts_edits_and_deletes_a_table(command, discord, channel, tmp_path):
    posted = []
    channel.subscribe(posted.append)
    link = f"https://discord.com/channels/{channel.guild.id}/{channel.id}"
    status, output = await command("doctor", "--channel", link)
    assert (status, len(re.findall(r"ok    Channel: .* in \d+ ms", output))) == (0, 6)
    frames = posted[0].history
    assert [bool(frame.pictures) for frame in frames] == [True, True, False, True, False]
    assert all(button.disabled for button in posted[0].buttons)
    assert "Spit!" in posted[0].labels[1]
    assert (channel.messages, discord.counts.malformed, discord.counts.logins) == ([], [], 0)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda channel: channel.revoke("view_channel"), "lacks View Channel"),
        (lambda channel: channel.revoke("send_messages"), "lacks Send Messages"),
        (lambda channel: channel.revoke("attach_files"), "lacks Attach Files"),
        (lambda channel: setattr(channel.guild, "uploads_blocked", True), "limited uploads"),
        (lambda channel: channel.delete(), "no such channel"),
        (lambda channel: channel.discord.faults.error("channel.edit", 50035, times=math.inf), "Invalid Form"),
    ],
)
async def test_doctor_names_what_is_wrong_with_a_channel(command, channel, spoil, said):
    spoil(channel)
    status, output = await command("doctor", "--channel", f"<#{channel.id}>")
    assert (status, said in output, channel.messages) == (1, True, [])


async def test_doctor_names_a_server_that_added_only_the_commands(command, discord):
    channel = discord.guild(commands_only=True).channel()
    status, output = await command("doctor", "--channel", str(channel.id))
    assert (status, "isn't a member of that server" in output, "scope=bot" in output) == (1, True, True)


async def test_a_block_during_the_trial_ends_it_without_another_request(command, discord, channel):
    channel.subscribe(lambda _: discord.faults.block(3600))
    status, output = await command("doctor", "--channel", str(channel.id))
    assert (status, "Delete it by hand" in output, "wait of 60 min" in output) == (1, True, True)
    assert discord.counts.blocked == 1


async def test_a_channels_name_is_not_taken_for_its_id(command, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["doctor", "--channel", "#general"])
    assert "Copy Link" in capsys.readouterr().err

"""`/club setup`, what its choices do, and the bot's arrival in a server and removal from it."""

import discord
import pytest
from simcord import SetupError

from bot.chat.limits import RateLimit
from bot.features.club.cache import ClubSettings
from bot.features.club.queries import KEPT_AFTER_REMOVAL, Action, ActionKind
from bot.features.club.tidying import tidy


async def test_the_panel_stores_each_choice_and_logs_it(club):
    mia, news, role = (
        club.moderator(),
        club.guild.create_text_channel("news"),
        club.guild.create_role("Cards"),
    )
    panel = await club.slash(mia, "club setup")
    assert panel.private
    await club.pick(mia, panel, "club-pick:game_channels", [club.channel, news])
    await club.pick(mia, panel, "club-pick:seat_role", [role])
    await club.pick(mia, panel, "club-pick:announcements", [news])
    await club.tap(mia, panel, "threads:on")
    await club.tap(mia, panel, "only_moderators_start_tournaments:on")
    await club.pick(mia, panel, "club-pick:language", ["pt_BR"])
    await club.restart()
    chosen = ClubSettings((club.channel.id, news.id), True, role.id, news.id, True, "pt_BR")
    assert club.store.clubs.settings(club.guild.id) == chosen
    assert [int(each["id"]) for each in panel.pickers["club-pick:seat_role"]["default_values"]] == [role.id]
    assert "⚠️" not in panel.text

    refusal = await club.pick(mia, panel, "club-pick:seat_role", [club.guild.default_role])
    assert "never ping everyone" in refusal.text
    await club.pick(mia, panel, "club-pick:announcements", [])
    await club.pick(mia, panel, "club-pick:language", ["unset"])
    assert club.store.clubs.settings(club.guild.id) == ClubSettings(
        chosen.game_channels, True, role.id, None, True
    )
    await club.tap(mia, panel, "Log")
    assert [line.partition(f"<@{mia.id}> set ")[2] for line in panel.text.splitlines()[1:]] == [
        "**Language of public messages** to: That of whoever starts the game",
        "**Channel for announcements** to: None",
        "**Language of public messages** to: Português do Brasil",
        "**Who starts tournaments and game nights** to: Moderators",
        "**A thread for each table** to: On",
        f"**Channel for announcements** to: <#{news.id}>",
        f"**Role to ping for open seats and events** to: <@&{role.id}>",
        f"**Game channels** to: <#{club.channel.id}> <#{news.id}>",
    ]


async def test_a_page_of_the_longest_entries_fits_and_one_without_a_value_is_shown(club):
    mia, clubs = club.moderator(), club.store.clubs
    for first in range(2**62, 2**62 + 19):
        await clubs.change(
            club.guild.id, mia.id, club.clock.now(), game_channels=tuple(range(first, first + 25))
        )
    await clubs.note(club.guild.id, Action(0, mia.id, ActionKind.SET, subject="threads"))
    panel = await club.slash(mia, "club setup")
    await club.tap(mia, panel, "Log")
    assert "changed **A thread for each table**." in panel.text
    assert panel.text.count("> +22") == 19
    assert len(panel.text) < 3500


async def test_the_log_shows_the_last_hundred_actions_in_pages(club):
    mia = club.moderator()
    for user_id in range(1, 103):
        await club.store.clubs.bar(club.guild.id, user_id, mia.id, club.clock.now())
    panel = await club.slash(mia, "club setup")
    await club.tap(mia, panel, "Log")
    pages = [panel.text]
    for _ in range(4):
        await club.tap(mia, panel, "▶")
        pages.append(panel.text)
    assert [line.split()[-1] for page in pages for line in page.splitlines()[1:]] == [
        f"<@{n}>." for n in range(102, 2, -1)
    ]
    await club.tap(mia, panel, "Back")
    await club.tap(mia, panel, "Barred")
    assert "<@1> `1`" in panel.text


async def test_only_manage_server_will_do_on_every_command_and_button(club):
    with pytest.raises(SetupError):
        await club.slash(club.ann, "club setup")
    # A server can open the command to anyone, and a moderator can lose the permission with a panel open.
    mia = club.moderator()
    panel = await club.slash(mia, "club setup")
    (command,) = (
        each for each in await club.as_the_bot(club.client.tree.fetch_commands()) if each.name == "club"
    )
    club.guild.set_command_permissions(command.id, {club.guild.default_role: True})
    club.env.backend.edit_role(club.guild.id, club.guild.roles["Mia"].id, {"permissions": 0})
    answers = [await club.slash(mia, f"club {name}", member=club.bob) for name in ("end", "bar", "unbar")]
    answers += [await club.slash(mia, "club setup"), await club.slash(mia, "club void", game="0123abcd")]
    answers.append(await club.pick(mia, panel, "club-pick:game_channels", [club.channel]))
    for button in ("page:log:0", "set:threads:on", "end:a:1:yes", "bar:1", "unbar:1", "void:0123abcd"):
        answers.append(await club.tap_id(mia, panel, f"club-{button}"))
    assert all("**Manage Server**" in each.text and each.private for each in answers)
    assert await club.store.clubs.log(club.guild.id) == []
    assert "/club" not in (await club.tap(mia, await club.slash(mia, "help"), "Commands")).text


async def test_the_panel_names_the_permissions_that_each_choice_lacks(club):
    def channel(name, **denied):
        return club.guild.create_text_channel(
            name, overwrites={club.this_bot: discord.PermissionOverwrite(**denied)}
        )

    games = channel("games", create_public_threads=False, mention_everyone=False, attach_files=False)
    hidden = channel("staff", view_channel=False)
    await club.set_up(game_channels=(games.id,))
    mia = club.moderator()
    panel = await club.slash(mia, "club setup")
    await club.tap(mia, panel, "threads:on")
    await club.pick(mia, panel, "club-pick:announcements", [hidden])
    await club.pick(mia, panel, "club-pick:seat_role", [club.guild.create_role("Cards")])
    assert [line for line in panel.text.splitlines() if "⚠️" in line] == [
        f"⚠️ In <#{games.id}> I'm missing **Attach Files**.",
        f"⚠️ In <#{games.id}> I'm missing **Create Public Threads**.",
        f"⚠️ In <#{games.id}> I'm missing **Mention @everyone, @here, and All Roles**.",
        f"⚠️ In <#{hidden.id}> I'm missing **View Channel**.",
    ]
    assert not panel.stored.mention_everyone
    await club.pick(mia, panel, "club-pick:seat_role", [club.guild.create_role("Open", mentionable=True)])
    assert "Mention" not in panel.text


async def test_every_way_to_start_or_move_a_table_obeys_the_game_channels(club):
    ann, bob, cat, games = club.ann, club.bob, club.cat, club.guild.create_text_channel("games")
    old_duel, old_solo = await club.duel("spit"), await club.slash(cat, "spit")
    await club.leave(ann, old_duel)
    await club.leave(cat, old_solo)
    seat = await club.slash(ann, "spite challenge")
    code = seat.text.split("/join ")[1][:4]
    await club.set_up(game_channels=(games.id,))
    await club.slash(cat, "spite computer", games)
    await club.slash(bob, "spit", games, open_seat=True)
    before = len(club.public_messages()), set(club.client.app.lobby.tables)

    refusals = [
        await club.slash(ann, "spit"),
        await club.slash(ann, "spite challenge", opponent=bob),
        await club.tap(ann, old_duel, "Rematch"),
        await club.tap(cat, old_solo, "Rematch"),
        await club.tap(bob, seat, "Join"),
        await club.slash(bob, "join", games, code=code),
        await club.tap(ann, await club.slash(ann, "help"), "Play Spit"),
        await club.slash(cat, "table"),
        await club.slash(bob, "table"),
    ]
    assert {(each.text, each.private) for each in refusals} == {
        (f"In this server, games are played in <#{games.id}>.", True)
    }
    assert (len(club.public_messages()), set(club.client.app.lobby.tables)) == before
    assert any(each.startswith("lesson:") for each in (await club.slash(ann, "learn", game="spit")).ids)

    await club.set_up(game_channels=(club.channel.id,))
    assert "Leave" in str((await club.slash(ann, "spit", await club.thread())).labels)


async def test_a_deleted_channel_leaves_the_settings(club):
    games = club.guild.create_text_channel("games")
    await club.set_up(game_channels=(games.id,), announcements=games.id)
    await club.as_the_bot(club.client.get_channel(games.id).delete())
    assert club.store.clubs.settings(club.guild.id) == ClubSettings()
    assert not (await club.slash(club.ann, "spit")).private


async def test_the_role_is_pinged_for_open_seats_once_in_ten_minutes(club):
    role = club.guild.create_role("Cards", mentionable=True)
    await club.set_up(seat_role=role.id)

    def pings():
        bodies = [each.json for each in club.env.http_requests if each.path.endswith("/callback")]
        return sum(
            str(role.id) in str(each.get("data", {}).get("allowed_mentions")) for each in bodies if each
        )

    await club.slash(club.ann, "spit", opponent=club.bob)
    assert pings() == 0
    await club.slash(club.ann, "spit", open_seat=True)
    assert pings() == 1
    await club.restart(down_for=500)
    await club.slash(club.bob, "spite challenge")
    assert pings() == 1
    await club.wait(100)
    await club.slash(club.cat, "spite challenge", pace="daily")
    assert pings() == 2


async def test_the_greeting_comes_once_and_starts_a_game(club):
    closed = {club.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    rules = club.guild.create_text_channel(
        "rules", overwrites=closed | {club.this_bot: discord.PermissionOverwrite(send_messages=True)}
    )
    await club.env.settle()
    guild = club.client.get_guild(club.guild.id)
    guild.get_channel(rules.id).position = -1
    for _ in range(2):
        await club.as_the_bot(club.client.on_guild_join(guild))
    (greeting,) = club.public_messages()
    assert not club.public_messages(rules)
    assert {"learn:spit", "learn:spite", "start:spite"} < set(greeting.ids)
    assert club.table(await club.tap(club.ann, greeting, "Play Spit"))


async def test_settings_and_bars_are_erased_thirty_days_after_removal(club):
    clubs, guild_id = club.store.clubs, club.guild.id
    await club.set_up(threads=True)
    await clubs.bar(guild_id, club.bob.id, club.ann.id, 0)

    async def after(seconds):
        club.clock.jumped += seconds
        await club.as_the_bot(tidy(club.client.app, RateLimit(club.clock, 1, 1)))
        return (
            clubs.settings(guild_id).threads,
            clubs.is_barred(guild_id, club.bob.id),
            len(await clubs.log(guild_id)),
        )

    assert await after(2 * KEPT_AFTER_REMOVAL) == (True, True, 1)
    club.env.backend.remove_guild(guild_id)
    await club.env.settle()
    await after(0)
    assert await after(KEPT_AFTER_REMOVAL - 60) == (True, True, 1)
    assert await after(60) == (False, False, 0)

from tests.process.conftest import ONE_LOOP
from tests.process.scripted_tournament import ScriptedTournament

pytestmark = ONE_LOOP


async def test_starting_16_players_in_threads_meets_no_rate_limit(bot, discord):
    """Eight calls are more than a channel takes at once. The test mostly waits: they come a second apart."""
    cup = ScriptedTournament(discord.guild().channel(), "spit", 16)
    channel, organiser = cup.channel, cup.people[0]
    channel.guild.moderators.add(organiser)
    panel = await organiser.run(channel, "club setup").reply()
    await organiser.click(panel, custom_id="club-set:threads:on")
    await cup.sign_up()
    await cup.start()
    for _ in range(8):
        await discord.until(lambda: cup.with_button("ready"), within=20)
        await cup.get_ready(cup.with_button("ready")[0])
    lines = [each for each in channel.messages if each is not cup.board and not each.ephemeral]
    await discord.until(lambda: all(f"/{each.id}/" in cup.board.text for each in lines), within=30)
    assert len(lines) == 8
    assert discord.counts.rate_limited == 0
    assert all("tournament" in each.notifications[0] for each in cup.people)

from tests.process.conftest import ONE_LOOP
from tests.process.tournament_night import Night

pytestmark = ONE_LOOP


async def test_starting_32_players_in_threads_meets_no_rate_limit(bot, discord):
    """Everyone taps Ready at once. The test mostly waits, since matches are called about a second apart."""
    night = Night(discord.guild().channel(), "spit", 32)
    channel, organiser = night.channel, night.people[0]
    channel.guild.moderators.add(organiser)
    panel = await organiser.run(channel, "club setup").reply()
    await organiser.click(panel, custom_id="club-set:threads:on")
    await night.sign_up()
    await night.start()
    for _ in range(16):
        await discord.until(lambda: night.with_button("ready"), within=20)
        await night.get_ready(night.with_button("ready")[0])
    lines = [each for each in channel.visible_to(night.people[1]) if each is not night.board]
    await discord.until(lambda: all(f"/{each.id}/" in night.board.text for each in lines), within=30)
    assert len(lines) == 16
    assert discord.counts.rate_limited == 0
    assert all("tournament" in each.notifications[0] for each in night.people)

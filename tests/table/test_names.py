"""Which of a player's names a list shows."""

from tests.samples import sql


async def test_a_kill_never_shows_a_nickname_from_another_server(club):
    """The club's heartbeat, which would store the names by itself, is hours away."""
    guild = club.env.create_guild("Another")
    there, channel = guild.add_member(club.ann.user, nick="Nick"), guild.create_text_channel("cards")
    await club.slash(club.ann, "today")
    await club.slash(there, "today", channel)
    stored = dict(await sql(club.url, "SELECT guild_id, name FROM names"))
    assert (stored[club.guild.id], stored[guild.id]) == ("Ann", "Nick")

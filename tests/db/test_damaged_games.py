"""A damaged row costs only its own game."""

import pytest

from tests.features.contests import both_move
from tests.samples import sql


@pytest.mark.parametrize(
    ("command", "damage"),
    [("spit", "log = log || ' 0nonsense'"), ("spite challenge", "seed = 'text'"), ("spit", "game = 'chess'")],
)
async def test_a_damaged_game_is_set_aside_and_the_others_go_on(club, caplog, command, damage):
    table = club.table(await club.duel(command, club.ann, club.member("Dan")))
    await both_move(club, table)
    other = await club.duel("spite challenge", club.cat, club.bob)
    await sql(club.url, f"UPDATE games SET {damage} WHERE id = '{table.id}'")
    caplog.clear()  # so that only the next start can have named the game
    club.errors_expected = True
    await club.restart()

    reply = await club.slash(club.ann, "table")
    assert reply.private
    assert "damaged" in reply.text or "no game" in reply.text
    assert table.id in caplog.text
    assert (await club.slash(club.ann, "spit")).alts
    assert club.table(other).in_play

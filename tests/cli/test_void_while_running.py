"""The operator voids a game by what its table shows, while the bot runs."""

import asyncio

from bot.cli.void import void
from tests.table.test_endings import lose


async def test_a_finished_tables_small_print_voids_it_once(club, capsys):
    _, table = await lose(club)
    assert "Ann" in (await club.slash(club.cat, "ranking")).text
    await club.wait(club.heartbeat)
    for _ in range(2):
        await asyncio.to_thread(void, club.url, table.text.splitlines()[-1], ask=False)
    assert [line for line in capsys.readouterr().out.splitlines() if "void" in line] == [
        "The game is void, and its rating changes are taken back.",
        "This game is already void.",
    ]
    assert "Ann" not in (await club.slash(club.cat, "ranking")).text
    await club.wait(club.heartbeat)
    assert "operator voided this game" in table.text
    assert not any(words in table.text for words in ("wins", "Rating", "eason"))

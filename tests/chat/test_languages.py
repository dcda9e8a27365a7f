"""Who gets which language. The pseudo-language stands for any: its letters are Greek."""

import pytest

from bot.chat import language_choice
from bot.table.storage.people import People
from tests.languages import PSEUDO, PSEUDO_LOCALE, add_pseudo
from tests.samples import sql


@pytest.fixture(autouse=True)
def ann_reads_the_pseudo_language(club, monkeypatch):
    add_pseudo(monkeypatch)
    club.locales |= {club.ann.id: PSEUDO_LOCALE, club.bob.id: "ja"}


def is_pseudo(screen):
    return "ε" in screen.text + "".join(label for row in screen.labels for label in row)


def game_id(screen):
    return next(each for each in screen.ids if each).split(":")[1]


async def test_a_table_keeps_its_starters_language_and_each_panel_has_its_readers(club):
    table = await club.slash(club.ann, "spite challenge", opponent=club.bob)
    assert is_pseudo(table)
    await club.tap_id(club.bob, table, f"accept:{game_id(table)}")
    panels = [await club.tap_id(who, table, f"hand:{game_id(table)}") for who in (club.ann, club.bob)]
    assert [is_pseudo(each) for each in (table, *panels)] == [True, True, False]
    assert ["ε" in each.alts[0] for each in (table, *panels)] == [True, True, False]
    assert not is_pseudo(await club.tap_id(club.cat, table, f"hand:{game_id(table)}"))
    assert is_pseudo(await club.slash(club.ann, "play", move="banana"))

    await club.restart()
    await club.wait(8 * 24 * 3600)
    assert "review" in str(table.ids)
    assert is_pseudo(table)


async def test_the_servers_language_is_for_what_everyone_sees(club):
    await club.store.clubs.change(club.guild.id, club.cat.id, 0, language=PSEUDO)
    assert is_pseudo(await club.slash(club.bob, "spit"))
    assert is_pseudo(await club.slash(club.bob, "ranking"))
    assert is_pseudo(await club.slash(club.bob, "stats"))
    assert not is_pseudo(await club.slash(club.bob, "ranking", private=True))
    assert not is_pseudo(await club.slash(club.bob, "learn", game="spit"))
    assert is_pseudo(await club.slash(club.ann, "learn", game="spit"))


async def test_a_translated_button_is_not_stale_after_a_restart(club):
    table = await club.slash(club.ann, "spite computer")
    await club.wait(30)
    await club.restart()
    live = club.client.app.lobby.tables[game_id(table)]
    before = live.record.log
    for button in ("hand.0", "hold.0"):
        await club.tap(club.ann, table, button)
    assert live.record.log != before


async def test_the_setting_overrides_discord_until_it_is_undone_or_forgotten(club):
    settings = await club.slash(club.ann, "settings")
    assert is_pseudo(settings)
    for code, pseudo in (("en", False), ("auto", True), ("en", False)):
        await club.tap_id(club.ann, settings, "languages")
        await club.tap(club.ann, settings, code)
        assert is_pseudo(settings) is pseudo
    await club.restart()
    assert not is_pseudo(await club.slash(club.ann, "help"))
    await club.tap_id(club.ann, await club.slash(club.ann, "forget-me"), "forget")
    assert await sql(club.url, "SELECT * FROM preferences") == []
    assert is_pseudo(await club.slash(club.ann, "help"))


async def test_a_move_is_typed_and_offered_in_the_players_language(club):
    await club.slash(club.ann, "spit")
    [choice] = await club.ann.autocomplete(club.channel, "play", "move", "")
    assert choice["name"] == "Σπιτ!"
    [table] = club.client.app.lobby.tables.values()
    await club.slash(club.ann, "play", move=choice["name"])
    assert table.record.log

    club.locales[club.bob.id] = "de"
    await club.slash(club.bob, "spit")
    await club.slash(club.bob, "play", move="bereit")
    assert club.client.app.lobby.tables_of(club.bob.id)[0].record.log


async def test_a_setting_is_read_once_and_only_so_many_are_kept(club, monkeypatch):
    reads, read = [], People.preferences
    monkeypatch.setattr(People, "preferences", lambda self, who: reads.append(who) or read(self, who))
    monkeypatch.setattr(language_choice, "REMEMBERED", 2)
    await club.restart()
    for who in (club.ann, club.ann, club.bob, club.cat, club.cat, club.ann):
        await club.slash(who, "help")
    assert reads == [club.ann.id, club.bob.id, club.cat.id, club.ann.id]

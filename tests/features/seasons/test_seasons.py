"""Seasons, their champions, and what else `/ranking` and `/stats` say of a player."""

import re

import pytest

from bot.chat.route import Fault, Undelivered
from bot.chat.transport import Channel
from bot.features.announcements.announcer import GRACE
from bot.table.records import Place, Player
from engine.season import end_of, month_of
from tests.samples import ended, live
from tests.table.test_endings import lose

HOUR = 3600


def record(club, first, second, **fields):
    players = (Player(who.name, who.id) for who in (first, second))
    return live(*players, game="spit", place=Place(club.guild.id, club.channel.id), **fields)


async def beat(club, winner, loser, times):
    games = [ended(record(club, winner, loser), at=club.clock.now()) for _ in range(times)]
    await club.store.games.save(games)


@pytest.fixture
async def news(club):
    """The channel for announcements, in the last minutes of a season that Bob leads."""
    channel = club.guild.create_text_channel("news")
    await club.store.clubs.change(club.guild.id, club.cat.id, 0, announcements=channel.id)
    await beat(club, club.bob, club.ann, 5)
    club.heartbeat = 30
    await club.restart(down_for=end_of(month_of(club.clock.now())) - club.clock.now() - 100)
    return channel


async def test_the_season_is_one_tap_away_and_says_what_the_reader_needs(club):
    _, table = await lose(club)
    assert "Season: Ann **#2**, Bob **#1**" in table.text
    ranking = await club.slash(club.ann, "ranking")
    await club.tap(club.ann, ranking, "Season")
    assert "` 2` Ann · **984?** · 1 ← you" in ranking.text
    assert f"ends <t:{end_of(month_of(club.clock.now())):.0f}:R>" in ranking.text
    assert "you need 4 more rated games" in ranking.text
    assert "you need 5 more" in (await club.tap(club.cat, ranking, "Spite & Malice")).text
    await beat(club, club.ann, club.cat, 4)
    assert "enough games" in (await club.slash(club.ann, "ranking", scope="season")).text
    await club.store.clubs.bar(club.guild.id, club.ann.id, club.cat.id, 0)
    for scope in ("season", "server"):
        listed = (await club.slash(club.ann, "ranking", scope=scope)).text
        assert "` 1` Bob" in listed
        assert not any(words in listed for words in ("Ann", "you need", "Finish a rated game"))
    await club.tap(club.ann, ranking, "Champions")
    assert "Nobody has won" in ranking.text


@pytest.mark.parametrize("down", [False, True])
async def test_a_champion_is_announced_once_also_if_the_bot_was_down_at_midnight(club, news, down):
    await club.wait(90)
    assert club.public_messages(news) == []
    if down:
        await club.restart(down_for=40 * 24 * HOUR)
    await club.wait(GRACE + 60)
    await club.restart()
    await club.wait(200)
    [announcement] = club.public_messages(news)
    assert "🏆 Spit · **Bob** · 1067" in announcement.text
    assert re.match(r"## Champions of [A-Z][a-z]+ 20\d\d\n", announcement.text)
    season = await club.tap(club.ann, announcement, "Season")
    assert season.private
    assert "Nobody is listed yet" in season.text
    await club.tap(club.ann, season, "Champions")
    assert "**Bob** · 1067" in season.text


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize("chatter", [False, True])
async def test_an_announcement_whose_answer_is_lost_is_posted_once(club, news, monkeypatch, arrives, chatter):
    announce = Channel.send

    async def without_an_answer(*arguments, **options):
        monkeypatch.setattr(Channel, "send", announce)
        if arrives:
            await announce(*arguments, **options)
        raise Undelivered(Fault.PASSING)

    monkeypatch.setattr(Channel, "send", without_an_answer)
    await club.wait(100 + GRACE + 30)
    assert len(club.public_messages(news)) == arrives
    if chatter:
        await club.cat.send(news, "Who won?")
    await club.restart()
    await club.wait(400)
    assert ["Champions of" in each.text for each in club.public_messages(news)].count(True) == 1


async def test_each_list_has_its_own_name_for_a_player_as_last_seen(club):
    await lose(club)
    guild = club.env.create_guild("Another")
    there = guild.add_member(club.bob.user, nick="Nick")
    channel = guild.create_text_channel("cards")
    await club.slash(there, "spit", channel)
    assert "` 1` Nick" in (await club.slash(there, "ranking", channel)).text
    assert "` 1` Bob" in (await club.slash(club.cat, "ranking")).text
    assert "` 1` Bob" in (await club.slash(there, "ranking", channel, scope="everyone")).text
    club.env.backend.get_member(club.guild.id, club.bob.id).nick = "Robert"
    await club.slash(club.bob, "help")
    for scope, name in (("server", "Robert"), ("season", "Robert"), ("everyone", "Bob")):
        assert f"` 1` {name}" in (await club.slash(club.cat, "ranking", scope=scope)).text


async def test_someone_without_a_rated_game_for_a_month_is_marked_as_away(club):
    await beat(club, club.ann, club.bob, 1)
    assert "💤" not in (await club.slash(club.ann, "stats")).text
    club.clock.jumped += 30 * 24 * HOUR
    await beat(club, club.cat, club.bob, 1)
    ranking, stats = [await club.slash(club.ann, name, private=True) for name in ("ranking", "stats")]
    assert ranking.private
    assert stats.private
    assert [line.split()[2] for line in ranking.text.splitlines()[:-1] if "💤" in line] == ["Ann"]
    assert "💤 Away" in stats.text


async def test_stats_count_games_in_progress_but_not_challenges(club):
    await club.slash(club.ann, "spite challenge", opponent=club.bob)
    assert (await club.slash(club.ann, "stats")).text.count("No games yet") == 2
    await club.duel("spit", club.cat, club.ann)
    _, spit, spite = (await club.slash(club.ann, "stats")).text.split("###")
    assert "1 game in progress" in spit
    assert "No games yet" not in spit
    assert "No games yet" in spite


async def test_stats_show_a_players_usual_reaction(club):
    games = [
        record(club, club.ann, club.bob, log="0s 0p00+400 1p10+2100 0x0+9000 0p21+410 0p31"),
        record(club, club.bob, club.ann, log="1s 1p00+3000 0p41+1900"),
    ]
    await club.store.games.save([ended(game, at=club.clock.now()) for game in games])
    assert "**0.4 s**, over 3 recent cards" in (await club.slash(club.cat, "stats", player=club.ann)).text
    assert "**2.0 s**, over 2 recent cards" in (await club.slash(club.bob, "stats")).text

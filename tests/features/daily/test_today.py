"""Today's deal: one private try each, the standings, Share and the daily announcement."""

import json
import re
import secrets
from dataclasses import replace
from datetime import UTC, datetime

import discord
import pytest
from babel.dates import format_date

from bot.chat.route import Fault, Undelivered
from bot.chat.transport import Channel
from bot.features.daily import deals as daily
from bot.features.daily.days import DAY, closing_time, day_of
from bot.features.daily.deal import ORDINARY_TURNS, Deal, pick, played_by_the_expert
from bot.features.daily.queries import deal_of
from bot.table.records import Player, Preferences
from engine.cards import deck, with_item
from engine.game import Ending, Outcome
from tests.players import spite_taps
from tests.samples import BOB, ended, live, sql

ACE = deck([1])[0]


@pytest.fixture
async def club(club, monkeypatch):
    """Quick: in words alone, and with the first deal that comes."""
    for who in (club.ann, club.bob, club.cat):
        await club.store.people.set_preferences(who.id, Preferences(pictures=False))
    monkeypatch.setattr(daily, "pick", lambda day: Deal(day, "spite", secrets.token_bytes(32), 40))
    return club


def kinds(screen):
    return {each.split(":")[0] for each in screen.ids if each}


def tries(club):
    return [table for table in club.client.app.lobby.tables.values() if table.record.private]


async def on_turn(club, screen):
    while not club.table(screen).rules_await(0):
        await club.wait(1.3)
    return screen


async def finish(club, who, screen, turns=None, cards_left=None):
    """Win in that many turns, or lose with that many cards left."""
    position, seat = club.table(screen).match.position, int(turns is None)
    players = with_item(position.players, seat, position.players[seat]._replace(side=(ACE,)))
    if cards_left:
        players = with_item(players, 0, players[0]._replace(side=players[0].side[:cards_left]))
    await club.arrange(
        screen, replace(position, players=players, to_move=seat, turn=turns or 20, centers=((),) * 3)
    )
    await (club.wait(3) if seat else club.tap(who, screen, "side"))
    return screen


async def play(club, who, channel=None, **result):
    return await finish(club, who, await club.slash(who, "today", channel), **result)


async def wait_until(club, when):
    await club.wait(when - club.clock.now())


def another_server(club, who):
    guild = club.env.create_guild("Elsewhere")
    return guild.add_member(who.user), guild.create_text_channel("games")


def test_a_deal_is_secret_and_worth_playing():
    deals = [pick(5) for _ in range(2)]
    assert deals[0].seed != deals[1].seed
    end = played_by_the_expert(deals[0].seed)
    assert end.outcome == Outcome(Ending.WENT_OUT, 0)
    assert deals[0].expert_turns == end.turn in ORDINARY_TURNS


async def test_a_whole_try_in_private_with_review_and_share(club, monkeypatch):
    monkeypatch.setattr(daily, "pick", pick)
    screen = await club.slash(club.ann, "today")
    table = club.table(screen)
    assert screen.private
    assert (table.record.size, table.record.players[1].level, table.rated) == (10, "clever", False)
    assert club.table(await club.slash(club.bob, "today")).record.seed == table.record.seed

    async def play_a_turn_as_ruthless():
        while table.rules_await(0):
            table.move(0, table.game.choose(table.view(0), 0, "ruthless"))

    while not table.closed:
        await club.as_the_bot(play_a_turn_as_ruthless())
        await club.wait(10)

    deal = await club.store.read(deal_of, day_of(club.clock.now()))
    result = f"Won in {deal.expert_turns} turns"
    for words in (
        result,
        "1-day streak",
        "Place **1** of 1",
        f"With your cards, Ruthless won in {deal.expert_turns} turns",
    ):
        assert words in screen.text
    assert kinds(screen) == {"share", "standings", "review", "replay"}
    assert (await club.tap(club.ann, screen, "Review")).private
    assert club.public_messages() == []
    assert await sql(club.url, "SELECT * FROM ratings WHERE games > 0") == []

    shared = await club.tap(club.ann, screen, "Share")
    assert (shared.private, shared.alts) == (False, [])
    assert not re.search("[♣♦♥♠★\n]", shared.text)
    assert "Ann" in shared.text
    assert result in shared.text
    assert (await club.tap(club.ann, screen, "Share")).private
    assert len(club.public_messages()) == 1
    cats = await club.tap(club.cat, shared, "Play")
    assert cats.private
    assert club.table(cats).record.seed == table.record.seed
    assert shared.ids == ["today"]


async def test_every_way_back_leads_to_the_same_try_in_private(club):
    first = await on_turn(club, await club.slash(club.ann, "today"))
    for name in spite_taps(first):
        await club.tap(club.ann, first, name)
    game_id = club.table(await on_turn(club, first)).id
    log = club.table(first).record.log
    lounge = club.guild.create_text_channel("lounge")
    abroad, foreign = another_server(club, club.ann)

    async def restarted():
        await club.restart(down_for=600)
        return await club.slash(club.ann, "today")

    async def from_games():
        listing = await club.slash(club.ann, "games")
        assert f"<t:{closing_time(day_of(club.clock.now()))}:R>" in listing.text
        return await club.tap_id(club.ann, listing, listing.ids[0])

    for way_back in (
        from_games,
        lambda: club.slash(club.ann, "today"),
        lambda: club.slash(club.ann, "table"),
        lambda: club.slash(club.ann, "table", lounge),
        lambda: club.tap_id(club.ann, first, f"hand:{game_id}"),
        lambda: club.slash(abroad, "today", foreign),
        lambda: club.tap_id(club.ann, first, f"table:{game_id}"),
        lambda: club.tap(club.ann, first, "Today's deal"),
        restarted,
    ):
        screen = await way_back()
        assert screen.private
        assert (club.table(screen).id, club.table(screen).record.log) == (game_id, log)

    assert (await club.slash(club.ann, "play", move="side")).private
    club.env.backend.delete_message(screen.channel_id, screen.id)
    await club.wait(20 * 60)
    await finish(club, abroad, await club.slash(abroad, "today", foreign), turns=21)
    assert [club.public_messages(each) for each in (club.channel, lounge, foreign)] == [[], [], []]
    assert len(await sql(club.url, "SELECT id FROM games")) == 1


async def test_two_requests_at_once_make_one_try(club):
    await club.slash(club.bob, "today")
    app, opened = club.client.app, []
    lobby_open = app.lobby.open

    async def twice(*terms):
        opened.append(await lobby_open(*terms))
        return await lobby_open(*terms)

    app.lobby.open = twice
    assert club.table(await club.slash(club.ann, "today")) is opened[0]
    assert len(tries(club)) == 2


async def test_nobody_else_gets_anything_of_a_try(club):
    screen, own = await club.slash(club.ann, "today"), await club.slash(club.bob, "help")
    game_id = club.table(screen).id

    async def pry(*buttons):
        before = json.dumps(own.stored.components)
        for button in buttons:
            answer = await club.tap_id(club.bob, own, button.format(game_id))
            assert answer.ids == answer.alts == []
            assert not re.search("[♣♦♥♠★]|Hold piles", answer.text)
        assert json.dumps(own.stored.components) == before

    await pry("tap:{}:piles", "tap:{}:side", "table:{}", "hand:{}", "leave:{}", "replay:{}", "play:{}:side")
    await finish(club, club.ann, screen, turns=21)
    await pry("replay:{}", "review:{}", "rematch:{}", "tap:{}:side", f"share:{day_of(club.clock.now())}")
    assert club.public_messages() == []


async def test_there_are_no_hints(club):
    screen = await on_turn(club, await club.slash(club.ann, "today"))
    hint = f"tap:{club.table(screen).id}:hint"
    assert hint not in screen.ids
    for _ in range(2):
        await club.tap_id(club.ann, screen, hint)
    typed = await club.slash(club.ann, "play", move="hint")
    assert "💡" not in screen.text + typed.text
    assert not club.table(screen).hinted


async def test_leaving_uses_the_try_up_and_says_so_first(club):
    screen = await club.slash(club.ann, "today")
    assert "no second try" in await club.leave(club.ann, screen)
    assert kinds(screen) == {"review", "replay"}
    again = await club.slash(club.ann, "today")
    assert "no place" in again.text
    assert tries(club) == []


async def test_being_forgotten_gives_no_second_try_until_tomorrow(club):
    await club.slash(club.ann, "today")
    await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    assert "You have had your try" in (await club.slash(club.ann, "today")).text
    await club.wait(DAY)
    assert club.table(await club.slash(club.ann, "today"))


async def test_standings_are_each_servers_own(club):
    dan = club.member("*Dan*")
    await play(club, club.ann, cards_left=2)
    await play(club, club.bob, turns=33)
    await play(club, dan, turns=25)
    assert "Place **2** of 4" in (await play(club, club.cat, turns=29)).text
    await club.store.clubs.bar(club.guild.id, club.cat.id, club.bob.id, 0)
    assert "barred" in (await club.slash(club.cat, "today")).text

    standings = await club.slash(club.ann, "today")
    assert standings.private
    assert standings.text.splitlines()[-4:-1] == [
        "🥇 \\*Dan\\* · Won in 25 turns",
        "🥈 Bob · Won in 33 turns",
        "🥉 **Ann** · 2 cards left",
    ]
    assert f"<t:{(day_of(club.clock.now()) + 1) * DAY}:R>" in standings.text
    abroad, foreign = another_server(club, club.ann)
    assert "Place **1** of 1" in (await club.slash(abroad, "today", foreign)).text
    assert tries(club) == []


async def test_a_try_lasts_until_an_hour_after_its_day_and_the_streak_follows(club):
    day = day_of(club.clock.now())
    seed = club.table(await club.slash(club.ann, "today")).record.seed
    await club.slash(club.bob, "today")
    await wait_until(club, closing_time(day) - 60)
    late = await club.slash(club.ann, "today")
    assert club.table(late).record.seed == seed
    assert "has a new deal" in (await finish(club, club.ann, late, turns=30)).text
    bobs = await club.slash(club.bob, "today")
    await club.wait(60)
    assert "no place" in bobs.text

    screen = await club.slash(club.ann, "today")
    assert club.table(screen).record.seed != seed
    assert "2-day streak" in (await finish(club, club.ann, screen, cards_left=4)).text
    assert "1-day streak" in (await play(club, club.bob, turns=30)).text
    await club.slash(club.cat, "today")
    await club.restart(down_for=2 * DAY)
    assert tries(club) == []
    assert "3-day streak" in (await play(club, club.ann, turns=30)).text


async def test_a_missed_day_ends_a_streak_unless_the_bot_was_cut_off_for_an_hour_of_it(club):
    club.heartbeat = 1200
    await club.restart()
    day, outages = day_of(club.clock.now()), club.client.app.outages
    await play(club, club.ann, turns=30)
    await wait_until(club, (day + 1.5) * DAY)
    await play(club, club.bob, turns=30)
    outages.disconnected(0)
    await club.wait(3600)
    outages.connected(0)
    await wait_until(club, (day + 2.5) * DAY)
    assert "2-day streak" in (await play(club, club.ann, turns=30)).text
    await club.wait(DAY)
    assert "1-day streak" in (await play(club, club.bob, turns=30)).text


async def test_a_try_is_no_part_of_a_record(club):
    await play(club, club.ann, turns=30)
    record = (await club.slash(club.ann, "stats")).text
    assert not any(words in record for words in ("Clever", "Streak", "won"))


async def test_a_try_and_its_date_follow_a_change_of_language(club):
    day = day_of(club.clock.now())
    await club.slash(club.ann, "today")
    await club.as_the_bot(club.client.app.set_preferences(club.ann.id, Preferences(False, language="de")))
    assert "Blatt des Tages" in (await club.slash(club.ann, "today")).text
    await wait_until(club, closing_time(day) - 60)
    date = datetime.fromtimestamp(day * DAY, UTC)
    assert format_date(date, "long", "de") in (await club.slash(club.ann, "today")).text


async def test_a_barred_member_is_on_no_list_even_if_they_are_forgotten_and_play_elsewhere(club):
    await play(club, club.ann, turns=30)
    bobs = await club.slash(club.bob, "today")
    await play(club, club.cat, turns=21)
    for who in (club.bob, club.cat):
        await club.store.clubs.bar(club.guild.id, who.id, club.ann.id, 0)
    assert "Place" not in (await finish(club, club.bob, bobs, turns=21)).text
    assert "barred" in (await club.tap(club.bob, bobs, "Share")).text
    standings = (await club.slash(club.ann, "today")).text
    assert "Place **1** of 1" in standings
    assert not re.search("Bob|Cat", standings)

    await club.tap(club.cat, await club.slash(club.cat, "forget-me"), "Forget me")
    await club.wait(DAY)
    abroad, foreign = another_server(club, club.cat)
    await club.store.games.save([ended(live(Player("Cat", club.cat.id), BOB, game="spite"))])
    game_id = club.table(await club.slash(abroad, "today", foreign)).id
    await club.tap_id(club.cat, await club.slash(club.cat, "help"), f"table:{game_id}")
    assert "Cat" in (await club.slash(club.ann, "ranking", game="spite", scope="everyone")).text
    assert "Cat" not in (await club.slash(club.ann, "ranking", game="spite")).text


@pytest.mark.parametrize(
    ("community", "chosen", "words"),
    [(True, None, "gewonnen"), (True, "en", "turns"), (False, None, "turns")],
)
async def test_an_announcement_is_in_the_clubs_language_or_else_a_community_servers(
    club, community, chosen, words
):
    await club.set_up(announcements=club.channel.id, language=chosen)
    await play(club, club.ann, turns=31)
    guild = club.client.get_guild(club.guild.id)
    guild.features, guild.preferred_locale = ["COMMUNITY"] * community, discord.Locale.german
    await club.wait(DAY + 2 * club.heartbeat)
    [post] = club.public_messages()
    assert words in post.text


async def test_yesterdays_best_are_announced_once_and_only_if_somebody_finished(club):
    day, news = day_of(club.clock.now()), club.guild.create_text_channel("news")
    await club.store.clubs.change(club.guild.id, club.ann.id, 0, announcements=news.id)
    for who, turns in ((club.ann, 31), (club.bob, 27), (club.cat, 21)):
        await play(club, who, turns=turns)
    await club.store.clubs.bar(club.guild.id, club.cat.id, club.bob.id, 0)

    async def run_until(when):
        club.heartbeat = 20
        await club.restart(down_for=when - 100 - club.clock.now())
        await wait_until(club, when)
        return club.public_messages(news)

    assert await run_until(closing_time(day)) == []
    await club.wait(60)
    [post] = await run_until(closing_time(day) + 200)
    assert post.text.splitlines()[1:3] == ["🥇 Bob · Won in 27 turns", "🥈 Ann · Won in 31 turns"]
    assert "Cat" not in post.text
    await club.leave(club.ann, await club.tap(club.ann, post, "Play today's deal"))
    assert len(await run_until(closing_time(day + 1) + 100)) == 1


@pytest.mark.parametrize("arrives", [False, True])
async def test_an_announcement_that_is_cut_short_is_posted_once_even_days_later(club, monkeypatch, arrives):
    day, send = day_of(club.clock.now()), Channel.send
    await club.set_up(announcements=club.channel.id)
    shared = await club.tap(club.ann, await play(club, club.ann, turns=31), "Share")

    async def without_an_answer(*arguments, **options):
        monkeypatch.setattr(Channel, "send", send)
        if arrives:
            await send(*arguments, **options)
        raise Undelivered(Fault.PASSING)

    monkeypatch.setattr(Channel, "send", without_an_answer)
    club.heartbeat = 20
    await club.restart(down_for=closing_time(day) + 60 - club.clock.now())
    await club.wait(30)
    assert len(club.public_messages()) == 1 + arrives
    await club.restart(down_for=3 * DAY)
    await club.wait(200)
    [post] = [each for each in club.public_messages() if each.id != shared.id]
    assert "🥇 Ann" in post.text
    assert ("yesterday" in post.text) == arrives

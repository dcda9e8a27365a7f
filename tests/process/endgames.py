"""Games between two people, stored part played for a bot to find when it starts. `/table` posts them."""

import random
import time
from dataclasses import replace
from functools import cache

from bot.table.records import GameRecord, Place, Player, Stage
from engine.game import SEATS
from engine.match import Entry, Match
from engine.spit.moves import Slap
from tests.process.stored import KINDS, url_of
from tests.stored import Stored

SIZES = {"spit": 100, "spite": 10}
DAY = 24 * 3600


def endgame(kind, channel, people, *, moves_left=1, number=0):
    """A game that the first person won with a card, less its last moves. `number` picks which."""
    seed, match = _won_game(kind, number)
    return _record(kind, channel, people, seed, match.entries[:-moves_left])


def before_a_slap(channel, people):
    return next(
        _record("spit", channel, people, seed, match.entries[:moves])
        for seed, match in _played_games("spit", 0)
        for moves, entry in enumerate(match.entries)
        if isinstance(entry.move, Slap)
    )


def with_clock(record, limit, *, left=None):
    """The same game with so many seconds to move, of which `left` are left."""
    return replace(record, time_limit=limit, time_left=(left or limit,) * 2)


async def put(bot, records):
    """Store games while no bot is running."""
    count = bot.discord.shard_count
    store = await Stored.open(url_of(bot), range(count), count)
    try:
        await store.games.save(records)
    finally:
        await store.close()


@cache
def _won_game(kind, number):
    return next(
        (seed, match)
        for seed, match in _played_games(kind, number)
        if match.position.outcome.winner == match.entries[-1].seat == 0 and _is_play(match.entries[-1].move)
    )


def _played_games(kind, number):
    chance = random.Random(number)
    while True:
        seed = chance.randbytes(32)
        match = Match.replay(KINDS[kind].position.deal(seed, SIZES[kind]))
        while not match.position.outcome:
            entries = [Entry(seat, move) for seat in SEATS for move in match.position.legal_moves(seat)]
            match = match.play(chance.choice([entry for entry in entries if _is_play(entry.move)] or entries))
        yield seed, match


def _is_play(move):
    return type(move).__name__ == "Play"


def _record(kind, channel, people, seed, entries):
    log, now = " ".join(map(str, entries)), time.time()
    position = Match.replay(KINDS[kind].position.deal(seed, SIZES[kind]), log).position
    return GameRecord(
        id=f"{channel.id:016x}",
        game=kind,
        stage=Stage.LIVE,
        seed=seed,
        size=SIZES[kind],
        time_limit=DAY,
        players=tuple(Player(user.name, user.id) for user in people),
        place=Place(channel.guild.id, channel.id),
        shard=(channel.guild.id >> 22) % channel.discord.shard_count,
        started_at=now,
        time_left=(DAY, DAY),
        running=tuple(map(position.owes_move, SEATS)),
        clock_at=now,
        log=log,
    )

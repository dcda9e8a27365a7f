"""Taking a tournament to where a test begins."""

from bot.features.tournaments.requests import Tournaments
from tests.features.contests import pass_time, with_button

READY_TIME = 5 * 60


async def sign_up(club, people=3, game="spit", **options):
    board = await club.slash(club.ann, "tournament", game=game, **options)
    for who in list(club.people.values())[:people]:
        await club.tap(who, board, "Join")
    return board


async def started(club, *args, **options):
    """With three people Ann has a bye, and Bob plays Cat. With four, Ann plays Dan."""
    board = await sign_up(club, *args, **options)
    await club.tap(club.ann, board, "Start")
    await pass_time(club, 8)
    return board


async def heartbeat(club):
    await club.as_the_bot(club.client.app.part(Tournaments).catch_up())


def calls(club):
    return with_button(club, "ready:")


async def begin(club, call, *people):
    for who in people:
        await club.tap(who, call, "Ready")
    assert club.table(call).record.origin
    return call

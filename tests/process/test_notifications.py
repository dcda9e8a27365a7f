"""What reaches a player who isn't looking at the channel."""

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP

TITLES = {"spit": "Spit", "spite": "Spite & Malice"}


async def test_a_challenge_notifies_with_text_and_then_becomes_the_table(bot, kind):
    game = await Sitting(bot, kind).challenge()
    (notification,) = game.bob.notifications
    assert "Ann" in notification
    assert TITLES[kind] in notification

    await game.accept()
    assert game.table.has_picture
    assert not game.table.frame.content

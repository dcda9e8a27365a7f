"""Games that the bot opens by itself, with no interaction to answer."""

from bot.flows.host import Host
from bot.messages.frame import Frame
from bot.messages.transport import Channel
from bot.play.table import Table
from bot.play.terms import Terms
from bot.store.records import Place, Player


async def open_in_channel(
    host: Host, terms: Terms, players: tuple[Player, Player], place: Place, shard: int
) -> Table:
    """Begin a game and post its table in the channel, or in a thread there if the server wants that.

    Raises `Refusal`, `StoreError` or `Undelivered`, and then leaves neither a game nor a message behind.
    """
    channel = Channel(host.client, place.channel_id)
    message_id = await channel.send(Frame("…"))
    try:
        table = await host.lobby.open(terms, players, place, shard)
    except Exception:
        await channel.delete(message_id)
        raise
    session = host.screens[table.id]
    async with host.threads.housing(table):
        session.post(place, message_id)
        session.public.writer.refresh()
    return table

"""Steps that the tests of tournaments and of game nights share."""


async def pass_time(club, seconds, step=2):
    """In steps, so that each timer's work is done before the next one rings."""
    for _ in range(round(seconds / step)):
        await club.wait(step)


def with_button(club, kind, channel=None):
    return [
        each for each in club.public_messages(channel) if any(f"{id_}".startswith(kind) for id_ in each.ids)
    ]


async def both_move(club, table):
    """Make legal moves until each side has made a move."""

    async def move():
        while not table.state.may_resign:
            seats = sorted(table.record.seats, key=lambda seat: f" {seat}" in f" {table.record.log}")
            seat = next(filter(table.rules_await, seats))
            table.move(seat, table.match.position.legal_moves(seat)[0])

    await club.as_the_bot(move())

"""The order in which waiting frames go out."""

import asyncio

from bot.chat.gate import SLOW_WAIT, WITHOUT_PICTURES_FOR, FrameGate, Urgency


class SetClock:
    time = 0.0

    def now(self):
        return self.time


class Frames:
    """Frames that wait at a gate, by name."""

    def __init__(self):
        self.clock = SetClock()
        self.gate = FrameGate(self.clock)
        self._turns = {}

    def queue(self, name, urgency):
        self.gate.queue(self._turns.setdefault(name, asyncio.Event()), urgency)

    async def sent(self):
        order = []

        async def send(name, turn):
            await turn.wait()
            order.append(name)

        await asyncio.gather(*(send(*each) for each in self._turns.items()))
        self._turns.clear()
        return order


async def test_a_players_own_move_goes_before_the_computers():
    frames = Frames()
    frames.queue("computer's", Urgency.OTHER)
    frames.queue("clicked later", Urgency.OTHER)
    frames.queue("own", Urgency.CLICKED)
    frames.queue("with an answer", Urgency.ANSWER)
    frames.queue("clicked later", Urgency.CLICKED)
    assert await frames.sent() == ["with an answer", "own", "clicked later", "computer's"]


async def test_no_frame_is_passed_for_ever():
    frames = Frames()
    frames.queue("computer's", Urgency.OTHER)
    frames.clock.time += Urgency.OTHER + 1
    frames.queue("with an answer", Urgency.ANSWER)
    assert await frames.sent() == ["computer's", "with an answer"]


async def test_pictures_are_left_out_while_frames_queue_and_for_a_while_after():
    frames = Frames()
    for wait, omits in ((SLOW_WAIT / 2, False), (SLOW_WAIT * 2, True)):
        for number in range(100):
            frames.queue(number, Urgency.OTHER)
        frames.clock.time += wait
        await frames.sent()
        assert frames.gate.omits_pictures == omits
    frames.clock.time += WITHOUT_PICTURES_FOR
    assert not frames.gate.omits_pictures

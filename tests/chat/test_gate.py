"""The order in which waiting frames go out."""

import asyncio

from bot.chat.gate import ANSWERS_A_TURN, OWN_MOVE_LEAD, SLOW_WAIT, WITHOUT_PICTURES_FOR, FrameGate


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

    def queue(self, name, *, clicked=False, with_answer=False):
        turn = self._turns.setdefault(name, asyncio.Event())
        self.gate.queue(turn, clicked=clicked or with_answer, with_answer=with_answer)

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
    frames.queue("computer's")
    frames.queue("clicked later")
    frames.queue("own", clicked=True)
    frames.queue("clicked later", clicked=True)
    assert await frames.sent() == ["own", "clicked later", "computer's"]


async def test_no_frame_is_passed_for_ever():
    frames = Frames()
    frames.queue("computer's")
    frames.clock.time += OWN_MOVE_LEAD + 1
    frames.queue("own", clicked=True)
    assert await frames.sent() == ["computer's", "own"]


async def test_the_newest_answers_skip_the_queue_since_older_ones_have_been_given():
    frames = Frames()
    for number in range(3 + ANSWERS_A_TURN):
        frames.queue(number, with_answer=True)
    assert (await frames.sent())[-2:] == [1, 2]


async def test_pictures_are_left_out_while_frames_queue_and_for_a_while_after():
    frames = Frames()
    for wait, omits in ((SLOW_WAIT / 2, False), (SLOW_WAIT * 2, True)):
        for number in range(100):
            frames.queue(number)
        frames.clock.time += wait
        await frames.sent()
        assert frames.gate.omits_pictures == omits
    frames.clock.time += WITHOUT_PICTURES_FOR
    assert not frames.gate.omits_pictures

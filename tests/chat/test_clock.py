"""The real clock's sense of a frozen process, on virtual time."""

import asyncio

from bot.chat.clock import Alarm, RunningClock
from tests.scripted import virtual_time


def test_a_freeze_delays_an_alarm_by_its_length():
    async def watch(loop):
        clock, rang = RunningClock(loop.time), []
        Alarm(clock, lambda: rang.append(loop.time())).set_after(60)
        await asyncio.sleep(20)
        loop._skipper.elapsed += 1000
        await asyncio.sleep(100)
        return rang

    [rang] = virtual_time.run(watch)
    assert 1060 <= rang <= 1062.1

"""Makes the README's screenshots by playing in the demo page: `make screenshots`."""

import asyncio
from pathlib import Path

from tests.browser import Visit, visit_demo
from tests.players import spite_taps

FOLDER = Path(__file__).parent / "pictures"
WIDTH, HEIGHT = 520, 1100


async def shoot(visit: Visit, name: str) -> None:
    await visit.page.mouse.move(0, 0)
    await visit.page.get_by_role("textbox", name="Message").click()
    await visit.page.wait_for_timeout(300)
    await visit.newest.screenshot(path=FOLDER / f"{name}.png")


async def spit(visit: Visit) -> None:
    await visit.slash("spit", level="Easy")
    await visit.sees_picture()
    for _ in range(8):
        await visit.make_a_spit_move()
    while not (await visit.has("One played") and await visit.has("one up or down")):
        await visit.make_a_spit_move()


async def spite(visit: Visit) -> None:
    await visit.slash("spite computer")
    await play_turns(visit, 6)


async def group(visit: Visit) -> None:
    await visit.slash("spite table")
    await visit.tap("begin")
    await play_turns(visit, 4)


async def play_turns(visit: Visit, turns: int) -> None:
    """Stops at the start of the next one."""
    await visit.sees("Your turn")
    drops = 0
    while drops < turns or not await visit.has("Your turn"):
        taps = spite_taps(await visit.board())
        for name in taps:
            await visit.tap(name)
            await visit.page.wait_for_timeout(400)
        drops += len(taps) == 2 and taps[1].startswith("hold")
        await visit.page.wait_for_timeout(500)


async def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for play in spit, spite, group:
        async with visit_demo(WIDTH, HEIGHT, scale=1.5) as visit:
            await play(visit)
            await shoot(visit, play.__name__)


if __name__ == "__main__":
    asyncio.run(main())

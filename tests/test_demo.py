import asyncio

import pytest
from playwright.async_api import expect

from tests.browser import CHROMIUM, PATIENCE, visit_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, and CHROMIUM isn't set")


async def test_a_visitor_plays_in_the_demo_page_while_the_clock_runs():
    async with visit_demo() as visit:
        await visit.slash("spit", level="Hard")
        await visit.sees("Cards dealt")
        await visit.button("Spit!").click()
        await visit.sees("25 cards")
        picture = visit.chat.locator("article img[alt*='stock']")
        await expect(picture).to_have_js_property("naturalWidth", 720, timeout=PATIENCE)

        async with asyncio.timeout(120):
            while not await visit.has("Computer played"):  # which only the running clock brings about
                await visit.make_a_spit_move()

        await visit.become("Player Two")
        await visit.button("Leave").click()
        await visit.sees("This game is between Player One and Computer")

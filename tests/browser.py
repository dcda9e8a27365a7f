"""The demo page in Chromium, as a visitor uses it."""

import os
import re
import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass

from playwright.async_api import async_playwright, expect

from bot.demo import serve_demo
from tests.chat.players import spit_taps

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 30_000

READ_BOARD = """message => ({
    text: message.innerText,
    rows: [...message.querySelectorAll(".component-row")].map(row => [...row.querySelectorAll("button")].map(
        button => ({label: button.innerText, style: Number(button.className.match(/style-(\\d)/)[1])})
    )),
})"""


@dataclass
class Board:
    text: str
    rows: list

    @property
    def labels(self):
        return [[button["label"] for button in row] for row in self.rows]

    def place(self, name):
        """The row and column of a button, by the end of its id."""
        kind, _, index = name.partition(".")
        column = int(index[-1:] or 0)
        if "Spit!" in self.labels[1]:
            return {"stock": (2, column), "spit": (1, 1), "center": (1, 2 * column)}[kind]
        return {"side": (0, 0), "center": (0, column + 1), "hand": (1, column), "hold": (2, column)}[kind]


class Visit:
    def __init__(self, page):
        self.page = page
        self.chat = page.get_by_role("log")

    async def slash(self, command, **choices):
        await self.page.get_by_role("textbox", name="Message").click()
        await self.page.keyboard.type(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for option, choice in choices.items():
            listed = self.page.get_by_role("listbox").get_by_role("option")
            if not await listed.filter(has_text=option).count():
                await self.page.get_by_role("button", name=re.compile(r"\+\d options?")).click()
            await listed.filter(has_text=option).click()
            await listed.filter(has_text=choice).click()
        await self.page.get_by_role("button", name="Send", exact=True).click()

    def button(self, label):
        return self.chat.get_by_role("button", name=label, exact=True).last

    async def sees(self, text):
        await expect(self.chat).to_contain_text(text, timeout=PATIENCE)

    async def has(self, text):
        return text in await self.chat.inner_text()

    async def board(self):
        """The newest message's buttons, in the form that the scripted players read."""
        return Board(**await self.chat.get_by_role("article").last.evaluate(READ_BOARD))

    async def tap(self, board, name):
        row, column = board.place(name)
        rows = self.chat.get_by_role("article").last.locator(".component-row")
        await rows.nth(row).get_by_role("button").nth(column).click()
        await self.page.wait_for_timeout(400)

    async def make_a_spit_move(self):
        board = await self.board()
        for name in spit_taps(board):
            await self.tap(board, name)
        await self.page.wait_for_timeout(300)

    async def become(self, member):
        await self.page.get_by_role("combobox", name="Viewing as").select_option(label=member)


@asynccontextmanager
async def visit_demo(width=1100, height=900, scale=1):
    async with serve_demo() as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=scale)
        page.set_default_timeout(PATIENCE)
        await page.goto(preview.url)
        yield Visit(page)
        await browser.close()

"""The demo page in Chromium, as a visitor uses it."""

import os
import re
import shutil
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from playwright.async_api import async_playwright, expect

from bot.cli.demo import serve_demo
from tests.players import spit_taps

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE = 30_000

READ_BOARD = """message => ({
    text: message.innerText.replaceAll("\\ufe0e", ""),
    rows: [...message.querySelectorAll(".component-row")].map(row => [...row.querySelectorAll(
        "button.component-button"
    )].map(
        button => ({
            custom_id: button.dataset.customId,
            label: button.innerText.replaceAll("\\ufe0e", ""),
            style: Number(button.className.match(/style-(\\d)/)[1]),
            disabled: button.disabled,
        })
    )),
})"""

START_FILMING = """message => {
    const film = {frames: [], running: true};
    const shoot = () => {
        const picture = message.querySelector(".gallery-item img");
        const shows = picture?.complete && picture.naturalWidth && picture.checkVisibility();
        const buttons = [...message.querySelectorAll("[data-custom-id]")];
        film.frames.push({
            picture: shows ? picture.src : null,
            labels: buttons.map(button => button.textContent).join("|"),
            boxes: Object.fromEntries(buttons.map(button => {
                const {x, y, width, height} = button.getBoundingClientRect();
                return [button.dataset.customId, [x, y, width, height].map(Math.round)];
            })),
        });
        if (film.running) requestAnimationFrame(shoot);
    };
    shoot();
    return film;
}"""


@dataclass
class Board:
    """A message's text and buttons, in the form that the scripted players read."""

    text: str
    rows: list

    @property
    def labels(self):
        return [[button["label"] for button in row] for row in self.rows]

    @property
    def ids(self):
        return [button["custom_id"] for row in self.rows for button in row]


@dataclass
class Film:
    """One message on every animation frame: its picture, its labels, and each button's box in the window."""

    frames: list = field(default_factory=list)

    @property
    def blank_frames(self):
        return sum(frame["picture"] is None for frame in self.frames)

    @property
    def pictures(self):
        return {frame["picture"] for frame in self.frames} - {None}

    @property
    def moved(self):
        """The buttons that had more than one place or size, each with its boxes as (x, y, width, height)."""
        seen = {}
        for frame in self.frames:
            for button, box in frame["boxes"].items():
                seen.setdefault(button, set()).add(tuple(box))
        return {name: boxes for name, boxes in seen.items() if len(boxes) > 1}


class Visit:
    def __init__(self, page, preview):
        self.page = page
        self.preview = preview
        self.chat = page.get_by_role("log")
        self.members = page.get_by_role("combobox", name="Viewing as")
        self.newest = self.chat.get_by_role("article").last

    @classmethod
    async def open(cls, context, preview):
        page = await context.new_page()
        await page.goto(preview.url)
        await expect(page.locator("#preview-app")).to_have_attribute("aria-busy", "false", timeout=PATIENCE)
        return cls(page, preview)

    async def second_tab(self):
        return await Visit.open(self.page.context, self.preview)

    async def type_command(self, command, **choices):
        await self.page.get_by_role("textbox", name="Message").click()
        await self.page.keyboard.type(f"/{command}")
        await self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for option, choice in choices.items():
            listed = self.page.get_by_role("listbox").get_by_role("option")
            if not await listed.filter(has_text=option).count():
                await self.page.get_by_role("button", name=re.compile(r"\+\d+ (options?|more)")).click()
            await listed.filter(has_text=option).click()
            await listed.filter(has_text=choice).first.click()

    async def slash(self, command, **choices):
        await self.type_command(command, **choices)
        await self.page.get_by_role("button", name="Send", exact=True).click()

    def button(self, name):
        """The newest button with the id `name:…`, such as `leave`, or `tap:…:name`, such as `stock.0.2`."""
        on_the_board = f"[data-custom-id^='tap:'][data-custom-id$=':{name}']"
        return self.chat.locator(f"[data-custom-id^='{name}:'], {on_the_board}").last

    async def sees(self, text):
        await expect(self.chat).to_contain_text(text, timeout=PATIENCE)

    async def sees_picture(self):
        await expect(self.newest.locator(".gallery-item img")).to_be_visible(timeout=PATIENCE)

    async def has(self, text):
        return text in await self.chat.inner_text()

    async def board(self):
        return Board(**await self.newest.evaluate(READ_BOARD))

    async def tap(self, name):
        """Click, and wait for the answer to show."""
        await self.button(name).click()
        await expect(self.chat.locator("[aria-disabled=true]:enabled")).to_have_count(0, timeout=PATIENCE)

    async def make_a_spit_move(self):
        for name in spit_taps(await self.board()):
            await self.tap(name)
        await self.page.wait_for_timeout(400)

    async def become(self, member):
        await self.members.select_option(label=member)

    @asynccontextmanager
    async def filming(self):
        """Film the newest message. The film has its frames once the block has ended."""
        film, camera = Film(), await self.newest.evaluate_handle(START_FILMING)
        yield film
        film.frames = await camera.evaluate("film => { film.running = false; return film.frames; }")


@asynccontextmanager
async def visit_demo(width=1100, height=900, scale=1):
    async with serve_demo() as preview, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        context = await browser.new_context(
            viewport={"width": width, "height": height}, device_scale_factor=scale
        )
        context.set_default_timeout(PATIENCE)
        errors = []
        context.on("weberror", lambda event: errors.append(event.error))
        yield await Visit.open(context, preview)
        await browser.close()
        assert errors == []

"""The demo page in Chromium: with the real bot, and with a scripted message that tries the page alone."""

import asyncio
import io
import re

import discord
import pytest
from discord import ui
from PIL import Image
from playwright.async_api import expect

from tests.browser import CHROMIUM, PATIENCE, visit_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH, and CHROMIUM isn't set")

PHONE = {"width": 360, "height": 740}


async def test_a_race_holds_still_on_a_phone():
    async with visit_demo(**PHONE) as visit:
        await visit.type_command("spit", level="Hard")
        for width in 390, 360:
            await visit.page.set_viewport_size(PHONE | {"width": width})
            for control in await visit.page.locator("#channel-composer button:visible").all():
                await expect(control).to_be_in_viewport(ratio=1)
        await visit.page.get_by_role("button", name="Send", exact=True).click()
        await visit.sees_picture()
        computers_row = (await visit.board()).labels[0]
        await visit.tap("spit")

        async with visit.filming() as film, asyncio.timeout(120):
            while (await visit.board()).labels[0] == computers_row:  # until the running clock lets it play
                await visit.make_a_spit_move()
            for _ in range(6):
                await visit.make_a_spit_move()
        assert len(film.pictures) > 1
        assert film.blank_frames == 0
        assert film.moved == {}
        assert len({frame["labels"] for frame in film.frames}) > 2

        await visit.become("Player Two")
        await visit.tap("leave")
        await visit.sees("This game is between Player One and Computer")


class ScriptedTable:
    """Takes the bot's place. It posts a classic message, which each click edits into a new board."""

    def __init__(self, preview):
        self.preview = preview
        self.clicked = []
        self.may_manage = {}
        self.ranks = ["A", "10", "Q", "7", "K"]
        preview.env.bot.on_interaction = self.answer

    async def post(self, text):
        view = ui.View().add_item(ui.Button(label="Accept", custom_id="accept:table"))
        view.stop()
        await self.preview.env.bot.get_channel(self.preview.channel.id).send(text, view=view)

    async def answer(self, interaction):
        self.clicked.append(interaction.data["custom_id"])
        self.may_manage[interaction.user.display_name] = interaction.permissions.manage_guild
        turn = len(self.clicked)
        picture = io.BytesIO()
        Image.new("RGB", (720, 540), (turn, 90, 90)).save(picture, "PNG")
        picture.seek(0)
        view = ui.LayoutView()
        view.add_item(ui.TextDisplay(f"Turn {turn}." + "\nOne more line." * (turn % 3 * 4)))
        view.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://table.png")))
        view.add_item(ui.ActionRow(*(ui.Button(label=it, custom_id=f"tap:{it}") for it in self.ranks)))
        view.stop()
        await interaction.response.edit_message(
            content=None, view=view, attachments=[discord.File(picture, "table.png")]
        )


async def a_countdown_ticks_from_the_right_number(visit, table):
    env = visit.preview.env
    deadline = round(env.now().timestamp()) + 55
    await table.post(f"A challenge, which expires <t:{deadline}:R>")
    countdown = visit.newest.locator(".discord-timestamp")
    for _ in range(2):
        left = deadline - int(env.now().timestamp())
        soon = "|".join(str(left - late) for late in range(1, 5))
        await expect(countdown).to_have_text(re.compile(f"in ({soon}) seconds"), timeout=PATIENCE)
        await expect(countdown).not_to_have_text(await countdown.inner_text(), timeout=PATIENCE)


async def a_classic_message_becomes_a_board(visit):
    await visit.tap("accept")
    await visit.sees_picture()
    assert not await visit.has("A challenge")


async def five_buttons_fit_one_row(visit):
    for width, button_width in (1100, 60), (390, 52), (360, 52):
        await visit.page.set_viewport_size({"width": width, "height": 360})
        boxes = [
            await button.bounding_box() for button in await visit.newest.locator(".component-button").all()
        ]
        assert [(box["width"], box["y"]) for box in boxes] == [(button_width, boxes[0]["y"])] * 5
        assert boxes[-1]["x"] + button_width <= width


async def edits_move_nothing_even_if_the_chat_is_scrolled_or_a_picture_is_lost(visit):
    picture = visit.newest.locator(".gallery-item img")
    for scrolled in 0, -5:
        first = await picture.get_attribute("src")
        await visit.chat.evaluate("(chat, top) => chat.scrollTo({top})", scrolled)
        await visit.page.route("**/api/assets/*download*", lambda route: route.fulfill(status=404), times=1)
        async with visit.filming() as film:
            for _ in range(4):
                await visit.tap("A")
            await expect(picture).not_to_have_attribute("src", first, timeout=PATIENCE)
        assert await visit.chat.evaluate("chat => chat.scrollTop") == scrolled
        assert film.blank_frames == 0
        assert film.moved == {}


async def a_second_tab_follows_and_a_press_outlasts_its_edit(visit, table):
    other = await visit.second_tab()
    await visit.tap("A")
    await other.sees(f"Turn {len(table.clicked)}.")

    table.ranks.reverse()
    await visit.button("10").hover()
    await visit.page.mouse.down()
    await other.tap("Q")
    await visit.page.wait_for_timeout(300)
    await visit.page.mouse.up()
    await other.sees(f"Turn {table.clicked.index('tap:Q') + 2}.")
    assert table.clicked[-2:] == ["tap:Q", "tap:10"]
    await other.page.close()


async def a_new_message_comes_into_view(visit, table):
    await visit.chat.evaluate("chat => chat.scrollTo({top: -100})")
    await table.post("Another challenge")
    await expect(visit.button("accept")).to_be_in_viewport(ratio=1, timeout=PATIENCE)


async def one_of_six_members_is_a_moderator(visit, table):
    await expect(visit.members).to_be_in_viewport(ratio=1)
    assert await visit.members.get_by_role("option").count() == 6
    await visit.become("Moderator")
    await visit.tap("A")
    assert table.may_manage == {"Player One": False, "Moderator": True}


async def test_the_page_behaves_as_a_discord_client():
    """The steps share one browser, which is slow to start."""
    async with visit_demo(**PHONE) as visit:
        table = ScriptedTable(visit.preview)
        await a_countdown_ticks_from_the_right_number(visit, table)
        await a_classic_message_becomes_a_board(visit)
        await five_buttons_fit_one_row(visit)
        await edits_move_nothing_even_if_the_chat_is_scrolled_or_a_picture_is_lost(visit)
        await a_second_tab_follows_and_a_press_outlasts_its_edit(visit, table)
        await one_of_six_members_is_a_moderator(visit, table)
        await a_new_message_comes_into_view(visit, table)

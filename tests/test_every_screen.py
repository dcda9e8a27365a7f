"""One tour in a pseudo-language opens every screen and plays both games. Its frames are then tried in each
real language."""

import random
import re
from dataclasses import replace
from itertools import chain

import discord
import pytest
from discord import app_commands
from simcord import BackendError

from bot.app import FEATURES
from bot.chat import languages, layout
from bot.chat.frame import Frame
from bot.core.feature import all_commands
from bot.games import GAMES
from bot.table.typed_moves import listed_moves
from engine.game import Ending
from engine.spit.moves import Fill, Play, Slap, Spit
from render import font
from render.art import labels
from render.pen import Pen
from tests.languages import OTHERS, PSEUDO_LOCALE, add_pseudo, english_in
from tests.test_random_club import Crowd

COMMANDS = all_commands(GAMES, FEATURES)

MOST = {"label": 80, "placeholder": 150, "description": 1024}
"""Discord's limits on a component's words."""
DAY = 24 * 3600
SMALLEST = 0.7
"""The share of its size to which a word in a picture may shrink in order to fit."""
ENDS_THINGS = re.compile("forget|quit|language:|set:|decline|withdraw|getup|start|rematch")


def words_of(node):
    """The field and the words of everything that a player reads in these components."""
    if isinstance(node, list):
        return [each for child in node for each in words_of(child)]
    own = [(key, node[key]) for key in ("content", *MOST) if node.get(key)]
    return own + words_of([*node.get("components", ()), *node.get("items", ()), *node.get("options", ())])


class Tour:
    def __init__(self, club, monkeypatch):
        self.club, self.chance = club, random.Random(0)
        self.messages, self.pictures, self.drawn, self.offered, self.tapped = [], [], set(), set(), set()
        role = club.guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
        club.ann = club.guild.add_member(club.env.create_user("Ann"), roles=[role])
        self.crowd = Crowd(club, 0)
        club.locales.update(dict.fromkeys((each.id for each in self.crowd.people), PSEUDO_LOCALE))
        for cached in (labels.words, labels.player, labels.badge):
            cached.cache_clear()
        self._spy(
            monkeypatch, layout.Layout, "__init__", lambda _, frames, **__: self.messages.append(frames)
        )
        self._spy(monkeypatch, Frame, "draw", self.pictures.append)
        self._spy(monkeypatch, Pen, "text", lambda _pen, _x, _y, text, *_, **__: self.drawn.add(text))

    @staticmethod
    def _spy(monkeypatch, owner, name, note):
        real = getattr(owner, name)

        def spy(*args, **options):
            note(*args, **options)
            return real(*args, **options)

        monkeypatch.setattr(owner, name, spy)

    async def explore(self, who, screen):
        """Taps each kind of button that hasn't been tapped yet, here and wherever that leads."""
        while screen and (fresh := self._untapped(screen)):
            self.tapped.add(self._kind(fresh[0]))
            await self.explore(who, await self.club.tap_id(who, screen, fresh[0]))

    def _untapped(self, screen):
        try:
            ids = [
                each["custom_id"] for each in chain(*screen.rows) if each["type"] == 2 and "custom_id" in each
            ]
        except BackendError:  # the message has been deleted
            return []
        return [each for each in ids if self._kind(each) not in self.tapped and not ENDS_THINGS.match(each)]

    @staticmethod
    def _kind(button_id):
        return re.sub(r"[0-9a-f]{16}|\d+", "", button_id)

    async def open_every_command(self):
        club = self.club
        leaves = [leaf for each in COMMANDS for leaf in getattr(each, "walk_commands", lambda e=each: [e])()]
        plain = [
            (leaf.qualified_name, {})
            for leaf in leaves
            if isinstance(leaf, app_commands.Command) and not any(each.required for each in leaf.parameters)
        ]
        for name, options in [*plain, *self.crowd.commands(club.ann), ("learn", {"game": "spit"})]:
            await self.explore(club.ann, await club.slash(club.ann, name, **options))
        await self.explore(club.ann, await club.slash(club.ann, "learn", game="spite"))
        await club.wait(8 * DAY)  # every clock runs out
        club.clock.jumped += 22 * DAY  # without the heartbeats of those weeks
        await club.wait(club.heartbeat)

    async def play(self, command, **options):
        """Two people play to the end, partly by typing, with a stray tap and a misread move now and then."""
        club, people = self.club, (self.club.ann, self.club.bob)
        screen = await club.slash(club.ann, command, opponent=club.bob, **options)
        [game_id] = [each.split(":")[1] for each in screen.ids if each.startswith("accept")]
        await club.tap_id(club.bob, screen, f"accept:{game_id}")
        table = club.client.app.lobby.tables[game_id]
        boards = [screen, screen]
        if table.game.secret_hands:
            boards = [await club.tap_id(who, screen, f"hand:{game_id}") for who in people]
        await club.wait(150)  # long enough for a ping and a reminder, and no clock runs out
        for step in range(600):
            if table.record.outcome:
                break
            seat = next((seat for seat in self.chance.sample((0, 1), 2) if self._move(table, seat)), step % 2)
            who, typed = people[seat], self._move(table, seat) or "spit"
            if step % 10 == 0:
                taps = [each for each in boards[seat].ids if each and each.startswith("tap:")]
                await club.tap_id(who, boards[seat], self.chance.choice(taps))
                choices = await who.autocomplete(club.channel, "play", "move", "")
                self.offered |= {choice["name"] for choice in choices}
                typed = self.chance.choice(["banana", "k", "joker", "drop 5", "done", "gap 4", "9 on 3"])
            await club.slash(who, "play", move=typed)
            if step > 10:
                await club.as_the_bot(self._skip_ahead(table))
        assert table.record.outcome.ending in (Ending.WENT_OUT, Ending.LIMIT)
        await club.tap_id(club.bob, screen, next(each for each in screen.ids if each.startswith("review")))
        await self.explore(club.ann, screen)

    async def _skip_ahead(self, table):
        """A few moves without Discord, which cost one frame in all. Slaps and spits are left to be typed."""
        for seat in self.chance.choices((0, 1), k=6):
            if not table.record.outcome and table.match.position.legal_moves(seat):
                move = table.game.choose(table.view(seat), seat, table.game.levels[0].key)
                if move and not isinstance(move, Slap | Spit):
                    table.move(seat, move)

    @staticmethod
    def _move(table, seat):
        view = table.view(seat)
        if not table.game.pacing.computer_races:
            return next((choice.typed for choice in listed_moves(table.game, "", view, seat)), None)
        match table.game.choose(view, seat, "hard"):
            case Play(pile, center):
                return f"{view.stocks[seat][pile].top} {'lr'[center]}"
            case Fill(pile):
                return f"gap {view.stocks[seat][pile].top}"
            case Slap():
                return "slap"

    async def go(self):
        await self.play("spit", move_limit=100)
        self.tapped -= {"review:", "replay:"}
        await self.play("spite challenge", side_pile=10)
        await self.open_every_command()
        await self.club.tap_id(
            self.club.ann, await self.club.slash(self.club.ann, "settings"), "set:pictures:off"
        )
        for _ in range(40):
            await self.chance.choice([self.crowd.command, self.crowd.tap, self.crowd.tap])()
            self.crowd.look()


@pytest.fixture
def tour(club, monkeypatch):
    add_pseudo(monkeypatch)
    return Tour(club, monkeypatch)


def sent(frames, language=None):
    frames = [replace(frame, language=language or frame.language) for frame in frames]
    return words_of(layout.Layout(frames).to_components())


def bypassed(tour, messages):
    """Lines with English in them, of the messages that nobody asked to have in a real language."""
    names = ["Ann", "Bob", "Cat", "Dan", "Spit", "Spite", "Malice", "ACDE", *languages.names().values()]
    allowed = english_in(" ".join(names))
    in_pseudo = [original for original, frames in messages.items() if frames[0].language not in OTHERS]
    lines = {line for original in in_pseudo for _, words in original for line in words.splitlines()}
    return sorted(line for line in lines | tour.drawn | tour.offered if english_in(line) - allowed)


def too_long(frames, as_sent, code):
    """`as_sent` is in the pseudo-language, which is as long as English."""
    words = sent(frames, code)
    if sum(len(text) for field, text in words if field == "content") > 4000:
        yield f"over 4,000 characters: {words[0][1][:60]}"
    for (field, text), (_, original) in zip(words, as_sent, strict=True):
        if field in MOST and len(text) >= MOST[field]:
            yield f"too long for a {field}: {text}"
        # A board has a fixed number of lines, and cuts what doesn't fit in them.
        if field == "content" and text.count("…") > original.count("…"):
            yield from (f"cut short: {line}" for line in text.splitlines() if "…" in line)


def shrunk(pictures, code, monkeypatch):
    found, fit = set(), font.size_to_fit

    def spy(text, size, room):
        if fit(text, size, room) < SMALLEST * size:
            found.add(f"too wide for its picture: {text}")
        return fit(text, size, room)

    with monkeypatch.context() as patch:
        patch.setattr(font, "size_to_fit", spy)
        for frame in pictures:
            replace(frame, language=code).draw()
    return found


async def test_no_english_bypasses_the_catalogs_and_every_language_fits(tour, monkeypatch):
    await tour.go()
    messages, pictures = {tuple(sent(each)): each for each in list(tour.messages)}, list(tour.pictures)
    assert len(messages) > 250
    faults = [f"English: {line}" for line in bypassed(tour, messages)]
    tables = [frame for frame in pictures if frame.picture.filename == "table.png"]
    others = {frame.picture.alt: frame for frame in pictures if frame.picture.filename != "table.png"}
    stills = [*tables[::8], *(frame for frame in others.values() if frame.picture.filename.endswith(".png"))]
    for code in OTHERS:
        found = {fault for as_sent, frames in messages.items() for fault in too_long(frames, as_sent, code)}
        faults += [f"{code}: {fault}" for fault in sorted(found | shrunk(stills, code, monkeypatch))]
    assert not faults, "\n".join(faults)

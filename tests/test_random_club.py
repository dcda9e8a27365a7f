"""Several people send any command or any old button, while the clock jumps and the bot restarts."""

import random
from collections import Counter, defaultdict

import pytest
from simcord import BackendError

from tests import hands
from tests.club import Screen
from tests.diagrams import spite
from tests.players import is_over
from tests.samples import sql

STEPS = 170
WEEK = 7 * 24 * 3600
MOVES = ["spit", "slap", "side", "undo", "9", "a", "joker 1", "drop 5 1", "drop q 2", "gap 4", "banana"]


class Crowd:
    def __init__(self, club, seed):
        self.club, self.chance = club, random.Random(seed)
        self.people = [club.ann, club.bob, club.cat, club.moderator("Dan")]
        self.channels = [club.channel, club.guild.create_text_channel("lounge")]
        self.messages = {}
        """Each message that was an answer, by id, with its reader; None for everyone."""
        self.buttons = defaultdict(list)
        """Every button that each message has ever had."""
        self.secrets = set()
        """How each hand that a person has held reads on their panel."""
        self.positions_seen = set()

    def commands(self, who):
        pick = self.chance.choice
        other = pick([each for each in self.people if each is not who])
        moderating = [(f"club {name}", {"member": other}) for name in ("end", "end", "bar", "unbar")]
        moderating += [("club setup", {}), ("club void", {"game": f"{self.chance.randrange(9):016x}"})]
        return [
            *(moderating if who is self.people[-1] else ()),
            ("spit", {"level": pick(["easy", "hard", "rival"]), "move_limit": 100}),
            ("spit", {"opponent": other}),
            ("spit", {"open_seat": True}),
            ("spite computer", {"side_pile": 10}),
            ("spite challenge", {"opponent": other, "pace": pick(["live", "daily"])}),
            ("spite challenge", {"rated": pick([True, True, False])}),
            ("spite table", pick([{"seats": 3}, {"partners": True}])),
            ("ranking", {"scope": pick(["season", "champions"]), "private": pick([True, False])}),
            ("tournament", {"game": pick(["spit", "spite"]), "pace": pick(["live", "live", "daily"])}),
            ("night", {"game": pick(["spit", "spite"]), "minutes": 30}),
            ("join", {"code": "ACDE"}),
            ("learn", {"game": pick(["spit", "spite"])}),
            *(("play", {"move": pick(MOVES)}) for _ in range(3)),
            *((name, {}) for name in ("table", "table", "leave", "ranking", "stats", "rules", "help")),
            ("games", {}),
            *((name, {}) for name in ("settings", "forget-me", "today")),
        ]

    async def command(self):
        who = self.chance.choice(self.people)
        name, options = self.chance.choice(self.commands(who))
        self.note(await self.club.slash(who, name, self.chance.choice(self.channels), **options), who)

    async def tap(self):
        """Mostly a button that a recent message has now, by one of its players; else any there ever was."""
        known = [each for each in self.messages.values() if self.buttons[each[0].id]]
        if not known:
            return
        recent = self.chance.random() < 0.8
        screen, reader = self.chance.choice(known[-4:] if recent else known)
        current = [each for each in screen.ids if each]
        button = self.chance.choice(current if recent and current else self.buttons[screen.id])
        who = reader or self.chance.choice(self.people)
        self.note(await self.club.tap_id(who, screen, button), who)

    async def mishap(self):
        club, pick = self.club, self.chance.choice
        match self.chance.randrange(5):
            case 0:
                club.clock.jumped += pick([-600, -2, 2, 600, 25 * 3600])
            case 1:
                await club.restart(down_for=pick([0, 4000]))
            case 2 if public := club.public_messages():
                doomed = pick(public)
                club.env.backend.delete_message(doomed.channel_id, doomed.id)
            case _:
                await club.wait(pick([5, 30, 100, 400]))

    def note_public(self, screen):
        self.messages.setdefault(screen.id, (screen, None))

    def note(self, screen, who):
        if screen:
            self.messages[screen.id] = (screen, who if screen.private else None)

    def look(self):
        for table in self.club.client.app.lobby.tables.values():
            if (record := table.record).place.own_thread and record.message_id:
                self.note_public(Screen(self.club, record.place.channel_id, record.message_id))
        for message_id, (screen, _) in list(self.messages.items()):
            try:
                ids = [each for each in screen.ids if each]
            except BackendError:
                del self.messages[message_id]
            else:
                self.buttons[message_id] += [each for each in ids if each not in self.buttons[message_id]]
                assert "Something went wrong" not in screen.text

    def check_hands(self):
        """A try at the daily deal, and a hand in a game between people, reach only their player."""
        for table in self.club.client.app.lobby.tables.values():
            if table.record.private:
                for screen, reader in self.messages.values():
                    if any(table.id in each for each in screen.ids if each):
                        assert reader
                        assert table.record.seat_of(reader.id) == 0
        for table in hands.secret_tables(self.club):
            if (table.id, table.record.log) not in self.positions_seen:
                self.positions_seen.add((table.id, table.record.log))
                self.secrets |= hands.secrets_of(table)
        assert not hands.leaks(self.secrets, self.messages.values())


async def test_the_check_finds_a_hand_that_is_shown_to_the_wrong_person(club, monkeypatch):
    shown = await club.duel("spite challenge")
    table = club.table(shown)
    await club.arrange(shown, spite(cards="2♦ 5♥ 9♠"))
    panel = await club.tap(club.ann, shown, "My hand")
    secrets = hands.secrets_of(table)
    assert not hands.leaks(secrets, [(shown, None), (panel, club.ann)])
    for reader in None, club.bob:
        assert hands.leaks(secrets, [(panel, reader)])
    board = table.controls.board
    monkeypatch.setattr(table.controls, "board", lambda viewer: board(viewer or 0))
    with pytest.raises(AssertionError):
        hands.secrets_of(table)


@pytest.mark.parametrize("seed", range(2))
async def test_whatever_people_send_the_club_stays_whole(club, seed):
    """The club's verbs assert that each interaction is answered, and its fixture that no error is logged."""
    crowd = Crowd(club, seed)
    await club.set_up(threads=seed == 0)
    crowd.note(await club.duel("spite challenge", pace="daily"), club.ann)
    for _ in range(STEPS):
        await crowd.chance.choices([crowd.command, crowd.tap, crowd.mishap], [4, 12, 1])[0]()
        crowd.look()
        crowd.check_hands()
    assert crowd.secrets
    public = [(each, None) for channel in crowd.channels for each in club.public_messages(channel)]
    assert not hands.leaks(crowd.secrets, public)
    answers = Counter(each.path for each in club.env.http_requests if each.path.endswith("/callback"))
    assert set(answers.values()) == {1}

    await club.wait(WEEK + 2 * 24 * 3600)
    assert club.client.app.lobby.tables == club.client.app.sessions == {}
    assert await sql(club.url, "SELECT id FROM games WHERE ending IS NULL") == []
    for who in crowd.people:
        await club.store.clubs.unbar(club.guild.id, who.id, who.id, 0)
        assert not is_over(await club.slash(who, "spit"))

    earned = "SELECT coalesce(sum(change), 0) FROM results r WHERE r.user_id = p.user_id AND r.game = p.game"
    assert await sql(club.url, f"SELECT * FROM ratings p WHERE rating <> 1000 + ({earned})") == []
    between_people = "SELECT sum(change) FROM results WHERE opponent_id IS NOT NULL GROUP BY game_id"
    assert not any(points for (points,) in await sql(club.url, between_people))
    assert len(await sql(club.url, "SELECT id FROM games WHERE ending IS NOT NULL")) >= 3

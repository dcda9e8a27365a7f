"""A group's game of Spite & Malice in the `club`, and prepared positions for it."""

from dataclasses import replace

from engine.cards import pile, with_item
from engine.spite_malice.rules import Cards
from tests.diagrams import built_to, hand, piles
from tests.players import is_over, spite_taps, take_move


class Group:
    def __init__(self, club, screen, people):
        self.club, self.screen, self.people = club, screen, people
        self.id = screen.button_id("Leave").split(":")[1]
        self.panels = {}

    @classmethod
    async def begun(cls, club, *people, **options):
        """The first opens a table, the others join it, and everybody opens their hand."""
        screen = await club.slash(people[0], "spite table", **options)
        group = cls(club, screen, people)
        for who in people[1:]:
            await club.tap(who, screen, screen.labels[0][0 if "Join" in screen.labels[0] else 1])
        if "Start" in screen.labels[-1]:
            await club.tap(people[0], screen, "Start")
        for who in people:
            group.panels[who.id] = await club.tap(who, screen, "My hand") if len(people) > 1 else screen
        return group

    @property
    def table(self):
        return self.club.client.app.lobby.tables[self.id]

    def seat(self, who):
        return self.table.record.seat_of(who.id)

    def panel(self, who):
        return self.panels[who.id]

    async def arrange(self, mover, *, centers=(), own=None, partner=None, **fields):
        """Make it that person's turn. `own` and `partner` are the `cards` of those seats."""
        seat, position = self.seat(mover), self.table.match.opening
        players = with_item(position.players, seat, own or position.players[seat])
        players = with_item(players, (seat + 2) % 4, partner) if partner else players
        changes = {"players": players, "to_move": seat, "centers": built_to(*centers), **fields}
        await self.club.arrange(self.screen, replace(position, **changes))

    async def play(self, *people, until=None):
        """These people, or else all, play their turns until the game is over."""
        while not (is_over(self.screen) or (until and until())):
            for who in people or self.people:
                if taps := spite_taps(self.panel(who)):
                    await take_move(self.club, who, self.panel(who), taps)
                    break
            else:
                await self.club.wait(1)


def cards(side="Q♦ Q♥", in_hand="9♠ 9♣", holds=""):
    return Cards(pile(side), hand(in_hand), piles(holds, 4))

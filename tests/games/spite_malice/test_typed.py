"""A typed move in Spite & Malice is what was written, or a question, and never another move."""

import random
from collections import Counter

import pytest

from bot.games.spite_malice import GAME
from bot.table.typed_moves import listed_moves
from engine.cards import JOKER, RANK_LABELS
from engine.game import IllegalMove, MoveError, UnreadableMove
from engine.spite_malice.moves import ALL_MOVES, PARTNER_SOURCES, Drop, Source, read_move
from engine.spite_malice.rules import SpitePosition
from tests.choices import outcome, rows
from tests.diagrams import spite

# The centers need 3, 2 and A.
VIEW = spite(side="2♣ 10♠", cards="3♥ 9♦ Q♠ A♠ ★", holds="3♣ | 9♣ 4♦ | 10♥ | ", centers=[2, 1, 0]).observe(0)
JOKERS = spite(side="2♣ ★", cards="2♥ 5♦ ★", holds="★ | 2♦ | | ", centers=[4, 1, 0]).observe(0)
NINES = spite(side="2♣ 10♠", cards="9♥ 10♦ Q♠ Q♦ ★", holds="5♣ | 9♣ 4♦ | | ", centers=[8, 9, 3]).observe(0)
FOURS = spite(cards="3♠ 4♥ 7♦ J♣", holds="9♣ | 8♣ | | ★", centers=[0, 5, 0]).observe(0)


@pytest.mark.parametrize(
    ("view", "text", "move"),
    rows(
        VIEW,
        {
            "d00": "put 3 on hold 1 | 3 to hold 1 | 3 in hold 1 | three into the first hold pile"
            "| play 3 to hold 1 | 3 onto hold one | drop 3 left",
            "d20": "queen to hold 1 | drop q on 3c",
            "d21": "put queen on hold pile 2 | drop q on pile two | drop q in 2 | q hold 2 | hold q 2"
            "| hold the queen on 2 | discard queen to discard pile 2 | q -> hold 2 | drop a queen on 2"
            "| drop q 2 and end turn | move q to hold 2 | on hold 2 drop q"
            "| drop q on hold 2 from hand | I want to drop the queen on the 2nd pile",
            "d23": "drop q on empty | drop q on the empty one | q on pile 4 | drop q 4th | drop q last",
            "d12": "drop 9 on the hold pile with the 10 | drop a 9 on a 10 | drop 9 on the 10 pile",
            "d32": "drop as 3 | drop ace 3 | a to hold 3",
            "d41": "joker to hold 2 | drop joker 2",
            "o00": "3 from hold 1 | 3 on hold 1 to center 1 | hold 1 | hold one to center one"
            "| play from pile 1 | first hold pile | top of hold 1 | 3 out of hold 1 | 3 off hold 1",
            "h00": "3 in my hand | 3 from hand to center 1 | /play 3h | I'll play the 3 of hearts"
            "| to center 1 play 3h | 3h on 2",
            "h32": "as | as 3 | play an ace | ace on empty | ace to the center | ace to a center",
            "h40": "joker as a 3 | wild as 3 | wild card as a three | joker for 3 | joker = a 3 | joker left"
            "| joker as 3 on center 1 | joker on the center that needs 3",
            "h41": "joker 2 | joker as a 2 | use joker as 2 | joker from hand as 2 | joker on ace"
            "| joker middle",
            "h42": "joker as an ace | joker as a | joker as one | joker center 3 | joker on empty",
        },
    )
    + rows(
        JOKERS,
        {
            "s00": "side 5 | side as 5 | side as a 5 | side joker as 5 | joker from side as 5 | side on 4",
            "o00": "hold 1 as 5 | joker from hold as 5",
            "h20": "hand joker as a 5 | wild in hand as 5",
            "h10": "play a 5 | 5 on a 4",
            "d01": "2 on hold 2",
        },
    )
    + rows(
        NINES,
        {
            "h00": "9h | 9♥ | 9♥️ | 9 H | nine | play the 9 of hearts | ９Ｈ | 9h 1 | 9 on 8 | 9 on 8c"  # noqa: RUF001
            "| 9 onto the eight | 9 on center 1 | left 9 | 9 to the middle | ok lay the 9 thanks",
            "h11": "10d | td | T♦ | hand 10 | ten from hand",
            "s01": "side | SIDE | side card | 10s | side 2 | side 10",
            "h41": "joker 2 | ★ 2 | joker as 10 | ★=10 | joker 10 | joker on center 2"
            "| joker to the middle center",
            "o12": "4 | hold 2 | hold 2 3 | hold 4d | 4 from hold 2 | 4 on 3 | hold 2 on 3 | hold 2 4",
            "d22": "drop q 3 | drop queen on hold pile 3 | Discard Qs 3 | drop q3 | toss q on 3",
            "d20": "drop q on 5 | drop q on 5c | drop q on 1 | drop q on pile 1",
            "Undo()": "undo | take back | take it back | undo my last move | oops",
            "Hint()": "hint | a hint please | give me a hint",
        },
    )
    + rows(FOURS, {"d22": "hold 7 in pile 3", "o31": "hold 4 center 2"})
    + rows(spite(side="5♣ 3♥", cards="9♥", centers=[2]).observe(0), {"s00": "side 3"}),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_people_write(view, text, move):
    assert outcome(GAME, text, view) == move


@pytest.mark.parametrize(
    ("view", "text", "moves"),
    rows(
        VIEW,
        {
            "h42 h40": "joker 3 | wild three | joker 1",
            "h41 h40": "joker on 2",
            "d00 o00": "3 hold 1 | play the 3 in hold 1",
            "d00 h00": "3h on pile 1",
            "d21": "q on pile 2 | don't drop q 2",
            "d23": "q on empty | q to an empty pile",
            "d12": "9 on 10 | put 9 on the ten",
            "d00 d01 d02 d03": "3 and end turn",
            "d00 d01 d02 d03 o00": "hold the 3 | I'll hold my three",
            "h00": "never 3h | 3h or not | don't play 3h",
            "h32 h00 o00": "play a 3",
        },
    )
    + rows(JOKERS, {"s02 s00": "side 1", "s00 h20 o00": "joker as a 5 | wild as 5"})
    + rows(NINES, {"s01 h11": "10 | t", "d21 d23": "drop q on 4", "d02 d12 d22 d42": "drop on hold 3"})
    + rows(FOURS, {"o31 d11": "hold 4 in pile 2", "d00 d01 d02 d03": "hold a 3"})
    + rows(FOURS, {"d30 d31 d32 d33": "discard the jack"}),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_sure_brings_a_question(view, text, moves):
    assert outcome(GAME, text, view) == set(moves.split())


@pytest.mark.parametrize(
    ("view", "text", "reason"),
    rows(
        VIEW,
        {
            "To end your turn, drop": "end turn | done | pass | End my turn. | I'm done | skip",
            "Only a card from your hand": "drop side | drop 3 from hold 1",
            "no 4 in your hand": "drop 4 from hold 2 | discard the 4",
            "no K that you can reach": "king",
            "no card there": "hold 4",
            "Q♠ doesn't fit: the centers need A, 2 or 3": "queen",
            "3♥ doesn't fit: that center needs 2": "3h 2",
            "No center needs 5": "joker as a 5 | wild as 5",
            "No center shows 6": "9 on 6",
            "None of your hold piles shows 7": "drop q on 7",
            "No move matches": "hold 1 to hold 2 | put 4 on hold 2 | joker as 3 on center 2 | 9 from side"
            "| 3 from center 1 | hand 1 | play card 1 | 3 to hand | drop q 2 3 | drop 9 on center 1"
            "| joker on center 5 | undo 3 | 3h 3h",
        },
    )
    + rows(spite(holds="A♣", draw="").observe(0), {"play what fits": "pass"})
    + rows(spite(cards="9♥", holds="2♣|2♣|2♣|2♣").observe(0), {"No move matches": "drop 9 on empty"})
    + rows(spite(cards="9♥", to_move=1).observe(0), {"isn't your turn": "done | 9 to hold 1"}),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(view, text, reason):
    refusal = outcome(GAME, text, view)
    assert isinstance(refusal, IllegalMove)
    assert reason in refusal.text


@pytest.mark.parametrize("text", ["banana", "@everyone", "²²²", "a then 2", "a 2 " * 50])
def test_what_is_no_move_gets_examples(text):
    refusal = outcome(GAME, text, VIEW)
    assert isinstance(refusal, UnreadableMove)
    assert "`drop q 3`" in refusal.text


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("discard the jack", ""),
        ("never 3h", ""),
        ("drop que", "d20 d21 d22 d23"),
        ("3h", "h00"),
        ("und", "Undo()"),
    ],
)
def test_autocomplete_lists_only_readings_of_what_was_typed(text, moves):
    assert [str(choice.move) for choice in listed_moves(GAME, text, VIEW, 0)] == moves.split()


NAMES = [
    "joker",
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
]
SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
ORDINALS = [("first", "1st"), ("second", "2nd"), ("third", "3rd"), ("fourth", "4th")]


class Writer:
    """Says a move in the many ways that people might. It knows nothing of how they are read."""

    def __init__(self, view, chance):
        self.view = view
        self.pick = lambda *options: chance.choice(options)

    def rank(self, rank):
        if rank == JOKER:
            return self.pick("joker", "wild", "★", "wild card")
        return self.pick(RANK_LABELS[rank], NAMES[rank])

    def article(self, words):
        return self.pick("", "", "the ", "an " if words[0] in "Aa8e" else "a ") + words

    def card(self, card):
        if card.rank == JOKER:
            return self.article(self.rank(JOKER))
        suit = SUITS[card.suit]
        suited = (str(card), RANK_LABELS[card.rank] + suit[0], f"{self.rank(card.rank)} of {suit}")
        return self.article(self.pick(self.rank(card.rank), self.rank(card.rank), *suited))

    def number(self, index):
        return self.pick(str(index + 1), ("one", "two", "three", "four")[index])

    def pile(self, index, *nouns):
        noun = self.pick(*nouns)
        return self.pick(f"{noun} {self.number(index)}", f"the {self.pick(*ORDINALS[index])} {noun}")

    def drop(self, move):
        card, top = self.card(self.view.hand[move.slot]), self.view.card_at(Source.HOLD, move.hold)
        to = self.pick("to", "on", "onto", "in", "into")
        if self.pick(True, False):
            verb = self.pick("", "put", "place", "move", "drop", "discard")
            return f"{verb} {card} {to} {self.pile(move.hold, 'hold', 'hold pile', 'pile')}"
        by_top = f"on {self.card(top)}" if top else f"{to} {self.pick('empty', 'an empty pile')}"
        where = self.pick(self.number(move.hold), f"{to} {self.number(move.hold)}", by_top)
        return f"{self.pick('drop', 'discard')} {card} {where}"

    def play(self, move):
        card = self.view.card_at(move.source, move.index)
        if move.source is Source.HOLD:
            place = self.pile(move.index, "hold", "hold pile")
        else:
            place = self.pick("side", "side pile") if move.source is Source.SIDE else "hand"
        name = self.card(card)
        what = self.pick(name, f"{name} from {place}", f"hand {name}" if place == "hand" else place)
        height, to = len(self.view.centers[move.center]), self.pick("to", "on", "onto", "in", "into")
        wheres = ["", self.number(move.center), f"{to} {self.number(move.center)}"]
        wheres += [f"{to} {self.pile(move.center, 'center', 'centre pile', 'pile')}"]
        wheres += [f"on {self.article(self.rank(height))}" if height else f"{to} an empty center"]
        if card.rank == JOKER:
            wheres += [self.rank(height + 1), *[f"as {self.article(self.rank(height + 1))}"] * 2]
        return f"{self.pick('', 'play', 'put')} {what} {self.pick(*wheres)}"


def effect(view, move):
    """All that matters about a move, since suits never do."""
    if isinstance(move, Drop):
        return view.hand[move.slot].rank, view.areas[view.seat].holds[move.hold]
    place = move.index if move.source is Source.HOLD else view.card_at(move.source, move.index).rank
    return move.source, place, len(view.centers[move.center])


def views(seed, moves=100):
    """The mover's views in a random game."""
    chance = random.Random(seed)
    position = SpitePosition.deal(str(seed).encode(), 20)
    for _ in range(moves):
        if position.outcome:
            return
        view = position.observe(position.to_move)
        yield view
        plays = [move for move in view.legal_moves() if not isinstance(move, Drop)]
        position = position.play(view.seat, chance.choice(plays or view.legal_moves()))


@pytest.mark.parametrize("seed", range(4))
def test_any_phrasing_of_a_move_is_that_move_or_a_question_that_offers_it(seed):
    chance, counts = random.Random(seed), Counter()
    for view in views(seed):
        plays = [move for move in view.legal_moves() if not isinstance(move, Drop)]
        drops = [move for move in view.legal_moves() if isinstance(move, Drop)]
        for move in plays + chance.sample(drops, min(len(drops), 2)):
            writer = Writer(view, chance)
            text = writer.drop(move) if isinstance(move, Drop) else writer.play(move)
            result = outcome(GAME, text, view, seat=view.seat)
            assert not isinstance(result, MoveError), text
            offered = [result] if isinstance(result, str) else result
            assert effect(view, move) in [effect(view, read_move(each)) for each in offered], text
            counts[type(result)] += 1
    assert counts[str] > 2 * counts[set] > 0


OWN_MOVES = [move for move in ALL_MOVES if getattr(move, "source", None) not in PARTNER_SOURCES]


def facts(view, move):
    """What is true of a move, legal or not, in the words that name each part."""
    if isinstance(move, Drop):
        card, places = view.hand[move.slot], ["from hand", f"to hold {move.hold + 1}"]
    else:
        card = view.card_at(move.source, move.index)
        source = {Source.SIDE: "side", Source.HAND: "hand", Source.HOLD: f"hold {move.index + 1}"}
        places = [f"from {source[move.source]}", f"to center {move.center + 1}"]
    return [*([NAMES[card.rank], str(card)] if card else ["king", "kh"]), *places]


@pytest.mark.parametrize("seed", range(4))
def test_a_move_that_is_played_or_listed_agrees_with_every_card_and_pile_named(seed):
    """The parts come from different moves, most of them illegal, and stand in any order."""
    chance, played = random.Random(seed), 0
    for view in views(seed, moves=60):
        for _ in range(8):
            first, second = (facts(view, chance.choice(view.legal_moves() * 2 + OWN_MOVES)) for _ in "12")
            rank, card, source, target = (
                chance.choice([a, a, a, b]) for a, b in zip(first, second, strict=True)
            )
            named = chance.sample(
                [f"the {chance.choice([rank, card])}", source, target], chance.randint(1, 3)
            )
            text = " ".join([chance.choice(["", "play", "put", "drop"]), *named])
            result = outcome(GAME, text, view, seat=view.seat)
            moves = [choice.move for choice in listed_moves(GAME, text, view, view.seat)]
            for move in [*moves, *([read_move(result)] if isinstance(result, str) else [])]:
                assert move in view.legal_moves(), text
                assert {each.removeprefix("the ") for each in named} <= set(facts(view, move)), text
                assert isinstance(move, Drop) or not text.startswith("drop"), text
            played += isinstance(result, str)
    assert played > 30


@pytest.mark.parametrize("seed", range(2))
def test_the_values_of_the_last_releases_choices_mean_what_they_did(seed):
    for view in views(seed, moves=30):
        for move in view.legal_moves():
            if isinstance(move, Drop):
                value = f"drop {view.hand[move.slot]} on hold {move.hold + 1}"
            else:
                source = {Source.SIDE: "side", Source.HOLD: f"hold {move.index + 1}"}.get(move.source)
                value = f"{source or f'hand {view.hand[move.index]}'} center {move.center + 1}"
            result = outcome(GAME, value, view, seat=view.seat)
            assert effect(view, read_move(result)) == effect(view, move), value


def test_a_choice_that_is_sent_late_never_plays_another_card():
    [choice] = listed_moves(GAME, "hold 4 center 2", FOURS, 0)
    later = spite(cards="3♠", holds="| | | 6♣", centers=[0, 5, 0]).observe(0)
    assert isinstance(outcome(GAME, choice.typed, later), IllegalMove)

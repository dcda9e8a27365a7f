"""Every position of a whole game, played on the engine alone."""

import random

from engine.game import SEATS
from engine.spit.computer import choose
from engine.spit.moves import Slap, Spit
from engine.spit.rules import MAX_MOVE_LIMIT, SpitPosition
from engine.spit.view import Phase
from engine.spite_malice.moves import Drop, Source
from engine.spite_malice.rules import SpitePosition


def play_spit(seed: int, endless: bool) -> list[SpitPosition]:
    """A scripted game. In an endless one whoever is ahead dawdles, and takes the larger pile."""
    chance, position = random.Random(seed), SpitPosition.deal(b"%d" % seed, MAX_MOVE_LIMIT)
    positions = [position]
    while not position.outcome:
        view = position.observe()
        seats = sorted(SEATS, key=view.cards_left, reverse=True) if endless else chance.sample(SEATS, 2)
        seat, move = next(((seat, move) for seat in seats if (move := choose(view, seat))), (0, Spit()))
        if endless and view.phase is Phase.SLAP:
            seat, move = seats[1], Slap(int(view.centers[1].size > view.centers[0].size))
        position = position.play(seat, move)
        positions.append(position)
    return positions


def play_spite_malice(seed: int, endless: bool, seats: int = 2) -> list[SpitePosition]:
    """A scripted game. In an endless one nobody plays a side card."""
    chance, position = random.Random(seed), SpitePosition.deal(b"%d" % seed, 10 if endless else 15, seats)
    positions = [position]
    while not position.outcome:
        moves = position.legal_moves(position.to_move)
        plays = [
            move
            for move in moves
            if not isinstance(move, Drop) and not (endless and move.source is Source.SIDE)
        ]
        drops = [move for move in moves if isinstance(move, Drop)]
        position = position.play(position.to_move, plays[0] if plays else chance.choice(drops or moves))
        positions.append(position)
    return positions

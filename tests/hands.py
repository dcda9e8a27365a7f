"""Finds a hand that has reached somebody other than its player, by drawing its table with other cards."""

import re
from collections import Counter
from dataclasses import replace

from bot.table.messages.table_frames import table_frame
from bot.table.records import Stage
from engine.cards import RANK_LABELS


def secret_tables(club):
    return [
        table
        for table in club.client.app.lobby.tables.values()
        if table.game.secret_hands and table.between_people and table.record.stage is Stage.LIVE
    ]


def _pieces(text, alts, labels):
    """Each line and each row of buttons. Without pictures, a line of alt text is a quotation."""
    lines = {line.removeprefix("> ") for each in (text, *alts) for line in each.splitlines()}
    return lines | {tuple(row) for row in labels}


def _drawn(table, viewer):
    frame = table_frame(table, viewer)
    alts = [frame.picture.alt] if frame.picture else []
    return _pieces(frame.text, alts, [[button.label for button in row] for row in frame.rows])


def _telling(table, seat, viewer):
    """What the viewer's frame would not say if the seat held other cards."""
    state, position = table.state, table.match.position
    cards = position.players[seat]
    others = (card for card in position.draw if card not in cards.hand)
    players = list(position.players)
    players[seat] = cards._replace(hand=tuple(card and next(others, card) for card in cards.hand))
    real = _drawn(table, viewer)
    table.state = state.with_match(
        replace(table.match, position=replace(position, players=tuple(players))), None
    )
    try:
        return real - _drawn(table, viewer)
    finally:
        table.state = state


def secrets_of(table):
    """The pieces of each player's panel that show their hand. Nobody else's frame may depend on it at all."""
    secrets = set()
    for seat, player in enumerate(table.record.players):
        others = [None, *(each for each in table.people if each != seat)]
        assert not any(_telling(table, seat, viewer) for viewer in others)
        ranks = Counter(RANK_LABELS[card.rank] for card in table.match.position.players[seat].hand if card)
        secrets |= {
            (table.id, player.user_id, piece)
            for piece in _telling(table, seat, seat)
            if ranks.total() >= 3 and ranks <= Counter(re.findall(r"10|[2-9★]|\b[AJQ]\b", str(piece)))
        }
    return secrets


def leaks(secrets, messages):
    """The secrets that are in somebody else's message. Each message is a screen and its reader, or None."""
    found = []
    for screen, reader in messages:
        pieces = _pieces(screen.text, screen.alts, screen.labels)
        # Another game's board can show the same cards by chance.
        boards = {each.split(":")[1] for each in screen.ids if each and each.startswith(("tap:", "lesson:"))}
        found += [
            piece
            for game_id, owner, piece in secrets
            if piece in pieces and boards <= {game_id} and not (reader and reader.id == owner)
        ]
    return found

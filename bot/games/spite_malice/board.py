"""The Spite & Malice table as a status and buttons, whose ids, order and sizes never change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.chat.buttons import Button, Style
from bot.chat.lines import stacked
from bot.games.spite_malice import buttons, wording
from bot.table.access import GameAccess
from bot.table.board import Board, short_names
from engine.cards import JOKER
from engine.spite_malice.moves import CENTERS, HOLDS, PARTNER_PLACES, SLOTS, Source
from engine.spite_malice.view import SpiteView
from engine.text import msg, msg_as, msg_plural
from render.spite_malice import describe, picture

PILES = Button(buttons.PILES.id(), msg("Piles"))
_HINT = Button(buttons.HINT.id(), msg("Hint"))
_UNDO = Button(buttons.UNDO.id(), msg("Undo"))
_DROP = Button(buttons.DROP.id(), msg("Drop…"))
_CAPTIONS = {
    "partner": msg_as("a button above the partner's five cards", "Partner's side card + hold piles ↓"),
    "needs": msg_as("a short button before the ranks that the centers need", "Needs"),
    # Translators: use the picture's words for these three.
    "side": msg_as("a short button before the side card", "Side"),
    "hold": msg_as("a short button above the hold piles", "Hold piles ↓"),
    "hand": msg_as("a short button above the hand", "Hand ↓"),
}


@dataclass(slots=True)
class Intent:
    """What a player has begun to do with their taps."""

    selected: tuple[Source, int] | None = None
    dropping: bool = False
    """After Drop…, a hand card is selected even if it fits."""
    note: str = ""
    hint: str = ""
    """Shown only while the record says that a hint was taken."""
    warned_at: float = math.inf

    def choosing_center(self, view: SpiteView) -> bool:
        return (
            self.selected is not None
            and not self.dropping
            and bool(view.centers_taking(view.card_at(*self.selected)))
        )

    @property
    def hand_slot(self) -> int | None:
        return self.selected[1] if self.selected and self.selected[0] is Source.HAND else None

    def ending_turn(self, view: SpiteView) -> bool:
        """Whether they have begun a drop, which a tap on Drop… calls off."""
        return self.dropping or (self.hand_slot is not None and not self.choosing_center(view))

    def toggle_drop(self, view: SpiteView) -> None:
        """Call off a drop, or begin one. A Joker that is selected in the hand becomes the card to drop."""
        self.dropping = any(view.hand) and not self.ending_turn(view)
        if not self.dropping or self.hand_slot is None:
            self.selected = None


def build(table: GameAccess, view: SpiteView, intent: Intent) -> Board:
    selected, names = intent.selected, table.display_names
    short, hint = short_names(names), intent.hint if table.hinted else ""
    kept, in_group = table.kept, view.seats > 2
    return Board(
        scores=[msg_plural("{count} side card", "{count} side cards", area.side_size) for area in view.areas],
        happened="" if hint else wording.happened(view, short),
        prompt=_prompt(view, short, intent),
        note=intent.note or hint,
        rows=[] if view.seat is None else _rows(view, intent),
        actions=[PILES, _HINT] if table.allows_hints else [PILES],
        draw=lambda four_colour: picture(
            view, four_colour=four_colour, selected=selected, names=names, kept=kept
        ),
        alt=partial(describe, view, names, kept),
        countdown=table.between_people or in_group,
        height=2 + max(view.seats - 1, 2),
        words=partial(wording.words, view),
    )


def _rows(view: SpiteView, intent: Intent) -> list[list[Button]]:
    """A partner's cards, the centers and one's own, in the picture's order and each after its caption.

    Green is what is chosen, and where it can go. A caption doesn't fit beside four cards on a phone.
    """

    def card(source: Source, index: int, style: Style | None = None) -> Button:
        card = view.card_at(source, index)
        if intent.selected == (source, index):
            style = Style.GREEN
        usual = Style.BLUE if card and view.seat == view.to_move else Style.GREY
        return Button(buttons.CARDS[source, index], wording.rank(card), style or usual)

    choosing, ending = intent.choosing_center(view), intent.ending_turn(view)
    center_style = Style.GREEN if choosing else Style.GREY
    hold_style = None if intent.hand_slot is None else Style.GREY if choosing else Style.GREEN
    return [
        *([[_caption("partner")], [card(*place) for place in PARTNER_PLACES]] if view.partners else []),
        [
            _caption("needs"),
            *(
                Button(buttons.CENTER.id(center), wording.needs(view.centers[center]), center_style)
                for center in CENTERS
            ),
        ],
        [_caption("side"), card(Source.SIDE, 0), _caption("hold")],
        [card(Source.HOLD, hold, hold_style) for hold in HOLDS],
        [_caption("hand"), _DROP._replace(style=Style.GREEN) if ending else _DROP, _UNDO],
        [card(Source.HAND, slot) for slot in SLOTS],
    ]


def _caption(name: str) -> Button:
    return Button(buttons.CAPTION.id(name), _CAPTIONS[name], disabled=True)


def _prompt(view: SpiteView, names: Sequence[str], intent: Intent) -> str:
    """Only what the player can do now."""
    mover = names[view.to_move]
    if view.seat is None:
        return msg("**{name}**'s turn.\nPlayers, tap **My hand**.", name=mover)
    if view.seat != view.to_move:
        waiting = msg("Waiting for **{name}**…", name=mover)
        is_next = view.seats > 2 and view.seat == view.next_seat
        return stacked(waiting, msg("**You're next.**")) if is_next else waiting
    if intent.choosing_center(view):
        return msg("**Tap a green center** for ★.")
    if intent.hand_slot is not None:
        return msg(
            "**Tap a green hold pile** for {card}.\nThat ends your turn.", card=view.hand[intent.hand_slot]
        )
    if intent.dropping:
        return msg("**Tap the hand card** to drop.\n**Drop…** again cancels.")
    cards = (view.card_at(*place) for place in view.places)
    ranks = sorted({card.rank for card in cards if card and view.centers_taking(card)})
    if not ranks:
        return msg("**Your turn.** Nothing fits.\nTap a hand card to drop it.")
    if not any(view.hand):
        return msg("**Your turn.** No hand is left,\nso you must play what fits.")
    if ranks == [JOKER]:
        return msg("**Your turn.** Play a Joker ★,\nor **Drop…** a hand card.")
    return msg("**Your turn.** Play what fits,\nor **Drop…** a hand card to end.")

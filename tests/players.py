"""Scripted players that go by the buttons alone."""

from bot.chat.buttons import Style
from engine.cards import RANK_LABELS


def rank(label):
    return RANK_LABELS.index(label) if label in RANK_LABELS else None


def is_over(screen):
    return "Rematch" in screen.labels[-1]


def spit_taps(screen, seat=0):
    """The taps of one move, or none if the seat has to wait."""
    left, spit, right = screen.rows[1]
    if left["style"] == Style.RED:
        sizes = [int(button["label"]) for button in (left, right)]
        return [f"center.{sizes.index(min(sizes))}"]
    centers = [rank(button["label"]) for button in (left, right)]
    for pile, label in enumerate(screen.labels[2 - 2 * seat]):
        fits = [
            each
            for each in (0, 1)
            if rank(label) and centers[each] and (rank(label) - centers[each]) % 13 in (1, 12)
        ]
        if fits:
            return [f"stock.{seat}.{pile}", *(["center.0"] if len(fits) == 2 else [])]
    return ["spit"] if spit["style"] == Style.GREEN else []


def spite_taps(screen):
    if "Your turn" not in screen.text:
        return []
    partners = len(screen.labels[0]) == 1
    (_, *centers), (_, side, _), holds, _, hand = screen.labels[2 * partners :][:5]
    needs = [rank(label) for label in centers]
    places = [
        ("side", side),
        *([("partnerside", screen.labels[1][0])] if partners else []),
        *((f"hand.{n}", it) for n, it in enumerate(hand)),
        *((f"hold.{n}", it) for n, it in enumerate(holds)),
    ]
    for place, label in places:
        if rank(label) in needs:
            return [place]
        if rank(label) == 0:
            return [place, *(["center.0"] if len(set(needs)) > 1 else [])]
    slot = max(slot for slot, label in enumerate(hand) if label != "·")
    return [f"hand.{slot}", f"hold.{rank(hand[slot]) % 4}"]


async def take_move(club, who, screen, taps):
    for number, name in enumerate(taps):
        if not is_over(screen):
            await club.tap(who, screen, name, after=0.3 if number else 0)
    await club.wait(0.8 if taps else 1.3)

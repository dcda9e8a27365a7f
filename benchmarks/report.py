"""Results as Markdown tables."""


def row(*cells: object) -> str:
    """A cell that is True or False says whether a goal was met."""
    words = (("yes" if cell else "NO") if isinstance(cell, bool) else str(cell) for cell in cells)
    return f"| {' | '.join(words)} |"


def heading(*cells: str) -> str:
    return f"\n{row(*cells)}\n|{'---|' * len(cells)}"

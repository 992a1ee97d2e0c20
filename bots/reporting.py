"""What a bot tells of its own thinking, which is kept with the move."""

_facts: dict[str, object] = {}


def report(**facts: object) -> None:
    """Keep numbers or text with the move that you are choosing. The replay shows them.

    `value` is the final margin in boxes that you expect for yourself, and is plotted beside the
    solver's. Call it as often as you like: for each name, the last call counts.

    >>> report(depth=7, nodes=51000, value=2)
    """
    _facts.update(facts)


def take() -> dict[str, object]:
    """Return what has been reported, and forget it. The arena calls this around each move."""
    taken = _facts.copy()
    _facts.clear()
    return taken

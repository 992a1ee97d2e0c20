"""What a bot tells of its own thinking, which is kept with the move."""

latest: dict[str, object] = {}
"""The report of the move that is being chosen. The arena puts a new one here for each."""


def report(**facts: object) -> None:
    """Keep numbers or text with the move that you are choosing. The replay shows them.

    `value` is the final margin in boxes that you expect for yourself, and is plotted beside the
    solver's. Call it as often as you like: for each name, the last call counts.

    >>> report(depth=7, nodes=51000, value=2)
    """
    latest.update(facts)

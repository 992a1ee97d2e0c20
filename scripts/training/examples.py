"""Labelled positions, and their files."""

import io
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arena.solver.kernel.jit import Array, Record, jit

HEADER = np.dtype(
    [("start", np.int64), ("size", np.int32), ("lead", np.int32), ("result", np.float64)]
)


class Examples(NamedTuple):
    """Many positions in three arrays. A header says where its links and their shares are."""

    headers: Array
    links: Array
    shares: Array
    """How much of the choice each link deserves. All are 0 where the choice is not labelled."""


_ROOM = 1 << 14
NOTEBOOK = np.dtype(
    [
        ("count", np.int64),
        ("used", np.int64),
        ("sizes", np.int64, _ROOM),
        ("leads", np.int64, _ROOM),
        ("results", np.float64, _ROOM),
        ("links", np.int64, 128 * _ROOM),
        ("shares", np.float32, 128 * _ROOM),
    ]
)
"""Where compiled code writes the examples of one game."""


@jit
def note(notebook: Record, graph: Record, lead: int, result: float) -> int:
    """Add an example; where its shares start, for the caller to fill in."""
    count, start = notebook.count, notebook.used
    notebook.sizes[count], notebook.leads[count] = graph.count, lead
    notebook.results[count] = result
    for index in range(graph.count):
        notebook.links[start + index], notebook.shares[start + index] = graph.links[index + 1], 0
    if count + 1 < _ROOM:
        notebook.count, notebook.used = count + 1, start + graph.count
    return int(start)


def take_examples(notebook: Record) -> Examples:
    """Empty a notebook."""
    count, used = notebook["count"], notebook["used"]
    headers = np.zeros(count, HEADER)
    for name in ("size", "lead", "result"):
        headers[name] = notebook[f"{name}s"][:count]
    notebook["count"] = notebook["used"] = 0
    return Examples(headers, notebook["links"][:used].copy(), notebook["shares"][:used].copy())


def joined(parts: list[Examples]) -> Examples:
    examples = Examples(*map(np.concatenate, zip(*parts, strict=True)))
    sizes = examples.headers["size"]
    examples.headers["start"] = np.cumsum(sizes) - sizes
    return examples


def as_bytes(examples: Examples) -> bytes:
    np.savez(file := io.BytesIO(), **examples._asdict())
    return file.getvalue()


def load(path: Path) -> Examples:
    with np.load(path) as arrays:
        return Examples(**arrays)

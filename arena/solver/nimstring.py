"""Who will have to open the first long chain, on a board too large to search as a whole.

Leaving the score aside gives the game of Nimstring, lost by whoever finds no short link to cut.
A long link stays long whatever happens at its ends, so the short ones fall into clusters that do
not affect each other. Each has a Sprague-Grundy number, and the mover loses if their xor is 0.
"""

import time
from collections.abc import Callable, Iterable
from itertools import count

from arena.solver.engine import OutOfReach
from arena.solver.kernel.links import BORDER, FIELD, FIRST_BOX, LONGEST_SHORT, ends_of
from arena.solver.position import Position

Link = tuple[int, int, int]
"""Its ends, the lower first, and its boxes. A long link is a stub from each end to the border."""
Cluster = tuple[Link, ...]

_LONG = LONGEST_SHORT + 1
_MOST_SHORT_LINKS = 16
_MOST_REMEMBERED = 20_000


class Nimstring:
    """A solver of Nimstring, the game of who must open the first long chain."""

    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._numbers: dict[Cluster, int] = {}
        self._stop_at = 0.0

    def mover_gets_control(self, position: Position, stop_at: float) -> bool:
        """Whether the mover wins control, with nothing on offer. Raises OutOfReach."""
        return self._total(self._clusters_of(position, stop_at)) != 0

    def lines_to_control(self, position: Position, stop_at: float) -> list[int]:
        """The lines after which the opponent must open the first long chain. Raises OutOfReach."""
        clusters = self._clusters_of(position, stop_at)
        total = self._total(clusters)
        winning = {
            link
            for cluster in clusters
            for link, rest in _cuts(cluster)
            if self._total(rest) == total ^ self._number(cluster)
        }
        return [line for link, line in position.links if _unpacked(link) in winning]

    def _clusters_of(self, position: Position, stop_at: float) -> list[Cluster]:
        self._stop_at = stop_at
        if len(self._numbers) > _MOST_REMEMBERED:
            self._numbers.clear()
        clusters = _clusters(_unpacked(link) for link, _ in position.links)
        if any(sum(link[2] < _LONG for link in each) > _MOST_SHORT_LINKS for each in clusters):
            raise OutOfReach
        return clusters

    def _total(self, clusters: list[Cluster]) -> int:
        total = 0
        for cluster in clusters:
            total ^= self._number(cluster)
        return total

    def _number(self, cluster: Cluster) -> int:
        if cluster not in self._numbers:
            if self._clock() > self._stop_at:
                raise OutOfReach
            options = {self._total(rest) for _, rest in _cuts(cluster)}
            self._numbers[cluster] = next(number for number in count() if number not in options)
        return self._numbers[cluster]


def _unpacked(link: int) -> Link:
    return *ends_of(link), link & FIELD


def _cuts(cluster: Cluster) -> Iterable[tuple[Link, list[Cluster]]]:
    """Each short link, with the clusters that its cut leaves."""
    for link in set(cluster):
        if link[2] < _LONG:
            rest = list(cluster)
            rest.remove(link)
            for node in link[:2]:
                _melt(rest, node)
            yield link, _clusters(rest)


def _melt(links: list[Link], node: int) -> None:
    """Join the links at a box that has only two left."""
    meeting = [link for link in links for end in link[:2] if end == node]
    if node == BORDER or len(meeting) != 2:
        return
    for link in meeting:
        if link in links:  # a cycle meets its node twice
            links.remove(link)
    low, high = sorted(link[0] + link[1] - node for link in meeting)
    if high != node or low != node:
        links.append((low, high, meeting[0][2] + meeting[1][2] + 1))


def _clusters(links: Iterable[Link]) -> list[Cluster]:
    clusters: list[Cluster] = []
    at: dict[int, list[Link]] = {}
    for low, high, boxes in links:
        if high == BORDER and boxes < _LONG:
            clusters.append(((low, high, boxes),))
        for node in (low, high):
            if node >= FIRST_BOX:
                link = (low, high, boxes) if boxes < _LONG else (BORDER, node, _LONG)
                at.setdefault(node, []).append(link)
    while at:
        nodes, found = [next(iter(at))], []
        for node in nodes:
            for link in at.pop(node, ()):
                nodes += link[:2]
                if link[1] == node:
                    found.append(link)
        clusters.append(tuple(sorted(found)))
    return clusters

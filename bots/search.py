"""Alpha-beta search of a network, with one move for each link.

A value is the mover's boxes minus the opponent's, over the boxes still open. A search is given a
window, `low` to `high`: a value inside it is exact, and one outside is only known to be outside.
"""

import time
from collections.abc import Iterable

from bots.network import LONG, Link, Network, cheapest_link, open_link, price_of_control

UNBOUNDED = 10_000
# A node takes about twice as long with this many more links in it, and is charged accordingly.
LINKS_PER_NODE = 50


class OutOfBudgetError(Exception):
    """The search used up its nodes or its time."""


class ExactSearch:
    """Perfect play by both sides."""

    def __init__(self, nodes: int, stop_at: float) -> None:
        """Nodes are the real limit, so that games repeat; the epoch time is only a backstop."""
        self.nodes_left = float(nodes)
        self._stop_at = stop_at
        self._bounds: dict[Network, tuple[int, int]] = {}

    def best_link(self, network: Network, links: Iterable[Link]) -> Link | None:
        """The best of `links`, or of as many as the budget covers. Ties go to the first."""
        best, best_value = None, -UNBOUNDED
        try:
            for link in links:
                value = self.value_of_opening(network, link, best_value, UNBOUNDED)
                if value > best_value:
                    best, best_value = link, value
        except OutOfBudgetError:
            pass
        return best

    def value(self, network: Network, low: int, high: int) -> int:
        if not network:
            return 0
        at_least, at_most = self._bounds.get(network, (-UNBOUNDED, UNBOUNDED))
        if at_least >= high or at_least == at_most:
            return at_least
        if at_most <= low:
            return at_most
        low, high = max(low, at_least), min(high, at_most)
        best = -UNBOUNDED
        for link in self._choices(network):
            value = self.value_of_opening(network, link, best if best > low else low, high)
            if value > best:
                best = value
                if best >= high:
                    break
        self._bounds[network] = (best if best > low else at_least, best if best < high else at_most)
        return best

    def value_of_opening(self, network: Network, link: Link, low: int, high: int) -> int:
        price = price_of_control(link)
        if price and price - link[0] <= low:
            return price - link[0]
        boxes, rest = self._open(network, link)
        if not price:
            return -boxes - self.value(rest, -boxes - high, -boxes - low)
        # The opponent takes all but `price` boxes, then picks the better side of what is left.
        at_best = price - boxes
        if at_best <= low:
            return at_best
        room = at_best - low
        return at_best - abs(price + self.value(rest, -price - room, -price + room))

    def _open(self, network: Network, link: Link) -> tuple[int, Network]:
        self.nodes_left -= 1 + len(network) / LINKS_PER_NODE
        if self.nodes_left < 0 or time.time() > self._stop_at:
            raise OutOfBudgetError
        return open_link(network, link)

    def _choices(self, network: Network) -> Iterable[Link]:
        return distinct_links(network)


class RoughSearch(ExactSearch):
    """Tries every order of the safe lines, and after them always opens the cheapest link.

    That is the long-chain rule, worked out rather than counted: it shows who will have to open
    the first long chain, and what control is then worth to the other.
    """

    def value(self, network: Network, low: int, high: int) -> int:
        if network and network[0][0] == 0:
            return super().value(network, low, high)
        opened = []
        while network and network not in self._bounds:
            link = cheapest_link(network)
            boxes, rest = self._open(network, link)
            opened.append((network, boxes, price_of_control(link)))
            network = rest
        value = self._bounds[network][0] if network else 0
        for network, boxes, price in reversed(opened):
            value = price - boxes - abs(price + value) if price else -boxes - value
            self._bounds[network] = (value, value)
        return value

    def _choices(self, network: Network) -> Iterable[Link]:
        return dict.fromkeys([link for link in network if link[0] == 0])


def distinct_links(network: Network) -> list[Link]:
    """The links worth trying, shortest first.

    Among those that touch no junction, the shortest of each kind (short chain, long chain, loop)
    is never worse than the others: a box more or less there changes the value by at most one.
    """
    links = []
    kinds = set()
    for link in network:
        kind = link if link[2] >= 0 else (link[2], link[0] < LONG)
        if kind not in kinds:
            kinds.add(kind)
            links.append(link)
    return links

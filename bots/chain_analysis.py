"""Plays for control: the right to make the opponent open every long chain.

Whoever is given a long chain can take all but two boxes and hand those back. The opponent must
then move again, and open the next chain. So most games go to the player who does not have to
open the first one, and that is settled by the last few safe lines.
"""

import contextlib
import random
import time

from bots import Chain, Gamestate, Move, find_chains, findLegalMoves, is_safe
from bots.chains import find_exits
from bots.network import LONG, Link, Network, cheapest_link, find_links
from bots.offers import can_be_declined, first_to_take, take_all
from bots.search import ExactSearch, OutOfBudgetError, RoughSearch, distinct_links

# With more safe lines than this, the chains are too unsettled to be worth a search.
LOOK_AHEAD_LINES = 9
# With more links than this, an exact search would not finish.
EXACT_LINKS = 26
# Searches are limited by nodes rather than by time, so that a seed always gives the same game.
NODES_PER_BOX = 150
NODES_AT_MOST = 20_000
PROOF_NODES = 2_000
# This near the end, allow enough nodes to play perfectly even among many safe lines.
ENDGAME_LINES = 25
ENDGAME_NODES = 100_000


def calculate_move(gamestate: Gamestate) -> Move:
    stop_at = time_to_stop(gamestate)
    squares = gamestate["Squares"]

    # Take what is on offer, but think before the last boxes: the second line declines them.
    on_offer = [chain for chain in find_chains(squares) if chain.is_open]
    if on_offer:
        chain = first_to_take(on_offer, gamestate)
        is_last_chance = len(on_offer) == 1 and can_be_declined(chain)
        if is_last_chance and is_control_worth(chain, gamestate, stop_at):
            return chain.lines[1]
        return chain.lines[0]

    safe_moves = [move for move in findLegalMoves(gamestate["Grid"]) if is_safe(move, squares)]
    if len(safe_moves) > LOOK_AHEAD_LINES:
        return random.choice(safe_moves)

    # From here on, think in whole chains ("links") rather than lines: see bots/network.py.
    links = find_links(find_exits(squares))
    network = tuple(link for link, _ in links)
    choose = fight_for_control if safe_moves else choose_sacrifice
    box, side = dict(links)[choose(network, gamestate, stop_at)]
    start, end, _ = squares[box][0][side]
    return [start, end]


def is_control_worth(chain: Chain, gamestate: Gamestate, stop_at: float) -> bool:
    """Whether having to move next would cost more than the boxes left in this chain."""
    exits = find_exits(gamestate["Squares"])
    take_all(exits)
    rest = tuple(link for link, _ in find_links(exits))
    searches: list[ExactSearch] = []
    if sum(link[0] == 0 for link in rest) <= LOOK_AHEAD_LINES:
        searches.append(rough_search(gamestate, stop_at))
    if len(rest) <= EXACT_LINKS:
        searches.append(exact_search(gamestate, stop_at))
    # The last search to finish has the best answer.
    is_worth = False
    for search in searches:
        with contextlib.suppress(OutOfBudgetError):
            is_worth = search.value(rest, -len(chain) - 1, -len(chain)) < -len(chain)
    return is_worth


def fight_for_control(network: Network, gamestate: Gamestate, stop_at: float) -> Link:
    """Choose among the last safe lines, or give up a short chain if that is what wins."""
    safe = [link for link in distinct_links(network) if link[0] == 0]
    short = [link for link in distinct_links(network) if 0 < link[0] < LONG]
    random.shuffle(safe)
    likely = rough_search(gamestate, stop_at).best_link(network, safe) or safe[0]
    # The rough search overlooks sacrifices, so prefer a move that is proved to win.
    if len(network) <= EXACT_LINKS:
        owners = [owner for _, owner in gamestate["Squares"]]
        behind = owners.count(1) - owners.count(0)
        proof = ExactSearch(PROOF_NODES, stop_at)
        with contextlib.suppress(OutOfBudgetError):
            for link in (likely, *safe, *short):
                if proof.value_of_opening(network, link, behind, behind + 1) > behind:
                    return link
    return likely


def choose_sacrifice(network: Network, gamestate: Gamestate, stop_at: float) -> Link:
    """With no safe line left, choose the chain or loop to open."""
    links = [cheapest_link(network), *distinct_links(network)]
    likely = rough_search(gamestate, stop_at).best_link(network, links) or links[0]
    if len(network) <= EXACT_LINKS:
        return exact_search(gamestate, stop_at).best_link(network, [likely, *links]) or likely
    return likely


def rough_search(gamestate: Gamestate, stop_at: float) -> RoughSearch:
    return RoughSearch(usual_nodes(gamestate), stop_at)


def exact_search(gamestate: Gamestate, stop_at: float) -> ExactSearch:
    is_endgame = len(findLegalMoves(gamestate["Grid"])) <= ENDGAME_LINES
    return ExactSearch(ENDGAME_NODES if is_endgame else usual_nodes(gamestate), stop_at)


def usual_nodes(gamestate: Gamestate) -> int:
    return min(NODES_PER_BOX * len(gamestate["Squares"]), NODES_AT_MOST)


def time_to_stop(gamestate: Gamestate) -> float:
    """When any search must end: early enough to answer in time even on a busy machine."""
    deadline: float = gamestate.get("ResponseDeadline") or float("inf")
    now = time.time()
    return now + 0.6 * (deadline / 1000 - now) - 0.01

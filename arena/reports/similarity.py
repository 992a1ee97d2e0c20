"""The most alike pairs of a class, side by side, as one file that needs no server."""

from arena.reports.replay import policy_for
from arena.similarity.passages import passages_of
from arena.similarity.ranking import Ranking
from arena.web.static_files import styles
from arena.web.templating import render

MOST_PAIRS = 200
"""A browser is slow to open many more."""


def similarity_page(ranking: Ranking) -> str:
    style = styles("base", "similarity")
    return render(
        "offline/similarity",
        ranking=ranking,
        shown=ranking.pairs[:MOST_PAIRS],
        passages_of=passages_of,
        style=style,
        policy=policy_for(style),
    )

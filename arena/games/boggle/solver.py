"""Every word on a board, by backtracking that gives up on a prefix which starts no word."""

from arena.games.boggle.board import Board, neighbours
from arena.games.words.lexicon import END, Lexicon


def solve(board: Board, lexicon: Lexicon, min_length: int) -> list[str]:
    """The words, in alphabetical order."""
    after, found = lexicon.after, set()
    cells = [(face[0], face, 1 << cell, cell) for cell, face in enumerate(board.faces)]
    around = [[cells[other] for other in others] for others in neighbours(board.size)]

    def extend(
        prefix: str, following: str, steps: list[tuple[str, str, int, int]], used: int
    ) -> None:
        for letter, face, bit, cell in steps:
            if letter in following and not used & bit:
                longer = prefix + face
                onward = after[longer]
                if END in onward:
                    found.add(longer)
                    if onward == END:
                        continue
                extend(longer, onward, around[cell], used | bit)

    extend("", after[""], cells, 0)
    return sorted(word for word in found if len(word) >= min_length)

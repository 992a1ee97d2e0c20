"""A Boggle bot. It reads only along the rows: make it cleverer."""

from bots import Gamestate
from bots.words import word_list


# The arena calls this function once a game. Return a list of all the words that you can find.
#
# gamestate["Board"] is a list of rows, so a cell is board[y][x]. One face has two letters: "QU".
# A word runs through neighbouring cells, diagonals too, and uses no cell twice.
# A wrong word costs nothing. A word that your opponent also finds scores for neither of you.
def calculate_move(gamestate: Gamestate) -> list[str]:
    board = gamestate["Board"]
    words = word_list(gamestate)
    found = []

    for row in board:
        for start in range(len(row)):
            letters = ""
            for face in row[start:]:
                letters += face
                if len(letters) >= gamestate["MinLength"] and letters in words:
                    found.append(letters)

    # Next steps.
    #
    # 1. Read the rows backwards too, and the columns. Few words lie in a straight line, though.
    #
    # 2. Let a word turn corners. Write a function explore(x, y, letters, used) that adds one
    #    cell's face to the letters, and then calls itself for each neighbour that is not yet used.
    #
    # 3. That tries 12 million paths, which is too slow. Turn back as soon as no word starts so:
    #        if not words.has_prefix(letters):
    #            return

    return found

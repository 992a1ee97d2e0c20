"""Bot files and finished games, made on the spot."""

import textwrap

FIRST_LINE = 'def calculate_move(gamestate):\n    return findLegalMoves(gamestate["Grid"])[0]\n'
RANDOM_LINE = (
    "import random\n"
    "def calculate_move(gamestate):\n"
    '    return random.choice(findLegalMoves(gamestate["Grid"]))\n'
)


def write(path, text=FIRST_LINE):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def games_of(name, games):
    """Each game that a bot played, with its seat."""
    return [
        (game, seat)
        for game in games
        for seat, player in enumerate(game["players"])
        if player["name"] == name
    ]


def printed_by(game, seat):
    return "".join(each["text"] for each in game["players"][seat].get("output", []))


def courses(games):
    """What must be the same whenever a seed is played: who met whom, and every move."""
    return sorted(
        (
            game["round"],
            game["seed"],
            [player["name"] for player in game["players"]],
            [move["move"] for move in game["moves"]],
        )
        for game in games
    )

"""Tournaments: formats and standings, which are pure, and the running of their games.

Called as a function, `arena.tournament(BOT, ...)` plays one: see `help(arena.api.tournament)`.
"""

from arena.common.importing import make_callable

make_callable(__name__)

"""What `arena connect` shows as it plays."""

from typing import Any

from arena.cli.terminal import err, line, out, print_json
from arena.client.bot_client import ConnectOptions
from arena.client.relay import GameOutcome
from arena.client.tokens import Tokens
from arena.common.score import Score
from arena.common.text import count
from arena.protocol.messages import Challenge

_RESULTS = {
    "WON": ("won", "green"),
    "WON_BY_TIMEOUT": ("won on time", "green"),
    "WON_BY_FORFEIT": ("won by forfeit", "green"),
    "LOST": ("lost", "red"),
    "LOST_BY_TIMEOUT": ("lost on time", "red"),
    "LOST_BY_FORFEIT": ("lost by forfeit", "red"),
    "DRAWN": ("drew", ""),
}
_POINTS = {"WON": 1, "DRAWN": 0.5, "LOST": 0}


class ConnectView:
    """Prints a line for each event of a connected bot, and a summary at the end."""

    def __init__(self, options: ConnectOptions, show_output: bool, as_json: bool) -> None:
        self._options = options
        self._show_output = show_output
        self._as_json = as_json
        self._console = err if as_json else out
        self._name = options.bot.name
        self._is_connected: bool | None = None
        self._last_cause = ""
        self._results: list[dict[str, Any]] = []
        self._score = Score()

    def on_welcome(self, name: str, is_new: bool) -> None:
        self._name, request = name, self._options.request
        if is_new:
            path = Tokens(self._options.remote, name).path
            err.say(f"Registered {name}. Its token is kept in {path}", soft_wrap=True)
        if self._is_connected is None:
            doing = (
                f"challenges {request.opponent}"
                if isinstance(request, Challenge)
                else "is on the ladder"
            )
            page = f"{self._options.remote.url}/bots/{name}"
            err.say(f"{name} {doing}: {page}", "bold", soft_wrap=True)
        elif not self._is_connected:
            err.say("Connected again.", "yellow")
        self._is_connected = True

    def on_drop(self, cause: str) -> None:
        if self._is_connected:
            self._is_connected = False
            err.say(f"The connection is lost ({cause}). Trying again.", "yellow")
        elif self._is_connected is None and cause and cause != self._last_cause:
            err.say(f"Cannot connect yet ({cause}). Trying again.", "yellow")
        self._last_cause = cause

    def on_end(self, ending: GameOutcome) -> None:
        start, gamestate = ending.start, ending.gamestate
        if gamestate["GameStatus"] not in _RESULTS:
            err.say(f"Game {start.game_id} was voided, and counts against nobody.", "dim")
            return
        scores = [gamestate["MyScore"], gamestate["OppScore"]]
        url = f"{self._options.remote.url}/games/{start.game_id}"
        self._results.append(
            {
                "id": start.game_id,
                "opponent": start.opponent,
                "seat": start.seat,
                "status": gamestate["GameStatus"],
                "scores": scores,
                "url": url,
            }
        )
        self._score.add(_POINTS[gamestate["GameStatus"].partition("_")[0]])
        verb, style = _RESULTS[gamestate["GameStatus"]]
        result = f"Game {start.game_id}: {verb} {scores[0]}-{scores[1]} against {start.opponent}"
        self._console.print(line(result, style), line(f" {url}", "dim"), soft_wrap=True)
        for text in (self._show_output and ending.output, ending.failure):
            if text:
                err.say_block(text, indent=2)

    def sum_up(self) -> None:
        wins, draws, losses = self._score.wins, self._score.draws, self._score.losses
        if self._as_json:
            record = {"wins": wins, "draws": draws, "losses": losses}
            print_json({"name": self._name, "games": self._results, **record})
        else:
            games = count(len(self._results), "game")
            out.say(f"{games}: {wins} won, {draws} drawn, {losses} lost.", "bold")

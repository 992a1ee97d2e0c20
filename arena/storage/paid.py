"""Queries on what unfinished runs have paid language models for."""

from sqlalchemy import select

from arena.storage.database import Queries, put, retried
from arena.storage.tables.games import paid_games


class PaidQueries(Queries):
    """Reads and writes each game's tokens, and its progress, which is JSON."""

    def tokens(self, run: str) -> dict[int, int]:
        """Return the tokens that a run has spent, by game."""
        return dict(self._database.rows(select(*paid_games.c["game", "tokens"]).filter_by(run=run)))

    def progress(self, run: str, game: int) -> bytes | None:
        kept = self._database.value(select(paid_games.c.progress).filter_by(run=run, game=game))
        return None if kept is None else bytes(kept)

    @retried
    def save(self, run: str, game: int, tokens: int, progress: str) -> None:
        with self._database.transaction() as connection:
            key = {"run": run, "game": game}
            put(connection, paid_games, key, tokens=tokens, progress=progress.encode())

    def forget(self, run: str) -> None:
        self._database.write(paid_games.delete().filter_by(run=run))

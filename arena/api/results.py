"""What a match, a tournament or a comparison gives back."""

from collections.abc import Sequence
from typing import Any

from arena.analysis.model_usage import usage_of_run
from arena.api.game_list import GameList
from arena.api.keywords import as_keywords
from arena.authoring.comparison import CompareOptions, ComparisonTest
from arena.reports.cells import ShownAsTable, Table
from arena.tournament import exports
from arena.tournament.stored import StoredTournament


class Results(ShownAsTable):
    """The standings of a match or a tournament, and its games."""

    def __init__(self, stored: StoredTournament) -> None:
        self._standings, self._heading = stored.standings(), stored.heading
        self._versions = {bot.name: bot.version for bot in stored.plan.bots}
        self.id = f"t{stored.id}"
        """As the commands and `arena.games` take it."""
        self.standings = self._standings.rows
        """A line for each bot, the best first."""
        self.winner = self._standings.winner
        """A bot's name, or None if first place is shared."""
        ids = sorted(stored.store.tournaments.seeds(stored.id))
        self.games = GameList.in_store(stored.store.location, self.id, ids)
        self._forfeits = stored.forfeits()
        self.models = usage_of_run(stored)
        """Each language model's tokens, illegal answers and boxes lost."""
        notes = [
            *self._conclusions(),
            *(usage.sentence for usage in self.models),
            *(kind.named_sentence for kind in self._forfeits),
            *(skipped.sentence for skipped in stored.plan.skipped),
        ]
        self.notes = [as_keywords(note, CompareOptions) for note in notes]
        """The sentences under the table, such as on forfeits."""

    def rows(self) -> list[dict[str, Any]]:
        """A flat dictionary for each bot, for a data frame."""
        return [
            {**exports.flat_row(row), "version": self._versions[row.name]} for row in self.standings
        ]

    def _conclusions(self) -> list[str]:
        return list(self._standings.notes)

    def _columns(self) -> dict[str, Sequence[exports.Cell]]:
        columns = exports.titled_columns(self._standings)
        if (
            len({row.points for row in self.standings}) == len(self.standings)
            or len(self.standings) == 2
        ):
            for heading in self._standings.tiebreak_columns.values():
                del columns[heading]
        return columns

    def _table(self) -> Table:
        tracebacks = (kind.detail.partition("\n")[2] for kind in self._forfeits)
        return Table(self._heading, self._columns(), self.notes, [*filter(None, tracebacks)])


class Comparison(Results):
    """The verdict on a new bot against an old one. Its figures are the new bot's."""

    def __init__(self, stored: StoredTournament, test: ComparisonTest) -> None:
        self._test, estimate = test, test.standing.estimate
        self.verdict = test.standing.verdict or "undecided"
        self.stronger = test.stronger
        """A bot's name, or None."""
        self.elo, self.low, self.high = estimate.elo, estimate.low, estimate.high
        self.conclusion = test.conclusion()
        super().__init__(stored)
        self.winner = self.stronger

    def _columns(self) -> dict[str, Sequence[exports.Cell]]:
        # The conclusion has the test's own estimate, which ratings would seem to contradict.
        columns = super()._columns()
        del columns["Rating"], columns["95% interval"]
        return columns

    def _conclusions(self) -> list[str]:
        return [*self._test.remarks(self._standings), self.conclusion]

"""As much of a store as the ratings use, in memory, which makes a simulation much quicker."""

import copy
from collections import defaultdict
from types import SimpleNamespace

from arena.common.score import Score


class _Row(SimpleNamespace):
    def _asdict(self):
        return dict(vars(self))


class MemoryStore:
    """Stands in for `Store.games` and `Store.ladders`, for one ladder in which no game repeats."""

    def __init__(self):
        self.games = self.ladders = self
        self._rows, self._seats, self._next_id = {}, defaultdict(list), 1
        self._matches, self._against = {}, defaultdict(tuple)

    def __exit__(self, *_):
        pass

    def copy(self):
        other = MemoryStore()
        other._rows = {key: copy.copy(row) for key, row in self._rows.items()}
        other._seats.update({name: list(seats) for name, seats in self._seats.items()})
        other._matches, other._against = dict(self._matches), self._against.copy()
        other._next_id = self._next_id
        return other

    def reserve_ids(self, count):
        self._next_id += count
        return range(self._next_id - count, self._next_id)

    def add_hosted(self, hosted):
        for record, *_ in hosted:
            keys = [(player.name, player.version or "") for player in record.players]
            for seat, (name, version) in enumerate(keys):
                has_won, forfeit = record.result.winner == seat, record.result.forfeit_of(1 - seat)
                self._seats[name].append(
                    (version, *keys[1 - seat], float(has_won), forfeit, record.id)
                )
                self._against[name, version, keys[1 - seat][0]] += ((seat, float(has_won)),)
                row = self._rows.setdefault(keys[seat], _new_row(name, version))
                row.wins, row.losses = row.wins + has_won, row.losses + (not has_won)
                row.last_game = record.id

    def stale(self, _, most):
        return [row for row in self._rows.values() if row.rated_after < row.wins + row.losses][
            :most
        ]

    def latest_games(self, _, name, last_game, most):
        for seat in reversed(self._seats[name][-most:]):
            opponent = self._rows[seat[1:3]]
            yield *seat, opponent.estimate, opponent.low, opponent.high

    def games_against(self, _, name, version, opponent, last_game):
        return self._against[name, version, opponent]

    def boss_matches(self, _, teams):
        return {team: [m for m in self._matches.values() if m.name == team] for team in teams}

    def standings(self, _, entries):
        return [self._rows[key] for key in entries if key in self._rows]

    def scores(self, _, names):
        rows = (row for row in self._rows.values() if row.name in names)
        return {row.name: Score(row.wins, 0, row.losses) for row in rows}

    def save(self, _, ratings, points, matches):
        self._matches |= {(each.name, each.version, each.level): each for each in matches}
        for each in ratings:
            vars(self._rows[each["name"], each["version"]]).update(each)


def _new_row(name, version):
    counts = dict.fromkeys(("wins", "draws", "losses", "rated_after", "games_at_last_point"), 0)
    return _Row(name=name, version=version, estimate=None, low=None, high=None, **counts)

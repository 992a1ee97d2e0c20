"""The latest marks of a competition's uploads, which the store keeps for the organiser's page."""

from collections.abc import Sequence
from typing import Any

import orjson

from arena.competition.settings import CompetitionSettings
from arena.marking.grading import TeamMarks
from arena.marking.sheet import marks_json, sheet_rows
from arena.records.record import timestamp
from arena.storage.store import Store


def keep_marks(store: Store, settings: CompetitionSettings, teams: Sequence[TeamMarks]) -> None:
    """They replace any earlier ones. The store must have the competition."""
    points = {mark.title: mark.points for mark in settings.marks}
    rows = list(sheet_rows(teams, list(points)))
    kept = marks_json(teams) | {"marked_at": timestamp(), "points": points, "rows": rows}
    competition = store.competitions.find(settings.name)
    store.competitions.save_marks(competition.id, orjson.dumps(kept).decode())


def kept_marks(store: Store, competition: int) -> dict[str, Any] | None:
    """The `teams` as in `--json`, the sheet's `rows`, each mark's `points`, and `marked_at`."""
    kept = store.competitions.marks(competition)
    return dict(orjson.loads(kept)) if kept else None

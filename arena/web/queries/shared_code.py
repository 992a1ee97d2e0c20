"""The code that a competition's entries share, for the staff's page."""

from pathlib import Path

from pydantic import BaseModel

from arena.common.errors import ArenaError
from arena.competition.entries.download import write_entries
from arena.competition.registry import find_served
from arena.packages import cache
from arena.similarity.passages import MOST_PAIRS, passages_of
from arena.similarity.ranking import compare_bots
from arena.storage.store import Store

ARCHIVE = "archive.zip"


class SharedLine(BaseModel, from_attributes=True):
    number: int
    text: str
    kind: str
    """`shared`, `discounted` for given or common code, or `other`."""


class SharedPassage(BaseModel, from_attributes=True):
    file: str
    lines: list[SharedLine]


class SharedPair(BaseModel):
    """Two bots that share code. `b` may be of an earlier class, and then has its label."""

    a: str
    b: str
    share: float
    passages: list[tuple[SharedPassage, SharedPassage]]


class SharedCode(BaseModel):
    summary: str
    pairs: list[SharedPair]
    """The most alike, and at most 200."""
    notes: list[str]
    skipped: list[str]
    """What was not compared, and why."""


def write_shared_code(
    store: Store,
    name: str,
    file: Path,
    *,
    milestone: str | None,
    min_share: float,
    archive: str | None,
) -> None:
    """Write `SharedCode` as JSON. With an `archive`, that is the label of the zip beside it."""
    folder = file.with_name("entries")
    write_entries(store, name, folder, milestone)
    if sum(path.is_dir() for path in folder.iterdir()) < (2 if archive is None else 1):
        raise ArenaError("Too few teams have an entry to compare.")
    archives = [] if archive is None else [(archive, str(file.with_name(ARCHIVE)))]
    game = find_served(store, name).settings.game
    with cache.holding():
        ranking = compare_bots([str(folder)], [], game, min_share, archives=archives)
    pairs = [
        {"a": pair.a.name, "b": pair.b.name, "share": pair.share, "passages": passages_of(pair)}
        for pair in ranking.pairs[:MOST_PAIRS]
    ]
    notes = [f"{team}: {copy.sentence}" for team, copy in ranking.house_copies]
    if ranking.mostly_common:
        common = ", ".join(ranking.mostly_common)
        notes.append(f"Mostly made of code that many others have, which does not count: {common}.")
    skipped = [
        # A whole bot's path is on the server's disk, and means nothing to the reader.
        f"{each.name}{'' if Path(each.path).is_absolute() else f' ({each.path})'}: {each.reason}."
        for each in ranking.skipped
    ]
    found = {"summary": ranking.summary, "pairs": pairs, "notes": notes, "skipped": skipped}
    file.write_text(SharedCode.model_validate(found).model_dump_json(), "utf-8")

"""A class's pages, which need no server: each team's feedback, and the code that pairs share."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from arena.analysis.verdict import KIND_MEANINGS, KIND_NAMES
from arena.common.atomic import write_whole
from arena.common.errors import ArenaError
from arena.common.files import cannot, write_text, writing
from arena.common.text import unused_name
from arena.competition.people.roster import team_name
from arena.marking.feedback import lessons_for
from arena.marking.record import MarkedPerson, MarkedTeam
from arena.marking.returning import Addressee
from arena.marking.totals import Totals
from arena.packages.unpacking.archives import names_in
from arena.reports.replay import policy_for, viewer_page
from arena.similarity.passages import MOST_PAIRS, passages_of
from arena.similarity.ranking import Ranking
from arena.storage.store import Store
from arena.web.front_end import render, styles
from arena.web.replay import replay_of

_PAGE = "arena-feedback.html"


def write_pages(folder: Path, store: Store, totals: Totals, title: str) -> Iterator[Path]:
    """Write each team's feedback as `TEAM.html`, and yield its path."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ArenaError(cannot("make the folder", folder, error)) from error
    uses: dict[str, int] = {}
    for team in totals.marking.teams:
        path = folder / f"{unused_name(team_name(team.name), uses)}.html"
        write_text(path, feedback_page(store, totals, team, title))
        yield path


def check_zip_path(path: Path) -> None:
    """Refuse to write feedback over another file, such as the export that is being marked."""
    if not path.parent.is_dir():
        raise ArenaError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists() and {parts[-1] for parts in names_in(path)} != {_PAGE}:
        raise ArenaError(f"{path} is no zip of feedback, so it is not replaced. Name another.")


def write_zip(
    path: Path, folders: Mapping[str, Addressee], store: Store, totals: Totals, title: str
) -> Iterator[Path]:
    """Write the feedback as the zip that Moodle takes, and yield each page's path in it."""
    teams = {team.name: team for team in totals.marking.teams}
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for folder, (name, at) in folders.items():
            person = None if at is None else teams[name].members[at]
            page = feedback_page(store, totals, teams[name], title, person)
            archive.writestr(f"{folder}/{_PAGE}", page)
            yield Path(folder, _PAGE)
    with writing(path):
        write_whole(path, content.getvalue())


def feedback_page(
    store: Store, totals: Totals, team: MarkedTeam, title: str, person: MarkedPerson | None = None
) -> str:
    """Return a team's page, or with what was given to them alone, that of one of its members."""
    lessons = lessons_for(team, store)
    games = [
        {
            "replay": replay_of(record).model_dump(mode="json"),
            "analysis": analysis and analysis.model_dump(mode="json"),
        }
        for record, analysis in lessons.examples
    ]
    return viewer_page(
        "feedback",
        ["feedback"],
        title=title,
        worth=totals.marking.points,
        marks=totals.of(team, person),
        team=team,
        lessons=lessons,
        games=games,
        kind_names=KIND_NAMES,
        kind_meanings=KIND_MEANINGS,
    )


def similarity_page(ranking: Ranking) -> str:
    style = styles("base", "similarity")
    return render(
        "offline/similarity",
        ranking=ranking,
        shown=ranking.pairs[:MOST_PAIRS],
        passages_of=passages_of,
        style=style,
        policy=policy_for(style),
    )

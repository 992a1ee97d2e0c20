"""Each team's feedback as one page that needs no server."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from arena.analysis.verdict import KIND_MEANINGS, KIND_NAMES
from arena.common.errors import ArenaError
from arena.common.files import cannot, write_text
from arena.common.text import unused_name
from arena.competition.people.roster import team_name
from arena.competition.settings import CompetitionSettings
from arena.marking.feedback import Lessons
from arena.marking.grading import TeamMarks
from arena.reports.replay import viewer_page
from arena.web.replay import replay_of


def write_pages(
    folder: Path, settings: CompetitionSettings, teams: Iterable[tuple[TeamMarks, Lessons]]
) -> Iterator[Path]:
    """Write `TEAM.html` for each, and yield its path."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ArenaError(cannot("make the folder", folder, error)) from error
    uses: dict[str, int] = {}
    for team, lessons in teams:
        path = folder / f"{unused_name(team_name(team.entrant.name), uses)}.html"
        write_text(path, feedback_page(settings, team, lessons))
        yield path


def feedback_page(settings: CompetitionSettings, team: TeamMarks, lessons: Lessons) -> str:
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
        title=settings.title or settings.name,
        rubric=settings.marks,
        team=team,
        lessons=lessons,
        games=games,
        kind_names=KIND_NAMES,
        kind_meanings=KIND_MEANINGS,
    )

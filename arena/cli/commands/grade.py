"""`arena grade`."""

import filecmp
from pathlib import Path
from typing import Annotated

from arena.campus.listing import Listing
from arena.cli.gradebook import Column, Into, Sheet, read_gradebook, save_gradebook
from arena.cli.options import Json, RunOptions, Without, argument, flag, option, with_groups
from arena.cli.roster_file import load_for_marking
from arena.cli.terminal import err, print_json, progress_bar
from arena.cli.views.marks_view import GradingDisplay, print_marks
from arena.common.errors import ArenaError, ArenaFault
from arena.common.spreadsheets import check_sheet_path, write_sheet
from arena.common.text import count, shorten
from arena.competition.file import read_competition
from arena.competition.milestones import Milestone
from arena.competition.settings import CompetitionSettings
from arena.execution.queue import JobQueue
from arena.marking.entrants import Entrant
from arena.marking.gathering import gathered, team_called
from arena.marking.grading import Grading
from arena.marking.record import Marking, find_marking
from arena.marking.returning import Addressee, feedback_folders, fill_in, gradebook_for
from arena.marking.sheet import marks_json, sheet_rows
from arena.marking.totals import Totals
from arena.marking.withheld import hold_copies
from arena.storage.store import Store


@with_groups
def command(
    file: Annotated[Path, argument("FILE", "The competition's TOML file.")],
    bots: Annotated[
        list[str] | None,
        argument(
            "BOT",
            "A course system's zip, folders or files; TEAM=BOT says whose one is. "
            "Default: the entries in the store.",
        ),
    ] = None,
    *,
    milestone_name: Annotated[
        str | None,
        option("M", "The milestone to mark, if the file has several.", name="--milestone"),
    ] = None,
    output: Sheet = None,
    into: Into = None,
    column: Column = None,
    feedback: Annotated[
        Path | None,
        option("FOLDER", "Write a page for each team into this folder, or a .zip for Moodle."),
    ] = None,
    again: Annotated[
        list[str] | None,
        option("TEAM", "Play this team's matches anew, as after a fault of yours."),
    ] = None,
    clear: Annotated[
        list[str] | None,
        option("TEAM", "Let this team's bot earn marks although it has a withheld bot's code."),
    ] = None,
    unclear: Annotated[list[str] | None, option("TEAM", "Take such a clearance back.")] = None,
    trial: Annotated[
        bool | None,
        flag(
            "--trial/--no-trial",
            "Whether it only tries something out, and leaves the milestone's marks as they are. "
            "Default: if it looks so.",
        ),
    ] = None,
    no_sandbox: Annotated[
        bool, flag("--no-sandbox", "Run the teams' code with all your rights.")
    ] = False,
    run: Annotated[RunOptions, Without("log")],
    as_json: Json = False,
) -> None:
    """Mark a class by the rubric in a competition's file."""
    settings, milestone = _read_rubric(file, milestone_name)
    _check_options(settings, output, feedback, run)
    load_for_marking(run.store_path, settings)
    gradebook = None
    if (content := read_gradebook(into, column, output)) is not None:
        gradebook = gradebook_for(settings, milestone.name, content, str(into), column)
    listing = gradebook.listing if gradebook else None
    private = [path for path in (file, settings.roster, into, output, feedback) if path]
    gathering = gathered(
        settings,
        milestone,
        bots or [],
        run.store_path,
        private,
        sandbox=not no_sandbox,
        on_wait=_say_waiting,
        gradebook=listing,
    )
    with gathering as (store, entrants):
        folders = _moodle_folders(entrants, listing) if feedback and _is_zip(feedback) else None
        hold_copies(store, settings, entrants, _clearances(clear or [], unclear or [], entrants))
        last = find_marking(store, settings.name, milestone=milestone.name)
        usual = file if trial is False else _usual_file(store, settings.name, last) or file
        if trial is None and (why := _why_a_trial(file, usual, last, entrants)):
            err.say(f"{why}, so this is a trial. With --no-trial, its marks count.", "yellow")
            trial = True
        marking = _play(store, settings, milestone, entrants, run, again or []).record(
            marked_by="arena grade",
            is_trial=bool(trial),
            of_uploads=not bots,
            file=str((file if trial else usual).resolve()),
        )
        totals = Totals(store, marking)
        marks = marks_json(store, totals).model_dump(mode="json")
        if output and gradebook:
            save_gradebook(output, *fill_in(gradebook, totals))
        elif output:
            write_sheet(output, list(sheet_rows(totals)))
            err.say(f"Wrote the marks of {count(len(marking.teams), 'team')} to {output}.")
        if feedback:
            part = f", {milestone.label}" if settings.has_milestones else ""
            title = f"{settings.title or settings.name}{part}"
            store.releases.note_feedback(settings.name, milestone.name, marking.number)
            _write_feedback(feedback, folders, store, totals, title)
    if as_json:
        print_json(marks)
    else:
        print_marks(marks)


def _read_rubric(file: Path, name: str | None) -> tuple[CompetitionSettings, Milestone]:
    if file.suffix.lower() in (".zip", ".py", ".ipynb") or file.is_dir():
        raise ArenaError(f"The competition's TOML file comes first, and {file} after it.")
    settings = read_competition(file)
    milestone = settings.milestone(name)
    if not milestone.marks:
        marks = (
            f"[[milestones.marks]] for {milestone.name}" if settings.has_milestones else "[[marks]]"
        )
        raise ArenaError(f"{file} has no {marks}, so there is nothing to mark. Add one.")
    return settings, milestone


def _check_options(
    settings: CompetitionSettings, output: Path | None, feedback: Path | None, run: RunOptions
) -> None:
    run.check()
    if output:
        check_sheet_path(output)
        if settings.roster and output.resolve() == settings.roster.resolve():
            raise ArenaError(f"{output} is the roster. Write the marks to another file.")
    if feedback and _is_zip(feedback):
        from arena.reports.course import check_zip_path  # nothing else here needs the templates

        check_zip_path(feedback)
    elif feedback and feedback.exists() and not feedback.is_dir():
        raise ArenaError(f"--feedback needs a folder, and {feedback} is a file.")


def _say_waiting() -> None:
    err.say("Another `arena grade` is using this store. Waiting for it and its games.")


def _clearances(clear: list[str], unclear: list[str], entrants: list[Entrant]) -> dict[str, bool]:
    clearances = {team_called(name, entrants): True for name in clear}
    for team in (team_called(name, entrants) for name in unclear):
        if clearances.setdefault(team, False):
            raise ArenaError(f"--clear and --unclear both name {team}. Keep one.")
    return clearances


def _usual_file(store: Store, name: str, last: Marking | None) -> Path | None:
    """Return the file that a server hosts, or else the last marking's, unless it is gone."""
    hosted = store.competitions.find(name)
    path = (hosted and hosted.file) or (last and last.file)
    return Path(path) if path and Path(path).is_file() else None


def _why_a_trial(
    file: Path, usual: Path, last: Marking | None, entrants: list[Entrant]
) -> str | None:
    if not filecmp.cmp(usual, file, shallow=False):
        return f"The competition's file is {usual}, and {file} differs from it"
    if any(each.bot and each.bot.is_house for each in entrants):
        return "House bots are being marked"
    if last and last.of_uploads and any(each.source and not each.upload for each in entrants):
        return f"Marking {last.number} is of the server's uploads, and these are files"
    return None


def _play(
    store: Store,
    settings: CompetitionSettings,
    milestone: Milestone,
    entrants: list[Entrant],
    run: RunOptions,
    again: list[str],
) -> Grading:
    bots = [each.bot for each in entrants if each.bot and not each.is_held]
    anew = {team_called(name, entrants) for name in again}

    with progress_bar() as progress:
        display = GradingDisplay(progress, bool(run.show_output), len(bots))
        grading = Grading(store, settings, milestone, entrants, display, again=anew)
        err.say(f"Marking {settings.name}: {count(len(bots), 'bot')}.", "bold")

        async def play(queue: JobQueue) -> None:
            if estimate.games:
                err.say(estimate.describe(queue.executor.concurrency))
            await grading.play(queue)

        try:
            grading.get_ready()
            estimate = grading.estimate()
            run.on_queue(bots, play)
        except KeyboardInterrupt:
            display.say_stopped()
            raise
        except ArenaFault as fault:
            advice = "No marks were given. Once that is mended, the same command plays the rest."
            raise ArenaError(f"{str(fault).removesuffix('.')}. {advice}") from fault
    if display.games:
        err.say(f"Played {count(display.games, 'game')}.")
    else:
        err.say("The store had every game already.")
    return grading


def _is_zip(feedback: Path) -> bool:
    return feedback.suffix.lower() == ".zip" and not feedback.is_dir()


def _moodle_folders(entrants: list[Entrant], listing: Listing | None) -> dict[str, Addressee]:
    folders = feedback_folders(entrants, listing if listing and listing.is_worksheet else None)
    if not folders:
        raise ArenaError(
            "A zip of feedback is for Moodle, and needs its numbers for people. Mark its export, "
            "or give --into the worksheet of an assignment without groups. Or name a folder."
        )
    reached = {each.team for each in folders.values()}
    if others := [
        ", ".join(member.name or member.id for member in each.members) or each.name
        for each in entrants
        if each.name not in reached
    ]:
        err.say(f"The zip will have no feedback for: {shorten('; '.join(others), 1000)}.", "yellow")
    return folders


def _write_feedback(
    path: Path, folders: dict[str, Addressee] | None, store: Store, totals: Totals, title: str
) -> None:
    from arena.reports.course import write_pages, write_zip  # nothing else needs the templates

    if folders:
        pages, number = write_zip(path, folders, store, totals, title), len(folders)
    else:
        pages, number = write_pages(path, store, totals, title), len(totals.marking.teams)
    with progress_bar() as progress:
        written = list(progress.track(pages, number, description="Writing feedback"))
    err.say(f"Wrote {count(len(written), 'page')} of feedback to {path}.")

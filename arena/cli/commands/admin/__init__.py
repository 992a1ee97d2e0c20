"""`arena admin`: the organiser's calls to a running server."""

import typer

from arena.cli.commands.admin import (
    access,
    entrants,
    log,
    lti,
    marks,
    milestones,
    releases,
    roster,
    tournaments,
)
from arena.cli.options import with_groups

app = typer.Typer(
    help="Run a hosted competition: its entrants and tournaments.", no_args_is_help=True
)
app.command("list")(with_groups(entrants.list_entrants))
for command in (
    *(access.invites, access.staff, access.ban, access.unban, access.reset),
    *(entrants.clear, entrants.ladder, entrants.secret),
    *(roster.roster, roster.move, roster.withdraw, roster.rename, roster.erase),
    *(entrants.recheck, entrants.download),
    *(milestones.milestones, milestones.extend, milestones.deadline, milestones.submit),
    *(tournaments.tournament, tournaments.final),
    *(tournaments.pause, tournaments.resume, tournaments.stop),
    *(marks.marks, releases.release, releases.regrades, releases.answer),
    *(log.queue, log.cancel, log.log, lti.unlink),
):
    app.command()(with_groups(command))
app.add_typer(lti.app, name="lti")
# So that a negative number is not taken for an option.
app.command(context_settings={"ignore_unknown_options": True})(with_groups(marks.adjust))

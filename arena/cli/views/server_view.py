"""What a server prints when it is ready."""

from arena.cli import shell
from arena.cli.terminal import command_line, out, warn
from arena.client.remote import Remote
from arena.common.clock import Clock
from arena.common.dates import format_moment
from arena.common.locations import StoreLocation
from arena.common.text import count
from arena.server.hosted.competition import HostedCompetition
from arena.server.server import Server
from arena.web.about import About, describe


def announce(server: Server, origins: list[str], db: StoreLocation) -> None:
    """Print what a server hosts, and where. The first of the `origins` is the one to hand out."""
    for hosted in server.competitions:
        about = describe(hosted, origins[0], server.competitions)
        heading = f"{about.heading}, {about.title}" if about.heading else about.title
        out.say(f"Hosting {heading}: {about.about}.", "bold")
        for label, text in _rows(hosted, about, origins, db):
            out.say(f"  {label:<10} {text}", soft_wrap=True)
        if hosted.competition.notice:
            warn(hosted.competition.notice)
    if reason := server.competitions[0].no_sandbox:
        warn(f"The editor and uploads are off. {reason}")
    out.say("Ready. Ctrl-C stops it.", "dim")


def _rows(
    hosted: HostedCompetition, about: About, origins: list[str], db: StoreLocation
) -> list[tuple[str, str]]:
    url, code = about.url, hosted.join_code
    rows = [("Site", url)]
    rows += [
        ("Also at", other + about.base) for other in dict.fromkeys(origins) if other != origins[0]
    ]
    rows += [("Bots", Remote.parse(url).bot_url), ("API", f"{url}/openapi.json")]
    if about.deadline:
        has_passed = about.deadline < Clock().utc()
        rows.append(
            ("Deadline", f"{format_moment(about.deadline)}{', which has passed' * has_passed}")
        )
    if code:
        rows.append(("Join code", code))
    if about.has_roster:
        which = ["--competition", about.name] if len(about.competitions) > 1 else []
        invites = command_line("admin", "invites", *which, db=db)
        teams = count(len(hosted.team_names()), "team")
        rows.append(("Entrants", f"{teams}, with their links from: {invites}"))
    else:
        verb = "submit" if about.entries == "uploads" else "connect"
        words = ["arena", verb, "mybot.py", url, *(["--join-code", code] if code else [])]
        rows.append(("Entrants", shell.join(words)))
    secret = command_line("admin", "secret", db=db)
    return [*rows, ("Organiser", f"{url}/admin, with the secret from: {secret}")]

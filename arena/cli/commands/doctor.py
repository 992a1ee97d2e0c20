"""`arena doctor`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from arena.cli.options import Db, RunOptions, argument, flag, option
from arena.cli.terminal import DEFAULT_STORE, line, out, print_json
from arena.client.remote import Remote
from arena.competition.rotation import choose_rotation
from arena.doctor import CHECKS, examine
from arena.doctor.findings import Finding, Setup, Status
from arena.execution.command_queue import default_concurrency

_STYLES: dict[Status, str] = {"ok": "green", "warning": "yellow", "failed": "red", "skipped": "dim"}


def command(
    files: Annotated[
        list[Path] | None, argument("FILE", "The competitions' files, as for arena serve.")
    ] = None,
    *,
    public_url: Annotated[
        str | None, option("URL", "The server's address, whose certificate is then fetched.")
    ] = None,
    tls_cert: Annotated[Path | None, option("FILE", "The certificate and its chain.")] = None,
    tls_key: Annotated[Path | None, option("FILE", "The certificate's key.")] = None,
    backups: Annotated[Path | None, option("FOLDER", "As for arena serve.")] = None,
    concurrency: Annotated[int | None, option("N", "As for arena serve.")] = None,
    db: Db = DEFAULT_STORE,
    as_json: Annotated[bool, flag("--json", "Print the findings as JSON.")] = False,
) -> None:
    """Check that this machine is fit to be a server, and say how to mend it."""
    RunOptions(concurrency=concurrency).check()
    setup = Setup(
        store=db,
        files=tuple(files or ()),
        rotation=choose_rotation(db, backups, None),
        public=Remote.parse_site(public_url) if public_url else None,
        tls_cert=tls_cert,
        tls_key=tls_key,
        concurrency=concurrency or default_concurrency(),
    )
    found = []
    for title, finding in examine(setup):
        found.append({"check": title, **finding._asdict()})
        if not as_json:
            _show(title, finding)
    if as_json:
        print_json({"findings": found})
    if any(each["status"] == "failed" for each in found):
        raise typer.Exit(1)


def _show(title: str, finding: Finding) -> None:
    status = line(finding.status.ljust(9), _STYLES[finding.status])
    heading = line(title.ljust(max(map(len, CHECKS)) + 2), "bold")
    out.print(Text.assemble(status, heading, line(finding.text)), soft_wrap=True)
    if finding.remedy:
        indent = " " * (len(status) + len(heading))
        out.print(Text.assemble(indent, line(finding.remedy)), soft_wrap=True)

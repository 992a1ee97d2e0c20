"""Reading a competition's TOML file into its settings."""

from pathlib import Path
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from arena.common.dates import parse_zone
from arena.common.errors import ArenaError
from arena.common.settings import FilePath, Text, read_toml
from arena.common.units import parse_bytes, parse_ms
from arena.competition.milestone_tables import MilestoneKeys, MilestoneReader, Name
from arena.competition.people.teams import checked_join_code
from arena.competition.settings import (
    DEFAULT_ABSENT_MS,
    DEFAULT_MAX_UPLOAD_BYTES,
    CompetitionSettings,
    SignIn,
)
from arena.tournament.options import GameOptions, SandboxOptions

MAX_UPLOAD_BYTES = 2**29
_ELSEWHERE = {
    **dict.fromkeys(("format", "rounds", "games"), "It belongs under [final]."),
    **{
        key: f"It belongs on the command line, as --{key}."
        for key in (
            "db",
            "concurrency",
            "cluster",
            "host",
            "port",
            "public-url",
            "tls-cert",
            "tls-key",
        )
    },
    **dict.fromkeys(("issuer", "client-id"), "It belongs under [sign-in]."),
    "weight": "It belongs to one of several [[milestones]].",
    "bots": "A competition's bots are what its teams hand in. List the teams in a roster.",
}


class CompetitionFile(GameOptions, SandboxOptions, MilestoneKeys):
    """The keys at the top of a competition's file, as they are typed."""

    name: Annotated[Name, Field(examples=['"ai-2027"'])]
    title: Text = None
    roster: FilePath = None
    lti: bool = False
    sign_in: Any = None
    team_groups: Annotated[list[str] | None, Field(examples=['["Team *"]'])] = None
    hand_ins: Annotated[dict[str, str] | None, Field(examples=['{ "Zed" = "Blue" }'])] = None
    team_size: Annotated[int | None, Field(ge=1, le=100)] = None
    timezone: Text = None
    entries: Text = None
    max_upload: Text = None
    join_code: Text = None
    absent: Text = None
    absent_time: Text = None
    """The same as `absent`, under the name of the option of `arena serve`."""
    opening: int | None = None
    milestones: Any = None

    @field_validator("entries")
    @classmethod
    def _any_or_uploads(cls, entries: str) -> str:
        if entries.strip().lower() not in ("any", "uploads"):
            raise ValueError('"any" or "uploads"')
        return entries.strip().lower()

    def absent_ms(self) -> int:
        if self.absent is not None and self.absent_time is not None:
            raise ArenaError("absent and absent-time are the same key. Keep one.")
        if self.absent_time is not None:
            return parse_ms(self.absent_time, "absent-time")
        return DEFAULT_ABSENT_MS if self.absent is None else parse_ms(self.absent, "absent")

    def max_upload_bytes(self) -> int:
        if (typed := self.max_upload) is None:
            return DEFAULT_MAX_UPLOAD_BYTES
        if (size := parse_bytes(typed, "max-upload")) > MAX_UPLOAD_BYTES:
            raise ArenaError(f"max-upload must be {MAX_UPLOAD_BYTES >> 20}MB at most, not {typed}.")
        return size


# In TOML, a key that is added at the end of the file falls into the last table.
_ABOVE = dict.fromkeys(
    CompetitionFile.fields_by_key(), "Move it to the top of the file, above the first [table]."
)
_ABOVE |= dict.fromkeys(
    ("opens", "deadline", "late", "weight"), "Move it up, above the [tables] of what it is for."
)
_SECRET = dict.fromkeys(
    ("secret", "client-secret"), "It belongs in the variable ARENA_OIDC_SECRET."
)


def read_competition(path: Path) -> CompetitionSettings:
    """Read a competition's file, but not its roster. A mistake is named with the file and key."""
    top = read_toml(path, "competition")
    file = top.read(CompetitionFile, _ELSEWHERE)
    if file.sandbox is False or file.no_sandbox:
        raise ArenaError(
            f"{path}: sandbox cannot be turned off here. Only `arena grade --no-sandbox` does so."
        )
    if file.roster is None and file.team_groups is not None:
        raise ArenaError(f"{path}: team-groups chooses among the groups of a roster. Name one.")
    if file.team_size and not (file.roster or file.lti):
        raise ArenaError(
            f"{path}: team-size needs a roster of the people. Without one, a team shares its token."
        )
    providers = [table.read(SignIn, _ABOVE | _SECRET) for table in top.tables("sign-in")]
    if len(providers) > 1:
        raise ArenaError(f"{path}: a competition has one [sign-in] at most.")
    if providers and not (file.roster or file.lti):
        raise ArenaError(f"{path}: [sign-in] lets in the people of a roster. Name one.")
    with top.naming("game"):
        game = file.chosen_game()
    with top.naming(*file.own, "move-time", "grace"):
        boards = tuple(file.boards())
    if file.withhold is None:
        file = file.model_copy(update={"withhold": list(game.strongest_bots)})
    with top.naming():
        zone = None if file.timezone is None else parse_zone(file.timezone, "timezone")
    reader = MilestoneReader(game, boards, ZoneInfo(zone) if zone else None, file.opening, _ABOVE)
    milestones = reader.read(top, file)
    # A connected bot says itself which version it is, so no deadline can freeze its code.
    entries = file.entries or ("uploads" if milestones[0].deadline else "any")
    with top.naming():
        return CompetitionSettings(
            name=file.name,
            game=game,
            boards=boards,
            start_ms=file.start_ms(),
            absent_ms=file.absent_ms(),
            title=" ".join((file.title or "").split()) or None,
            sandbox=file.sandbox_for(game),
            install=bool(file.install),
            roster=file.roster and file.roster.absolute(),
            lti=file.lti,
            sign_in=providers[0] if providers else None,
            team_groups=None if file.team_groups is None else tuple(file.team_groups),
            hand_ins=file.hand_ins or {},
            team_size=file.team_size,
            timezone=zone,
            entries="uploads" if entries == "uploads" else "any",
            max_upload_bytes=file.max_upload_bytes(),
            join_code=checked_join_code(file.join_code),
            milestones=milestones,
        )

"""A competition's settings, as the store keeps them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, PlainSerializer, PlainValidator, field_validator

from arena.common.addresses import checked_url
from arena.common.errors import ArenaError
from arena.common.settings import Settings, number_as_text, texts
from arena.common.text import quote, suggestion
from arena.common.units import format_ms
from arena.competition.milestones import MAIN, Milestone
from arena.games import find_game
from arena.games.base import Game
from arena.packages.source import Sandbox
from arena.records.record import DEFAULT_START_MS

DEFAULT_ABSENT_MS = 60_000
DEFAULT_MAX_UPLOAD_BYTES = 50 * 2**20

_GameByName = Annotated[
    Game,
    PlainValidator(lambda game: find_game(game) if isinstance(game, str) else game),
    PlainSerializer(lambda game: game.name),
]


class SignIn(Settings):
    """The campus's OpenID Connect provider: the table [sign-in] of a competition's file."""

    issuer: Annotated[str, Field(examples=['"https://login.example.edu"'])]
    client_id: Annotated[str, BeforeValidator(number_as_text), Field(examples=['"arena"'])]
    claim: str | None = None
    """The claim that has a person's id or address, as the roster has it."""
    scopes: Annotated[list[str], texts('["email", "profile"]')] = Field(["email"])
    """Besides `openid`."""

    @field_validator("issuer")
    @classmethod
    def _is_address(cls, issuer: str) -> str:
        # A provider's page for developers often gives the address of its metadata.
        issuer = issuer.strip().removesuffix("/.well-known/openid-configuration")
        return checked_url(issuer, "issuer")

    @field_validator("scopes")
    @classmethod
    def _one_each(cls, scopes: list[str]) -> list[str]:
        return " ".join(scopes).replace(",", " ").split()

    @field_validator("client_id", "claim")
    @classmethod
    def _is_not_empty(cls, text: str | None) -> str | None:
        if text is not None and not text.strip():
            raise ValueError("a name")
        return text and text.strip()


class CompetitionSettings(Settings):
    """What the organiser decided about a competition. The store keeps the latest."""

    name: str
    """As in its address, `/c/NAME`."""
    game: _GameByName
    boards: tuple[dict[str, Any], ...]
    """The game settings of each board, clock included. Each pair of games takes the next."""
    start_ms: int = DEFAULT_START_MS
    absent_ms: int = DEFAULT_ABSENT_MS
    """How long a tournament waits for an entrant that is not connected."""
    title: str | None = None
    sandbox: Sandbox = Sandbox()
    """What an entrant's code may use, and the house bots that are withheld from it."""
    install: bool = False
    """Whether an entrant's `requirements.txt` is downloaded."""
    roster: Path | None = None
    """The absolute path of the list of the only teams that may enter."""
    lti: bool = False
    """Whether only a course's members may enter, though no file lists them."""
    sign_in: SignIn | None = None
    team_groups: tuple[str, ...] | None = None
    """Patterns for those of the roster's groups that are teams, if the organiser has said."""
    hand_ins: dict[str, str] = Field(default_factory=dict, exclude=True)
    """Whose the hand-ins are that match nobody. It names people, so it is not stored."""
    timezone: str | None = None
    """For times without an offset, and for days. Without it, the machine's."""
    team_size: int | None = None
    """The most people in a team that students make. With None, only staff make teams."""
    entries: Literal["any", "uploads"] = "any"
    """Whether connected bots enter the final too."""
    max_upload_bytes: int = DEFAULT_MAX_UPLOAD_BYTES
    join_code: str | None = Field(default=None, repr=False)
    milestones: tuple[Milestone, ...] = Field(default_factory=lambda: (Milestone(),))
    """At least one, by their deadlines."""

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    @property
    def has_roster(self) -> bool:
        """Whether only the people of a class may enter."""
        return self.roster is not None or self.lti

    @property
    def has_milestones(self) -> bool:
        """Whether its file lists any. Otherwise it has one, which nobody needs to hear of."""
        return [(each.name, each.title) for each in self.milestones] != [(MAIN, None)]

    def milestone(self, name: str | None) -> Milestone:
        """Return the milestone with a name, which can be left out if there is only one."""
        names = [each.name for each in self.milestones]
        if name is None and len(names) > 1:
            raise ArenaError(f"Say which milestone, with --milestone: {', '.join(names)}.")
        for each in self.milestones:
            if name is None or each.name.lower() == name.strip().lower():
                return each
        hint = suggestion(name or "", names)
        raise ArenaError(f"{self.name} has no milestone called {quote(name)}. {hint}")

    @property
    def game_settings(self) -> dict[str, Any]:
        """The settings of the first board."""
        return self.boards[0]

    def describe(self) -> str:
        """Its boards and its clock, in words."""
        boards, first = " and ".join(map(self.game.describe, self.boards)), self.game_settings
        grace = f", {format_ms(first['grace_ms'])} of grace" if "grace_ms" in first else ""
        return f"{boards}, {format_ms(first['move_ms'])} a move{grace}"

    def to_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "CompetitionSettings":
        """Read stored settings.

        Release 1's have only `game` and `game_settings`, and release 2's one milestone's keys.
        """
        only = {key: stored[key] for key in ("deadline", "marks", "final", "seed") if key in stored}
        upgraded = {"name": stored["game"], "boards": [stored.get("game_settings")]}
        return CompetitionSettings.model_validate(upgraded | {"milestones": [only]} | stored)


@dataclass(frozen=True)
class Competition:
    """A competition in the store, and the ladder that its settings have."""

    id: int
    ladder: int
    settings: CompetitionSettings
    file: Path | None = None
    """Where its settings came from, unless that was the options of `arena serve`."""
    notice: str | None = None
    """What its organiser should know, if the settings are not those of the last time."""

    @property
    def scope(self) -> int | None:
        """Its id, if its site shows only its own games. Otherwise that shows the whole store's."""
        return self.id if self.file else None

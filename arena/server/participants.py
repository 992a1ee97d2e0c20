"""Everyone who can be given a game in a competition: house bots, uploads and connected bots."""

from collections.abc import Mapping
from dataclasses import dataclass

from arena.competition.entries.entries import Entries
from arena.competition.people.enrolment import Enrolment
from arena.competition.people.teams import team_of
from arena.competition.settings import Competition
from arena.games.base import Game
from arena.games.levels import house_opponents
from arena.packages.source import BotSource
from arena.server.sessions.session import ClientSession, Lobby


@dataclass(frozen=True)
class Participants:
    """A competition's teams and house bots, and which of them can play just now."""

    competition: Competition
    teams: Enrolment
    entries: Entries
    lobby: Lobby
    house: Mapping[tuple[str, str], BotSource]
    """By game and name."""
    has_sandbox: bool

    def house_bot(self, name: str, game: Game | None = None) -> BotSource | None:
        """Return the house bot with this name or alias, by default of the competition's game."""
        game = game or self.competition.settings.game
        for own, bot in house_opponents(game).items():
            if name.lower() in (own, *bot.aliases):
                return self.house[game.name, own]
        return None

    def upload(self, name: str) -> BotSource | None:
        """The upload that plays for a team, if it may be run."""
        return self.entries.chosen_uploads.get(name) if self.may_run(name) else None

    def may_run(self, name: str) -> bool:
        team = self.teams.find(team_of(name))
        return self.has_sandbox and team is not None and not team.banned

    def connections(self, bot: BotSource) -> list[ClientSession]:
        """Return the connections that may take a connected bot's seat in a tournament."""
        sessions = self.lobby.by_name.get(bot.name, ())
        return [each for each in sessions if self.entries.takes_seat(bot, each.bot.version or "")]

    def is_here(self, bot: BotSource) -> bool:
        """Whether it could play, now or after the game that it is in."""
        if bot.is_connected:
            return bool(self.connections(bot))
        return bot.is_house or self.may_run(bot.name)

    def free(self, bot: BotSource) -> BotSource | None:
        """The bot if it can start a game now; for a connected one, an idle connection of it."""
        if bot.is_connected:
            return next((each.bot for each in self.connections(bot) if each.is_idle), None)
        return bot

    def substitute(self, bot: BotSource) -> BotSource | None:
        """Return the upload that may take the seat of a bot that is away, if there is one."""
        upload = self.upload(bot.name)
        return upload if upload and bot.version in (None, upload.version) else None

    def presence(self, name: str, version: str | None = None) -> str:
        """`house`, `banned`, `connected`, `uploaded` or `away`; by default, of its entry."""
        if (team := self.teams.find(name)) is None:
            return "house" if name in house_opponents(self.competition.settings.game) else "away"
        if team.banned:
            return "banned"
        if name in self.lobby.by_name and self.competition.settings.entries == "any":
            return "connected"
        version = self.entries.versions.get(name, "") if version is None else version
        is_uploaded = (name, version) in self.entries.uploads and self.may_run(name)
        return "uploaded" if is_uploaded else "away"

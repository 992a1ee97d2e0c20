"""A server with two courses that each have a team `red`, and an open competition."""

from tests.support.bots import write
from tests.support.hosting import Hosted
from tests.support.server import SECRET

_RULES = 'boxes = "2x2"\nmove-time = "60s"\n'
_ROSTERS = {
    "ai": "red,Ann,007,ann@x.example\nred,Bo,008,\nblue,Cy,009,\n,Di,010,\n,Ed,011,\n,Flo,012,\n",
    "ml": "red,Ann,007,ann@x.example\n",
}


class Campus(Hosted):
    """In `ai`, the first, Di, Ed and Flo have no team, and may make teams of two."""

    def __init__(self, folder, deadline="2099-01-01T12:00:00Z", places_uploads=False):
        super().__init__(folder, "ai.toml", "ml.toml", "open.toml", places_uploads=places_uploads)
        own = {"ai": f"team-size = 2\ndeadline = {deadline}\n", "ml": ""}
        for name, rows in _ROSTERS.items():
            write(folder / f"{name}.csv", f"team,name,id,email\n{rows}")
            keys = f'name = "{name}"\nroster = "{name}.csv"\n'
            write(folder / f"{name}.toml", keys + _RULES + own[name])
        write(folder / "open.toml", f'name = "open"\n{_RULES}')

    def arena(self, *arguments):
        return super().arena(*arguments).stdout

    def ask(self, token, path, body=None, at="ai"):
        method = "GET" if body is None else "POST"
        return self.request(method, f"/c/{at}/api{path}", token, json=body)

    def keys(self, at="ai", part="token"):
        """Each team's and each student's token or url, by name."""
        found = self.ask(SECRET, "/admin/invites", {}, at).json()
        members = [each for team in found["teams"] for each in team["members"]]
        return {e["name"]: e[part] for e in (*found["teams"], *members, *found["without_team"])}

    def staff(self, role, at="ai", part="token"):
        asked = {"address": f"{role}@x.example", "role": role}
        return self.ask(SECRET, "/admin/staff", asked, at).json()[part]

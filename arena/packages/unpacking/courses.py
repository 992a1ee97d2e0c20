"""Whose files are whose in what Moodle, Canvas, GitHub Classroom and our own server export."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from arena.packages.source import Filing
from arena.packages.unpacking.copies import UnpackError, files_in, key_of

MANIFEST = "manifest.csv"
MANIFEST_COLUMNS = ("team", "version", "received_at", "sha256", "extension", "problem")

# Ann Lee_123_assignsubmission_file: a folder, with a last _ before Moodle 4.1, or a file's prefix.
_MOODLE = re.compile(
    r"(?P<team>(?P<name>.+?)(?:_(?P<id>[0-9]+))?)_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
# smithann_LATE_123_9002_bot.py, or anon_Xy3Ab_9002_bot.py: the person, then the file.
_CANVAS_FILE = r"_(?:(?P<file_id>[1-9][0-9]{2,})_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS_NAME = r"[-\w\x80-\U0010ffff]"  # Ruby's letters include vowel signs and other marks
_LATE = "(?P<late>_LATE|[_-]late)?"
_CANVAS = [
    re.compile(r"(?P<late>LATE_|late_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_FILE),
    # A group may be called team_1, so a long number is the likelier id.
    *(
        re.compile(rf"(?P<name>{_CANVAS_NAME}+?{end}){_LATE}_(?P<id>{number}){_CANVAS_FILE}")
        for end, number in (("", "[1-9][0-9]{2,}"), ("", "[1-9][0-9]?"), ("_[0-9]+", "[1-9][0-9]*"))
    ),
]
# Canvas numbers a name that the student has used before, and in the end gives it a UUID.
_AGAIN = r"-(?:[1-9][0-9]?|[0-9a-f-]{36})"
_RESUBMITTED = re.compile(rf"(.+){_AGAIN}((?:\.[A-Za-z][A-Za-z0-9]*)*)")
_RESUBMITTED_DATA = re.compile(rf"([^.]+){_AGAIN}(\..+)")  # it goes before the first dot
_MOODLE_ESCAPES = {"amp;": "&", "lt;": "<", "gt;": ">"}  # a group's name is HTML, less its &
_CODE = (".py", ".ipynb", ".toml", ".java", ".c", ".cc", ".cpp")
_WORDS_FOR_TEAM = ("team", "group")


@dataclass(frozen=True)
class Team:
    """One team's or person's part of an export."""

    name: str
    label: str
    """What its part of the export is called there."""
    files: dict[str, Path] = field(default_factory=dict)
    """By the names that their author gave them. The name "" is a folder that holds them all."""
    parts: list[Path] = field(default_factory=list)
    """The entries of the export that are this team's."""
    filing: Filing | None = None

    @property
    def id(self) -> str:
        return "".join(self.filing.numbers[:1]) if self.filing else ""

    def all_files(self) -> dict[str, Path]:
        """Return `files`, with each folder replaced by the files in it."""
        return {
            name + relative.removeprefix(path.name): file
            for name, path in self.files.items()
            for relative, file in files_in(path).items()
        }


def teams_in(folder: Path, entries: Sequence[Path]) -> list[Team]:
    """The teams among a folder's entries. There are none unless it is an export."""
    teams = (
        _downloaded_teams(folder, entries)
        or _moodle_teams(entries)
        or _canvas_teams(folder, entries)
        or _classroom_teams(folder, entries)
    )
    uses = Counter(team.name.casefold() for team in teams)
    return [
        replace(team, name=f"{team.name} {team.id}") if uses[team.name.casefold()] > 1 else team
        for team in teams
    ]


def is_exported(name: str) -> bool:
    """Whether Moodle or Canvas may have given a file or folder this name."""
    return bool(_MOODLE.fullmatch(name) or _canvas_readings(name))


def _downloaded_teams(folder: Path, entries: Sequence[Path]) -> list[Team]:
    """From `arena admin download`. A folder has its team's name, whatever its bot.toml says."""
    with (
        suppress(OSError),
        (folder / MANIFEST).open(encoding="utf-8-sig", errors="replace") as file,
    ):
        if file.read(100).startswith(",".join(MANIFEST_COLUMNS)):
            folders = filter(os.path.isdir, entries)
            return [
                Team(path.name, path.name, {"": path}, [path, folder / MANIFEST])
                for path in folders
            ]
    return []


def _moodle_teams(entries: Sequence[Path]) -> list[Team]:
    teams: dict[str, Team] = {}
    for path in entries:
        if found := _MOODLE.fullmatch(path.name):
            name = re.sub("|".join(_MOODLE_ESCAPES), lambda m: _MOODLE_ESCAPES[m[0]], found["name"])
            numbers = (found["id"],) if found["id"] else ()
            filing = Filing("Moodle", str(path.parent), name, numbers)
            new = Team(name, found["team"], filing=filing)
            team = teams.setdefault(found["team"], new)
            team.parts.append(path)
            if found["plugin"] == "file":
                team.files[found["file"] or ""] = path
    return _as_groups(list(teams.values()))


def _as_groups(people: list[Team]) -> list[Team]:
    """Join a group's members. Moodle before 4.1 gives each its files, as `Group-Ann Lee`."""
    if not all(_possible_groups(person.name) for person in people):
        return people
    contents: dict[str, list[str]] = defaultdict(list)
    for person in people:
        content = _content_of(person)
        for group in _possible_groups(person.name):
            contents[group].append(content)
    shared = {group for group, each in contents.items() if len(each) > 1 and len(set(each)) == 1}
    if not shared:
        return people
    groups: dict[str, list[Team]] = defaultdict(list)
    for person in people:
        possible = _possible_groups(person.name)
        alone = possible[0] if len(contents[possible[0]]) == len(possible) == 1 else person.name
        name = next((group for group in reversed(possible) if group in shared), alone)
        groups[name if name in shared else person.label].append(replace(person, name=name))
    return [_joined(members) for members in groups.values()]


def _joined(members: list[Team]) -> Team:
    first = members[0]
    assert first.filing
    numbers = tuple(each.id for each in members if each.id)
    filing = replace(first.filing, name=first.name, numbers=numbers, is_group=True)
    return replace(first, parts=[part for each in members for part in each.parts], filing=filing)


def _possible_groups(name: str) -> list[str]:
    # A group's name may hold a hyphen, and so may a person's.
    cuts = [found.start() for found in re.finditer(r"(?<=.)-(?=[^\W\d])", name)]
    before_full_name = [cut for cut in cuts if " " in name[cut:]]
    return [name[:cut] for cut in before_full_name or cuts[-1:]]


def _content_of(person: Team) -> str:
    try:
        return key_of("", person.all_files())
    except (OSError, UnpackError):
        return person.label


def _canvas_readings(name: str) -> list[re.Match[str]]:
    """Return the ways to cut a name. In `robo_3000_51_900_a.py`, the user is 3000 or 51."""
    matches = [found for pattern in _CANVAS if (found := pattern.fullmatch(name))]
    if matches and matches[0].re is _CANVAS[0]:
        return matches[:1]
    return list({found.span("id"): found for found in matches}.values())


def _likeliest(readings: dict[Path, list[re.Match[str]]]) -> dict[Path, re.Match[str]]:
    """Return the reading of each file that makes them an export, if there is one."""
    sure = [
        int(found["file_id"])
        for found, *others in readings.values()
        if not others and found["file_id"]
    ]
    tries = [{path: each[at] for path, each in readings.items()} for at in (0, -1)]
    if sure:  # the files of one assignment have ids that lie close together
        usual = median(sure)
        tries.insert(
            0,
            {
                path: min(each, key=lambda found: abs(int(found["file_id"] or usual) - usual))
                for path, each in readings.items()
            },
        )
    return next((each for each in tries if _are_canvas_ids(list(each.values()))), {})


def _canvas_teams(folder: Path, entries: Sequence[Path]) -> list[Team]:
    readings = {path: ways for path in entries if (ways := _canvas_readings(path.name))}
    matches = _likeliest(readings) if 2 * len(readings) >= len(entries) else {}
    by_person: dict[str, dict[Path, re.Match[str]]] = defaultdict(dict)
    for path, found in matches.items():
        by_person[found["id"]][path] = found
    if len(by_person) == 1 and "submissions" not in folder.absolute().name.lower():
        return []  # more likely a bot's own files, such as agent_2027_1201_old.py
    teams = []
    for person, own in by_person.items():
        first = next(iter(own.values()))
        label = first.string[: first.end("id")]
        filing = Filing(
            "Canvas",
            str(folder),
            first["name"],
            (person,),
            is_anonymous=first.re is _CANVAS[0],
            is_late=bool(first["late"]),
        )
        teams.append(Team(first["name"], label, _own_names(own), list(own), filing))
    return teams


def _are_canvas_ids(matches: list[re.Match[str]]) -> bool:
    """Whether each id stands for one person or file, unlike those in run_1_500_bot.py."""
    names = {(found["id"], found["name"]) for found in matches}
    files = [found["file_id"] for found in matches if found["file_id"]]
    is_one_name_for_all = len(names) > 1 and len({name for _, name in names}) == 1
    is_consistent = len(dict(names)) == len(names) and len(set(files)) == len(files)
    has_code = any((found["file"] or "").lower().endswith((*_CODE, ".zip")) for found in matches)
    return has_code and is_consistent and not is_one_name_for_all


def _own_names(matches: dict[Path, re.Match[str]]) -> dict[str, Path]:
    uploads = [(int(m["file_id"]), m["file"], path) for path, m in matches.items() if m["file"]]
    given = {name: path for _, name, path in sorted(uploads)}
    plain = {name: _first_name(name) for name in given}
    uses = Counter(plain.values())
    code = _CODE if any(name.lower().endswith(_CODE) for name in given) else (".zip",)
    files = {}
    for name, path in given.items():
        if name.lower().endswith(code):
            files[plain[name]] = path  # the latest upload wins
        else:
            files[name] = path  # weights-1.npy may be just what the bot calls it
            if uses[plain[name]] == 1:
                files[plain[name]] = path
    return files


def _first_name(name: str) -> str:
    """Return a file's name without the number that Canvas gave it for being handed in again."""
    found = _RESUBMITTED.fullmatch(name)
    if not found and not name.lower().endswith(_CODE):
        found = _RESUBMITTED_DATA.fullmatch(name)
    return found[1] + found[2] if found else name


def _classroom_teams(folder: Path, entries: Sequence[Path]) -> list[Team]:
    # Clones are called ASSIGNMENT-TEAM, and `gh classroom` puts them in ASSIGNMENT-submissions.
    assignment = Path(os.path.abspath(folder)).name.removesuffix("submissions")  # noqa: PTH100
    clones = [path for path in entries if os.path.exists(path / ".git")]  # noqa: PTH110
    named = [path for path in entries if path.name.startswith(assignment) and path.is_dir()]
    if assignment.endswith("-") and named:
        clones, prefix = named, assignment
    elif len(clones) > 1:
        common = os.path.commonprefix([path.name for path in clones])  # noqa: RUF071 - of names
        prefix = "".join(common.rpartition("-")[:2])
    else:
        return []
    rest, _, last_word = prefix.rstrip("-").rpartition("-")
    are_numbered = all(path.name.removeprefix(prefix).isdigit() for path in clones)
    if are_numbered or last_word.lower() in _WORDS_FOR_TEAM:
        prefix = rest and f"{rest}-"
    if not prefix:
        return []
    return [Team(path.name.removeprefix(prefix), path.name, {"": path}, [path]) for path in clones]

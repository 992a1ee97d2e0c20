"""Whose files are whose in what Moodle, Canvas, GitHub Classroom and our own server export."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from arena.packages.unpacking.copies import UnpackError, files_in, key_of

MANIFEST = "manifest.csv"
MANIFEST_COLUMNS = ("team", "version", "received_at", "sha256", "extension", "problem")

# Ann Lee_123_assignsubmission_file: a folder, with a last _ before Moodle 4.1, or a file's prefix.
_MOODLE = re.compile(
    r"(?P<team>(?P<name>.+?)(?:_(?P<id>[0-9]+))?)_assignsubmission_(?P<plugin>[a-z]+)(?:_(?P<file>.*))?"
)
# smithann_LATE_123_9002_bot.py, or anon_Xy3Ab_9002_bot.py: the person, then the file.
_CANVAS_FILE = r"_(?:(?P<file_id>[1-9][0-9]{2,})_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS = [
    re.compile(r"(?:LATE_|late_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))" + _CANVAS_FILE),
    # A group may be called team_1, so a long number is the likelier id.
    *(
        re.compile(rf"(?P<name>[\w-]+?)(?:_LATE|[_-]late)?_(?P<id>{number}){_CANVAS_FILE}")
        for number in ("[1-9][0-9]{2,}", "[1-9][0-9]?")
    ),
]
# Canvas numbers a name that the student has used before, and in the end gives it a UUID.
_RESUBMITTED = re.compile(r"(.+)-(?:[1-9][0-9]?|[0-9a-f-]{36})((?:\.[A-Za-z][A-Za-z0-9]*)*)")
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
    id: str = ""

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
    return bool(_MOODLE.fullmatch(name) or _canvas_match(name))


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
            new = Team(found["name"], found["team"], id=found["id"] or "")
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
    groups: dict[str, Team] = {}
    for person in people:
        possible = _possible_groups(person.name)
        alone = possible[0] if len(contents[possible[0]]) == len(possible) == 1 else person.name
        name = next((group for group in reversed(possible) if group in shared), alone)
        new = replace(person, name=name, parts=[])
        groups.setdefault(name if name in shared else person.label, new).parts.extend(person.parts)
    return list(groups.values())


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


def _canvas_match(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _CANVAS)), None)


def _canvas_teams(folder: Path, entries: Sequence[Path]) -> list[Team]:
    matches = {path: found for path in entries if (found := _canvas_match(path.name))}
    if 2 * len(matches) < len(entries) or not _are_canvas_ids(list(matches.values())):
        return []
    by_person: dict[str, dict[Path, re.Match[str]]] = defaultdict(dict)
    for path, found in matches.items():
        by_person[found["id"]][path] = found
    if len(by_person) == 1 and "submissions" not in folder.absolute().name.lower():
        return []  # more likely a bot's own files, such as agent_2027_1201_old.py
    teams = []
    for person, own in by_person.items():
        first = next(iter(own.values()))
        label = first.string[: first.end("id")]
        teams.append(Team(first["name"], label, _own_names(own), list(own), person))
    return teams


def _are_canvas_ids(matches: list[re.Match[str]]) -> bool:
    """Whether each id stands for one person or file, unlike those in run_1_500_bot.py."""
    names = {(found["id"], found["name"]) for found in matches}
    files = {(found["file_id"], found["id"]) for found in matches if found["file_id"]}
    is_one_name_for_all = len(names) > 1 and len({name for _, name in names}) == 1
    is_consistent = len(dict(names)) == len(names) and len(dict(files)) == len(files)
    has_code = any((found["file"] or "").lower().endswith((*_CODE, ".zip")) for found in matches)
    return has_code and is_consistent and not is_one_name_for_all


def _own_names(matches: dict[Path, re.Match[str]]) -> dict[str, Path]:
    uploads = [(int(m["file_id"]), m["file"], path) for path, m in matches.items() if m["file"]]
    given = {name: path for _, name, path in sorted(uploads)}
    plain = {
        name: _RESUBMITTED.sub(r"\1\2", name) if _RESUBMITTED.fullmatch(name) else name
        for name in given
    }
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

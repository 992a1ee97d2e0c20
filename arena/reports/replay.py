"""The site's viewer as one file that needs no server."""

import base64
import hashlib
import posixpath
import re

from arena.analysis import Analysis
from arena.records import narration
from arena.records.record import GameRecord
from arena.web.replay import replay_of
from arena.web.static_files import static_files, styles
from arena.web.templating import render

_POLICY = "default-src 'none'; img-src data:; script-src {script}; style-src {style}"
_IMPORT = re.compile(r'^import \{[^}]*\} from "([\w./-]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def replay_page(
    record: GameRecord, analysis: Analysis | None, at: int | None = None, *, is_alone: bool = True
) -> str:
    """Unless it `is_alone`, it is a page of a published site, beside the `viewer_files`."""
    data = {
        "replay": replay_of(record).model_dump(mode="json"),
        "analysis": analysis and analysis.model_dump(mode="json"),
        "log": record.to_json() + "\n",
        "at": at,
    }
    values = {"title": narration.title(record), "data": data}
    if is_alone:
        return viewer_page("exported", [], **values)
    return render("offline/exported", **values, script=None, style=None)


def viewer_files() -> dict[str, str]:
    return dict(zip(("replay.js", "replay.css"), _script_and_style("exported", []), strict=True))


def viewer_page(name: str, more_styles: list[str], **values: object) -> str:
    """The template of this name, with the script of this name and the viewer's styles inside."""
    script, style = _script_and_style(name, more_styles)
    return render(
        f"offline/{name}",
        **values,
        script=script,
        style=style,
        policy=policy_for(style, script),
    )


def policy_for(style: str, script: str = "") -> str:
    """The content security policy of a page that may use this style and script, and no more."""
    return _POLICY.format(script=_hash(script), style=_hash(style))


def _script_and_style(name: str, more_styles: list[str]) -> tuple[str, str]:
    script = "".join(_modules(f"viewer/{name}.js", {}).values())
    return script, styles("base", "viewer", *more_styles)


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Each after those that it imports. They then share one scope, so their names must differ."""
    if name not in found:
        text = static_files()[name].text
        for imported in _IMPORT.findall(text):
            _modules(posixpath.normpath(f"{name}/../{imported}"), found)
        found[name] = _EXPORT.sub("", _IMPORT.sub("", text))
    return found


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

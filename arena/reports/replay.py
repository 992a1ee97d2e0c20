"""The site's viewer as one file that needs no server."""

import base64
import json
from typing import Any

from arena.analysis import Analysis
from arena.records import narration
from arena.records.record import GameRecord
from arena.web.front_end import policy_hash, render, static_files, styles
from arena.web.replay import replay_of

_POLICY = (
    "default-src 'none'; img-src data:; script-src {script} 'strict-dynamic'; style-src {style}"
)
_MODULES = ("viewer/", "common/dom.js", "common/address.js")
"""The start of the name of each module that the viewer needs."""
_LOADER = """for (const [type, text] of {}) {{
  document.head.append(Object.assign(document.createElement("script"), {{ type, text }}));
}}
"""


def replay_page(
    record: GameRecord, analysis: Analysis | None, at: int | None = None, *, is_alone: bool = True
) -> str:
    """Return a game's page: whole if it `is_alone`, and else to lie beside the `viewer_files`."""
    data = viewer_data(record, analysis, at) | {"log": record.to_json() + "\n"}
    values = {"title": narration.title(record), "data": data}
    if is_alone:
        return viewer_page("exported", [], **values)
    return render("offline/exported", **values, script=None, style=None)


def viewer_data(record: GameRecord, analysis: Analysis | None, at: int | None) -> dict[str, Any]:
    return {
        "replay": replay_of(record).model_dump(mode="json"),
        "analysis": analysis and analysis.model_dump(mode="json"),
        "at": at,
    }


def viewer_files() -> dict[str, str]:
    return dict(zip(("replay.js", "replay.css"), _script_and_style("exported", []), strict=True))


def viewer_page(name: str, more_styles: list[str], **values: object) -> str:
    """Render the template of this name, with its script and the viewer's styles inside."""
    script, style = _script_and_style(name, more_styles)
    return render(
        f"offline/{name}",
        **values,
        script=script,
        style=style,
        policy=policy_for(style, script),
    )


def policy_for(style: str, script: str = "") -> str:
    """Return a content security policy that allows this style and script, and no others."""
    return _POLICY.format(script=policy_hash(script), style=policy_hash(style))


def _script_and_style(name: str, more_styles: list[str]) -> tuple[str, str]:
    """Return the script that starts the viewer's module of this name, and the styles.

    It holds the modules unchanged, as `data:` addresses: a browser loads no module from a file.
    """
    imports = {
        f"arena/{path}": f"data:{file.media_type};base64,{base64.b64encode(file.content).decode()}"
        for path, file in sorted(static_files().items())
        if path.startswith(_MODULES)
    }
    scripts = [
        ("importmap", json.dumps({"imports": imports})),
        ("module", f'import "arena/viewer/{name}.js";'),
    ]
    return _LOADER.format(json.dumps(scripts)), styles("base", "viewer", *more_styles)

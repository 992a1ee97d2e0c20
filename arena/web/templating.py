"""Rendering the site's Jinja templates, with every value escaped."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from arena.common.text import count, one_line, shorten
from arena.common.units import format_ms
from arena.web.static_files import IMPORT_MAP


def render(template: str, **values: Any) -> str:
    return environment().get_template(f"{template}.html").render(values)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("arena.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.globals["import_map"] = IMPORT_MAP
    jinja.filters |= {
        "counted": count,
        "moment": lambda time: f"{time:%A} {time.day} {time:%B %Y, %H:%M} (UTC{time:%z})",
        "label": one_line,
        "ms": format_ms,
        "number": lambda value: f"{value:,}",
        "percent": lambda share: f"{share:.0%}",
        "whole": round,
        "points": lambda value: f"{value:.2f}".rstrip("0").rstrip("."),
        "version": lambda version: shorten(one_line(version), 24) if version else "no version",
    }
    return jinja

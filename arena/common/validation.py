"""Reading JSON as people save it, and saying in a short phrase what is wrong with it."""

import json
import re
from collections.abc import Iterator

import orjson
from pydantic import ValidationError

from arena.common.text import shorten

_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]\0\ufeff]*")


class BrokenJson(ValueError):
    """Why the text at a line is no JSON object, as a clause."""

    def __init__(self, line: int, why: str, *, is_cut_off: bool = False) -> None:
        super().__init__(why)
        self.line, self.is_cut_off = line, is_cut_off


def json_objects(text: str, line: int = 1) -> Iterator[tuple[int, bytes]]:
    """Yield each object with its line. They may be one a line, pretty-printed, or in an array."""
    text, counted, end = text.rstrip("\0 \t\n"), 0, 0
    while (gap := _BETWEEN_OBJECTS.match(text, end)) and (start := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        if text[start] != "{":
            raise BrokenJson(line, "it is no JSON object")
        try:
            document, end = json.JSONDecoder().raw_decode(text, start)
            compact = orjson.dumps(document)
        except json.JSONDecodeError as error:
            rest = text[error.pos :]
            is_open = not rest.endswith("}") or error.msg.startswith("Unterminated")
            why = f"it is broken JSON ({error.msg})"
            raise BrokenJson(line, why, is_cut_off=is_open and "\n" not in rest) from None
        except (RecursionError, ValueError, orjson.JSONEncodeError):
            why = "it is nested too deeply, or holds a huge number or broken text"
            raise BrokenJson(line, why) from None
        yield line, compact


def first_problem(error: ValidationError) -> str:
    """The first of pydantic's findings."""
    problem = error.errors(include_url=False, include_input=False)[0]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
    message = problem["msg"][0].lower() + problem["msg"][1:]
    if problem["type"] == "missing":
        return f"{path.lstrip('.')} is missing"
    return shorten(f"{path.lstrip('.')}: {message}" if path else message, 200)

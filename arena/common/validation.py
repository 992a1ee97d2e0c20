"""Reading JSON as people save it, and saying in a short phrase what is wrong with it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import orjson
from pydantic import ValidationError

from arena.common.text import quote, shorten

_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]\0\ufeff]*")
_DEMANDS = {
    "int_type": "must be a whole number",
    "int_parsing": "must be a whole number",
    "int_from_float": "must be a whole number",
    "int_parsing_size": "is too large",
    "float_type": "must be a number",
    "float_parsing": "must be a number",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "string_type": "must be text",
    "list_type": "must be a list",
    "dict_type": "must be a JSON object",
    "model_attributes_type": "must be a JSON object",
    "literal_error": "must be {expected}",
    "enum": "must be {expected}",
    "greater_than": "must be more than {gt:,}",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than": "must be less than {lt:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_short": "must have {min_length:,} or more characters",
    "string_too_long": "must have at most {max_length:,} characters",
    "too_short": "must have {min_length:,} or more items",
    "too_long": "must have at most {max_length:,} items",
    "missing": "is missing",
    "extra_forbidden": "is not something that this request takes",
}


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


def in_words(problem: Mapping[str, Any]) -> str:
    """One of pydantic's findings about a request, as a sentence for whoever made it."""
    kind, details, given = problem["type"], problem.get("ctx", {}), problem.get("input")
    if kind == "json_invalid":
        return "The request is not valid JSON."
    names = [part for part in problem["loc"][1:] if isinstance(part, str)]
    subject = quote(names[-1]) if names else "The request's body"
    if kind == "value_error":
        return shorten(f"{subject} cannot be used: {str(details['error']).rstrip('.')}.", 300)
    if kind not in _DEMANDS:
        value = f"be {quote(given)}" if isinstance(given, str) else "have that value"
        return f"{subject} cannot {value}."
    return f"{subject} {_DEMANDS[kind].format_map(details)}."

"""What is wrong with a request's fields, as a sentence for whoever filled them in."""

from collections.abc import Mapping
from typing import Any

from arena.common.text import quote, shorten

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


def in_words(problem: Mapping[str, Any]) -> str:
    """`problem` is one of pydantic's findings."""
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

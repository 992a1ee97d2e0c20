"""Pydantic's findings as one short phrase."""

from pydantic import ValidationError

from arena.common.text import shorten


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_url=False, include_input=False)[0]
    path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in problem["loc"])
    message = problem["msg"][0].lower() + problem["msg"][1:]
    if problem["type"] == "missing":
        return f"{path.lstrip('.')} is missing"
    return shorten(f"{path.lstrip('.')}: {message}" if path else message, 200)

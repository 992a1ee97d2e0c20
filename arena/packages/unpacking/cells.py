"""A notebook's code cell as plain Python, without what only IPython understands."""

import ast
import io
import re
import textwrap
import tokenize
from dataclasses import dataclass, field

from arena.packages.outline import parse

_PYTHON_CELL_MAGICS = {"time", "capture", "prun", "python", "python3"}
_CELL_MAGIC = re.compile(r"\A(?:[ \t]*(?:#.*)?\n)*[ \t]*%%(\w+)(.*)\n?")
_TIMED = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%time\s+(.*)")
_RUN = re.compile(r"(\s*)%run\s+(?:-i\s+)?[\"']?(?:\./)?(\w+)(?:\.py)?[\"']?\s*")
_MAGIC = re.compile(r"(\s*)(?:(?:[\w, ]+=\s*)?[!%?].*|[\w.]+\?+\s*|(?:pip|conda|cd|ls|cat) .*)")
_MAX_MAGICS = 200


@dataclass
class Cell:
    """One code cell. Its lines keep their numbers."""

    number: int
    lines: list[str] = field(default_factory=list)
    statements: list[ast.stmt] = field(default_factory=list)
    error_line: int | None = None
    """Where it stops being Python, if it does."""
    writes: str | None = None
    """What follows its `%%writefile`. Then its lines are that file's."""

    def unbroken_lines(self) -> set[int]:
        """The lines that end outside any string or backslash, so that a comment may follow."""
        if self.error_line:
            return {self.error_line}
        tokens = tokenize.generate_tokens(io.StringIO("\n".join(self.lines) + "\n").readline)
        return {token.start[0] for token in tokens if token.type in (tokenize.NEWLINE, tokenize.NL)}


def read_cell(number: int, source: str) -> Cell:
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    if magic := _CELL_MAGIC.match(source):
        body = source[magic.end() :]
        if magic[1] in ("writefile", "file"):
            return Cell(number, body.removesuffix("\n").split("\n"), writes=magic[2].strip())
        if magic[1] not in _PYTHON_CELL_MAGICS:
            return Cell(number)
        source = "\n" * magic[0].count("\n") + body
    if source.lstrip("\n").startswith((" ", "\t")):
        source = textwrap.dedent(source)
    cell = Cell(number, source.split("\n"))
    # Only a line that Python stops at is a magic: one like it in a string or a sum is left alone.
    for _ in range(_MAX_MAGICS):
        _parse(cell)
        if cell.error_line is None or not _replace_magic(cell.lines, cell.error_line - 1):
            break
    return cell


def _parse(cell: Cell) -> None:
    try:
        tree = parse("\n".join(cell.lines))
    except (SyntaxError, ValueError, RecursionError) as error:
        cell.error_line = min(getattr(error, "lineno", None) or 1, len(cell.lines))
    else:
        cell.statements, cell.error_line = tree.body, None


def _replace_magic(lines: list[str], index: int) -> bool:
    line = lines[index]
    if timed := _TIMED.fullmatch(line):
        lines[index] = timed[1] + timed[2]
    elif run := _RUN.fullmatch(line):
        lines[index] = f"{run[1]}from {run[2]} import *"
    elif magic := _MAGIC.fullmatch(line):
        last = index
        while lines[last].endswith("\\") and last + 1 < len(lines):
            last += 1
        lines[index : last + 1] = [f"{magic[1]}pass"] + [""] * (last - index)
    else:
        return False
    return True

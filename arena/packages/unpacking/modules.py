"""A notebook's cells as one module, in which the author's experiments cannot break the bot.

What `calculate_move` needs runs as it is. The rest runs too, since it may train the bot, but may
fail, as a cell may. What waits for a person, or plays games of its own, is left out.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from arena.packages.source_text import FUNCTION_NAMES
from arena.packages.unpacking.cells import Cell

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*_DEFINITIONS, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_NO_WINDOWS = '__import__("os").environ.setdefault("MPLBACKEND", "agg")'
_GO_ON = """except (Exception, SystemExit) as _error:
    __import__("sys").stderr.write(f"Cell {number} failed, and the rest go on: {{_error!r}}\\n")"""
_MARK = re.compile(r"  # cell \d+, line \d+$", re.MULTILINE)


@dataclass(eq=False)
class _Step:
    """The top-level statements that share some lines of a cell: usually one."""

    cell: Cell
    lines: range
    nodes: list[ast.stmt]

    def __post_init__(self) -> None:
        self.binds = {name for node in self.nodes for name in _bound(node)}
        self.uses = {name for node in self.nodes for name in _used(node)}

    def imports(self, module: str) -> bool:
        names = [getattr(node, "module", None) or "" for node in self.nodes]
        names += [a.name for node in self.nodes if isinstance(node, ast.Import) for a in node.names]
        return any(f"{name}.".startswith(f"{module}.") for name in names)


def defines_bot(cells: Sequence[Cell], *, by_import: bool = True) -> bool:
    steps = [step for cell in cells for step in _steps(cell)]
    own = [step for step in steps if by_import or not isinstance(step.nodes[0], ast.ImportFrom)]
    return any(step.binds & {*FUNCTION_NAMES} for step in own) or any(map(_is_broken_bot, cells))


def module_text(cells: Sequence[Cell]) -> str:
    """Return the module. Each line ends in a comment with its place, which a traceback shows."""
    steps = [step for cell in cells for step in _steps(cell)]
    needed, needed_names = _needed(steps)
    left_out = {*_playing(steps), *filter(_waits_for_a_person, steps)} - needed
    left_out |= {step for step in steps if step.imports("google.colab") or _cannot_run(step)}
    defined = {name for step in steps for name in step.binds}
    # One spelling of the function is enough.
    missing = needed_names - defined - ({*FUNCTION_NAMES} if defined & {*FUNCTION_NAMES} else set())
    future = [step for step in steps if step.imports("__future__")]
    lines = [ast.unparse(node) for step in future for node in step.nodes]
    if any("display" in step.uses for step in steps):
        lines.append("display = print")
    if any(step.imports("matplotlib") for step in steps):
        lines.append(_NO_WINDOWS)
    for cell in cells:
        if cell.error_line and _defines_any(cell, missing):
            lines += _marked(cell, range(1, len(cell.lines) + 1), cell.unbroken_lines(), "")
    kept = (step for step in steps if step not in left_out and step not in future)
    for cell, own in groupby(kept, key=lambda step: step.cell):
        unbroken = cell.unbroken_lines()
        for step in own:
            if step in needed or isinstance(step.nodes[0], ast.FunctionDef):
                lines += _marked(cell, step.lines, unbroken, "")
            else:
                lines += ["try:", *_marked(cell, step.lines, unbroken, "    ")]
                lines.append(_GO_ON.format(number=cell.number))
    return "\n".join(lines) + "\n"


def as_written(text: str) -> str:
    """A notebook's module without the lines that `module_text` added. Any other text as it is."""
    if not _MARK.search(text):
        return text
    handler, report = _GO_ON.split("\n")
    kept, is_guarded = [], False
    for line in text.split("\n"):
        if line in ("try:", handler):  # the author's own lines end in a mark
            is_guarded = line == "try:"
        elif line != _NO_WINDOWS and not line.startswith(report.partition("{")[0]):
            kept.append(line.removeprefix("    ") if is_guarded else line)
    return "\n".join(kept)


def _steps(cell: Cell) -> Iterator[_Step]:
    nodes: list[ast.stmt] = []
    first = last = 0
    for node in cell.statements:
        start = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
        if nodes and start > last:
            yield _Step(cell, range(first, last + 1), nodes)
            nodes = []
        first, last = first if nodes else start, node.end_lineno or start
        nodes.append(node)
    if nodes:
        yield _Step(cell, range(first, last + 1), nodes)


def _needed(steps: list[_Step]) -> tuple[set[_Step], set[str]]:
    """The steps that the bot cannot do without, and the names that it uses."""
    binders = defaultdict(list)
    for step in steps:
        for name in step.binds:
            binders[name].append(step)
    needed: set[_Step] = set()
    names, waiting = set(), [*FUNCTION_NAMES, "*"]
    while waiting:
        if (name := waiting.pop()) not in names:
            names.add(name)
            for step in binders[name]:
                needed.add(step)
                waiting += step.uses
    return needed, names


def _playing(steps: list[_Step]) -> set[_Step]:
    """The steps that play games: they use the arena, or something of the notebook's that does."""
    names: set[str] = set()
    found = set()
    for step in steps:
        if step.imports("arena") or (step.uses - step.binds) & names:
            names |= step.binds - {*FUNCTION_NAMES}
            if not isinstance(step.nodes[0], (ast.Import, ast.ImportFrom, *_DEFINITIONS)):
                found.add(step)
        else:
            names -= step.binds
    return found


def _waits_for_a_person(step: _Step) -> bool:
    match step.nodes:
        case [ast.Expr(ast.Call(ast.Attribute(attr="show" | "mainloop")))]:
            return True
    return "input" in step.uses and not isinstance(step.nodes[0], _DEFINITIONS)


def _cannot_run(step: _Step) -> bool:
    """Whether a step would keep the module from compiling, as `await` outside a function does."""
    try:
        compile(ast.Module(step.nodes, []), "cell", "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return not isinstance(step.nodes[0], _DEFINITIONS)
    return False


def _is_broken_bot(cell: Cell) -> bool:
    return bool(cell.error_line) and _defines_any(cell, {*FUNCTION_NAMES})


def _defines_any(cell: Cell, names: set[str]) -> bool:
    starts = tuple(
        f"{word} {name}{end}" for name in names for word in ("def", "class") for end in "(: "
    )
    return any(line.lstrip().startswith(starts) for line in cell.lines)


def _marked(cell: Cell, numbers: range, unbroken: set[int], indent: str) -> Iterator[str]:
    for number in numbers:
        line = cell.lines[number - 1]
        if number == numbers.start or number - 1 in unbroken:
            line = indent + line
        is_marked = number in unbroken and line.strip()
        yield f"{line}  # cell {cell.number}, line {number}" if is_marked else line


def _bound(node: ast.AST) -> Iterator[str]:
    """The names that a statement gives a value in its own scope."""
    waiting = [node]
    while waiting:
        each = waiting.pop()
        if isinstance(each, _DEFINITIONS):
            yield each.name
        elif isinstance(each, ast.alias):
            yield each.asname or each.name.partition(".")[0]
        elif isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            yield each.id
        if not isinstance(each, _SCOPES):
            waiting += ast.iter_child_nodes(each)


def _used(node: ast.AST) -> set[str]:
    """The names that a statement takes from outside itself."""
    used: set[str] = set()
    waiting: list[tuple[ast.AST, frozenset[str]]] = [(node, frozenset())]
    while waiting:
        each, local = waiting.pop()
        children = list(ast.iter_child_nodes(each))
        if isinstance(each, _SCOPES) and not isinstance(each, ast.ClassDef):
            inside = list(ast.walk(each))
            own = {name for child in children for name in _bound(child)}
            own |= {arg.arg for arg in inside if isinstance(arg, ast.arg)}
            local |= own - {n for g in inside if isinstance(g, ast.Global) for n in g.names}
        elif isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load) and each.id not in local:
            used.add(each.id)
        waiting += [(child, local) for child in children]
    return used

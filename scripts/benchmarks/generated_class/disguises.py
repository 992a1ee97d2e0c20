"""Ways to disguise a copy of a bot. None changes how it plays."""

import ast
import copy
import json
from collections.abc import Callable
from itertools import pairwise
from random import Random

from generated_class.writing import write_bot

Edit = Callable[[ast.Module, Random], None]
_MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE, ast.Eq: ast.Eq}


def comment(tree: ast.Module, random: Random) -> None:
    """Docstrings and type hints. Writing the tree out also changes the layout and the quotes."""
    for function in _nodes(tree, ast.FunctionDef):
        function.body.insert(0, ast.Expr(ast.Constant(f"My own idea {random.random()}.")))
        function.returns = ast.Name("object", ast.Load())
        for argument in function.args.args:
            argument.annotation = ast.parse("list[int] | dict", mode="eval").body


def rename(tree: ast.Module, random: Random) -> None:
    bound = {node.id for node in _nodes(tree, ast.Name) if isinstance(node.ctx, ast.Store)}
    bound |= {node.arg for node in _nodes(tree, ast.arg)}
    bound |= {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    old = sorted(bound - {"calculate_move", "self"})
    new = dict(zip(old, (f"v{n}" for n in random.sample(range(9999), len(old))), strict=True))
    for kind, field in ((ast.Name, "id"), (ast.arg, "arg"), (ast.FunctionDef, "name")):
        for node in _nodes(tree, kind):
            setattr(node, field, new.get(getattr(node, field), getattr(node, field)))


def reorder(tree: ast.Module, random: Random) -> None:
    """Shuffles the functions, and swaps neighbouring assignments that are independent."""
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    random.shuffle(functions)
    tree.body = [node for node in tree.body if node not in functions] + functions
    for function in functions:
        for at, (one, other) in enumerate(pairwise(function.body)):
            if _are_independent(one, other) and function.body[at] is one:
                function.body[at : at + 2] = other, one


def insert(tree: ast.Module, random: Random) -> None:
    """A line that does nothing, after every third statement or so."""
    for node in _nodes(tree, ast.FunctionDef | ast.For | ast.While | ast.If):
        for at in reversed(range(len(node.body))):
            if random.random() < 1 / 3:
                line = random.choice(["unused = 0", "assert True", "debug = [len('x')]"])
                node.body.insert(at, ast.parse(line).body[0])


def rewrite(tree: ast.Module, random: Random) -> None:
    """Mirrors comparisons, spells out `+=`, and swaps `if` with `else`, wherever it can."""
    for node in _nodes(tree, ast.Compare):
        if len(node.ops) == 1 and (mirrored := _MIRRORED.get(type(node.ops[0]))):
            node.left, node.comparators, node.ops = node.comparators[0], [node.left], [mirrored()]
    for node in _nodes(tree, ast.If | ast.IfExp):
        if node.orelse:
            node.body, node.orelse = node.orelse, node.body
            node.test = ast.UnaryOp(ast.Not(), node.test)
    for node in _nodes(tree, ast.FunctionDef | ast.For | ast.While | ast.If):
        for at, each in enumerate(node.body):
            if isinstance(each, ast.AugAssign):
                value = ast.BinOp(copy.copy(each.target), each.op, each.value)
                node.body[at] = ast.Assign([each.target], value, lineno=0)


def pad(tree: ast.Module, random: Random) -> None:
    """Buries it under a whole other bot, which is never called."""
    other = ast.parse(write_bot(random))
    rename(other, random)
    tree.body[:0] = other.body


DISGUISES: dict[str, tuple[Edit, ...]] = {
    "comments": (comment,),
    "renamed": (comment, rename),
    "reordered": (comment, rename, reorder),
    "split": (comment, rename, reorder),
    "notebook": (comment, rename, reorder),
    "padded": (pad, comment, rename),
    "dead-lines": (comment, rename, reorder, insert),
    "rewritten": (comment, rename, reorder, rewrite),
    "everything": (pad, comment, rename, insert, rewrite),
}


def disguised(text: str, disguise: str, random: Random) -> str:
    tree = ast.parse(text)
    for edit in DISGUISES[disguise]:
        edit(tree, random)
    return ast.unparse(tree) + "\n"


def files_of(text: str, disguise: str | None) -> dict[str, str]:
    """What is handed in."""
    parts = [ast.unparse(node) + "\n" for node in ast.parse(text).body]
    if disguise == "notebook":
        cells = [{"cell_type": "code", "source": part} for part in parts]
        return {"bot.ipynb": json.dumps({"cells": cells})}
    if disguise == "split":
        main = [part for part in parts if part.startswith("def calculate_move")]
        rest = "".join(part for part in parts if part not in main)
        return {"bot.py": f"from tools import *\n{main[0]}", "tools.py": rest}
    return {"bot.py": text}


def _nodes(tree: ast.AST, kind: type) -> list:
    return [node for node in ast.walk(tree) if isinstance(node, kind)]


def _are_independent(one: ast.stmt, other: ast.stmt) -> bool:
    def names(node: ast.AST) -> set[str]:
        return {each.id for each in _nodes(node, ast.Name)}

    def sets_what_is_used(node: ast.Assign, user: ast.stmt) -> bool:
        return any(names(target) & names(user) for target in node.targets)

    are_assignments = isinstance(one, ast.Assign) and isinstance(other, ast.Assign)
    return are_assignments and not (sets_what_is_used(one, other) or sets_what_is_used(other, one))

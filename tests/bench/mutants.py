"""Every program that one small change makes of a Python source."""

import ast
from collections.abc import Iterator
from copy import copy

_COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.FloorDiv: ast.Mult}
_TWINS = [
    *[("min", "max"), ("row", "column"), ("width", "height"), ("attack", "defence"), ("weapon", "armour")],
    *[("hp", "max_hp"), ("first", "later"), ("entry", "exit"), ("from_entry", "from_exit")],
    *[("first_stretch", "second_stretch"), ("x", "y"), ("n", "m"), ("r", "c"), ("dr", "dc"), ("att", "dfn")],
]
_TWIN = dict(_TWINS) | {second: first for first, second in _TWINS}
_ACCESSORIES = ("HR", "RE", "CO", "EX", "DX", "HU")


def _with(node, **fields):
    node = copy(node)
    vars(node).update(fields)
    return node


def _changes(node) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                yield from (
                    _with(node, ops=[*ops[:at], new(), *ops[at + 1 :]]) for new in _COMPARISONS[type(op)]
                )
        case ast.BinOp(op=op) if type(op) in _OPERATORS:
            yield from (_with(node, op=_OPERATORS[type(op)]()), node.left, node.right)
        case ast.BoolOp(op=op, values=values):
            yield _with(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield _with(node, values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Constant(value=float(value)):
            yield from (ast.Constant(value + 0.05), ast.Constant(value - 0.05))
        case ast.Constant(value=value) if value in _ACCESSORIES:
            yield ast.Constant("CU")
        case ast.Name(id=name, ctx=ast.Load()) if name in _TWIN:
            yield _with(node, id=_TWIN[name])
        case ast.Attribute(attr=name) if name in _TWIN:
            yield _with(node, attr=_TWIN[name])
        case ast.If() | ast.IfExp():
            yield from (_with(node, test=ast.Constant(always)) for always in (True, False))
        case ast.AugAssign(op=op) if type(op) in _OPERATORS:
            yield from (
                _with(node, op=_OPERATORS[type(op)]()),
                ast.Assign([node.target], node.value),
                ast.Pass(),
            )
        case ast.Assign() | ast.Expr(value=ast.Call()) | ast.Break() | ast.Continue():
            yield ast.Pass()


def _variants(node) -> Iterator[tuple[ast.AST, ast.AST, ast.AST]]:
    """The whole node with one change, and the changed part before and after."""
    yield from ((new, node, new) for new in _changes(node))
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns"):
            continue
        for at, child in enumerate(value if isinstance(value, list) else [value]):
            for changed, old, new in _variants(child) if isinstance(child, ast.AST) else ():
                whole = [*value[:at], changed, *value[at + 1 :]] if isinstance(value, list) else changed
                yield _with(node, **{field: whole}), old, new


def mutants(source: str) -> dict[str, str]:
    """Each different source, by a name that gives the place and the change."""
    found = {}
    for tree, old, new in _variants(ast.parse(source)):
        text = ast.unparse(ast.fix_missing_locations(tree))
        before, after = (ast.unparse(node).partition("\n")[0] for node in (old, new))
        found.setdefault(text, f"{old.lineno}:{old.col_offset} {before} -> {after}")
    return {name: text for text, name in found.items()}

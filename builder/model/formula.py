"""A catalog's formulas: parsed once, limited to arithmetic, and evaluated exactly.

None (does not apply) and BLANK (not entered) pass through every operation, so whatever
depends on an empty box is an empty box too.
"""

import ast
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from types import NoneType
from typing import Any, Protocol

from simpleeval import SimpleEval

from builder.model import input_bounds, values
from builder.model.suggestions import suggest
from builder.model.values import BLANK, Dice, Number, Value
from builder.model.words import slug

# These ask about the force, so a Scope answers them. Each takes quoted ids: (fewest, most).
QUESTIONS = {
    "has": (1, 1),
    "ruling": (1, 1),
    "situation": (1, 1),
    "count": (0, 1),
    "total": (1, 2),
    "lowest": (1, 2),
    "highest": (1, 2),
    "commonest": (1, 2),
    "best": (1, 1),
    "sum": (1, 1),
    "target.has": (1, 1),
}
MODELS = "models"  # a name that every formula and rate can use
_CONSTANTS = {"none": None, "true": True, "false": False}
_LARGEST_BITS = 512


class FormulaError(ValueError):
    pass


class Scope(Protocol):
    def read(self, owner: str, stat: str) -> Value:
        """A stat of `owner`: "parent", "leader", "unit", "target", or "" for this stat line."""

    def ask(self, question: str, *ids: str) -> Value: ...


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    tree: ast.expr = field(compare=False, repr=False)
    reads: frozenset[tuple[str, str]] = field(compare=False)
    asks: frozenset[tuple[str, ...]] = field(compare=False)

    @property
    def adds_for(self) -> set[str]:
        """The marks that it asks for inside a sum, as `10 + has('team')` does."""
        operations = (node for node in ast.walk(self.tree) if isinstance(node, ast.BinOp))
        sums = (node for node in operations if isinstance(node.op, ast.Add))
        marks = set()
        for node in chain.from_iterable(map(ast.walk, sums)):
            match node:
                case ast.Call(ast.Name("has"), [ast.Constant(str(id_))]):
                    marks.add(id_)
        return marks


def mark(name: str) -> str:
    """The id of a type, tag or choice. `slot.choice` tells two choices of one name apart."""
    return ".".join(slug(part) for part in name.split("."))


def _number(value: Value) -> Number:
    if not isinstance(value, int | Fraction):
        raise FormulaError(f"{values.spell(value)} is not a plain number")
    return value


def _whole(value: Value) -> int:
    return int(values.rounded(_number(value), "down"))


def _numeric(function: Callable[..., Value]) -> Callable[..., Value]:
    def apply(*arguments: Value) -> Value:
        kinds = set(map(type, arguments))
        if kinds <= {int, Fraction}:
            return function(*arguments)
        if NoneType in kinds:
            return None
        return BLANK if values.Blank in kinds else function(*map(_number, arguments))

    return apply


def _bounded(function: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def apply(left: Value, right: Value) -> Value:
        result = function(left, right)
        size = values.magnitude(result) or 0
        if size.numerator.bit_length() + size.denominator.bit_length() > _LARGEST_BITS:
            raise FormulaError("it builds too large a number")
        return result

    return apply


def _equal(left: Value, right: Value) -> Value:
    return BLANK if BLANK in (left, right) else left == right


def _negate(value: Value) -> Value:
    return BLANK if value is BLANK else not value


def _lookup(index: Number, *table: Number) -> Number:
    return table[min(max(_whole(index), 0), len(table) - 1)]


_MANY = input_bounds.FORMULA_LENGTH
_FUNCTIONS: dict[str, tuple[Callable[..., Value], int, int]] = {
    "min": (_numeric(min), 2, _MANY),
    "max": (_numeric(max), 2, _MANY),
    "abs": (_numeric(abs), 1, 1),
    "round": (_numeric(lambda number: values.rounded(number, "nearest")), 1, 1),
    "ceil": (_numeric(lambda number: values.rounded(number, "up")), 1, 1),
    "floor": (_numeric(_whole), 1, 1),
    "lookup": (_numeric(_lookup), 2, _MANY),
    "dice": (_numeric(lambda count, sides: Dice(max(_whole(count), 0), _whole(sides))), 2, 2),
    "average": (lambda value: value if value is BLANK else values.magnitude(value), 1, 1),
    "known": (lambda value: value not in (None, BLANK), 1, 1),
    "first": (lambda *options: next((o for o in options if o is not None), None), 2, _MANY),
}
_OPERATORS: dict[type[ast.AST], Callable[..., Value]] = {
    ast.Add: _bounded(values.add),
    ast.Sub: _bounded(lambda left, right: values.add(left, values.multiply(right, -1))),
    ast.Mult: _bounded(values.multiply),
    ast.Div: _bounded(_numeric(lambda left, right: values.exact(Fraction(left, right)))),
    ast.FloorDiv: _bounded(_numeric(operator.floordiv)),
    ast.Mod: _bounded(_numeric(operator.mod)),
    ast.USub: _numeric(operator.neg),
    ast.UAdd: _numeric(operator.pos),
    ast.Not: _negate,
    ast.Eq: _equal,
    ast.NotEq: lambda left, right: _negate(_equal(left, right)),
    ast.Lt: _numeric(operator.lt),
    ast.LtE: _numeric(operator.le),
    ast.Gt: _numeric(operator.gt),
    ast.GtE: _numeric(operator.ge),
}
_GRAMMAR = (ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.And, ast.Or)


class _Reader(ast.NodeTransformer):
    """Admits only arithmetic, makes numbers exact, and notes all that a formula refers to."""

    def __init__(self) -> None:
        self.reads: set[tuple[str, str]] = set()
        self.asks: set[tuple[str, ...]] = set()
        self.depth = 0

    def visit(self, node: ast.AST) -> Any:
        self.depth += 1
        if self.depth > input_bounds.FORMULA_DEPTH:
            raise FormulaError(f"a formula nests at most {input_bounds.FORMULA_DEPTH} deep")
        checked = super().visit(node)
        self.depth -= 1
        return checked

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if not isinstance(node, _GRAMMAR) and type(node) not in _OPERATORS:
            raise FormulaError("a formula has only + - * / // %, comparisons, and, or, not and if")
        return super().generic_visit(node)

    def visit_Constant(self, node: ast.Constant) -> ast.Constant:
        value: Any = node.value
        if type(value) in (int, float):
            value = values.read_number(str(value) if type(value) is int else format(value, ".9f"))
        elif not isinstance(value, str | bool | None):
            raise FormulaError("a formula has only numbers and quoted text")
        return ast.Constant(value)

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id.lower() in _CONSTANTS:
            return ast.Constant(_CONSTANTS[node.id.lower()])
        return self._stat("", node.id)

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        if owner not in ("parent", "leader", "unit", "target"):
            raise FormulaError("only parent, leader, unit or target can stand before a dot")
        return self._stat(owner, node.attr)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        match node.func:
            case ast.Name(name):
                pass
            case ast.Attribute(ast.Name(owner), question):
                name = f"{owner}.{question}"
            case _:
                name = ""
        if name not in QUESTIONS and name not in _FUNCTIONS:
            known = suggest(name, [*QUESTIONS, *_FUNCTIONS]).rstrip(".")
            raise FormulaError(f"there is no function “{name}”. {known}")
        fewest, most = QUESTIONS.get(name) or _FUNCTIONS[name][1:]
        if node.keywords or not fewest <= len(node.args) <= most:
            raise FormulaError(f"{name}() has the wrong number of values in its brackets")
        if name in _FUNCTIONS:
            return ast.Call(node.func, [self.visit(argument) for argument in node.args], [])
        ids = [mark(self._id(argument, name)) for argument in node.args]
        self.asks.add((name, *ids))
        return ast.Call(ast.Name(name), [ast.Constant(id_) for id_ in ids], [])

    def _stat(self, owner: str, name: str) -> ast.Name:
        self.reads.add((owner, slug(name)))
        return ast.Name(f"{owner}.{slug(name)}")

    @staticmethod
    def _id(node: ast.expr, question: str) -> str:
        if isinstance(node, ast.Name):
            return node.id
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and slug(node.value):
            return node.value
        raise FormulaError(f"{question}() takes names in quotes, such as {question}('some-name')")


@lru_cache(maxsize=4096)
def parse(text: str) -> Formula:
    source = " ".join(text.strip().removeprefix("=").split())
    if len(source) > input_bounds.FORMULA_LENGTH:
        raise FormulaError(f"a formula has at most {input_bounds.FORMULA_LENGTH:,} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise FormulaError("this is not a formula: check its brackets, quotes and signs") from None
    reader = _Reader()
    return Formula(source, reader.visit(tree), frozenset(reader.reads), frozenset(reader.asks))


class Evaluator(SimpleEval):  # type: ignore[misc]
    """Evaluates formulas, including those that one formula sets off by reading another stat."""

    def __init__(self) -> None:
        functions = {name: entry[0] for name, entry in _FUNCTIONS.items()}
        super().__init__(operators=_OPERATORS, functions=functions)
        self._scopes: list[Scope] = []

    def __call__(self, formula: Formula, scope: Scope) -> Value:
        self._scopes.append(scope)
        try:
            result: Value = self.eval(formula.text, formula.tree)
        except ZeroDivisionError:
            raise FormulaError("it divides by zero") from None
        finally:
            self._scopes.pop()
        if values.unsigned(values.magnitude(result) or 0) > input_bounds.NUMBER:
            raise FormulaError(f"its result is over {input_bounds.NUMBER:,}")
        return values.exact(result) if isinstance(result, Fraction) else result

    def _eval_name(self, node: ast.Name) -> Value:
        owner, _, stat = node.id.partition(".")
        return self._scopes[-1].read(owner, stat)

    def _eval_call(self, node: Any) -> Any:
        if node.func.id in QUESTIONS:
            return self._scopes[-1].ask(node.func.id, *(id_.value for id_ in node.args))
        # Most of a `lookup` is constants, which need no evaluating.
        given = [a.value if type(a) is ast.Constant else self._eval(a) for a in node.args]
        return self.functions[node.func.id](*given)

    def _eval_ifexp(self, node: ast.IfExp) -> Any:
        test = self._eval(node.test)
        return BLANK if test is BLANK else self._eval(node.body if test else node.orelse)

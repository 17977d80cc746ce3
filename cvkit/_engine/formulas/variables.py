"""One variable of a formula: what it may contain, and how it is worked out.

Only arithmetic within a row and the functions listed here are accepted. Other Python could
run anything, and could let a test row's value depend on other test rows: `x - x.mean()`.
"""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from cvkit._engine.arrays import Floats
from cvkit._engine.errors import InputError, listed
from cvkit._engine.formulas.transforms import LEARNED, Transform

FACTORS = ("C", "factor")
_NUMPY = ("abs", "power", "log", "log2", "log10", "log1p", "exp", "sqrt", "sin", "cos")
ROW_WISE: dict[str, Callable[..., Any]] = {
    "I": np.asarray,
    **dict.fromkeys(FACTORS, np.asarray),
    **{name: getattr(np, name) for name in _NUMPY},
}
_OPERATORS: dict[type, Callable[..., Any]] = {
    **{ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide},
    **{ast.Pow: np.power, ast.Mod: np.mod, ast.USub: np.negative, ast.UAdd: np.positive},
    **{ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal},
    **{ast.Eq: np.equal, ast.NotEq: np.not_equal},
    **{ast.And: np.logical_and, ast.Or: np.logical_or, ast.Not: np.logical_not},
}
_NODES = (ast.Name, ast.Load, ast.Constant, ast.keyword, ast.BinOp, ast.UnaryOp, ast.BoolOp)


@dataclass(frozen=True)
class Variable:
    """A column, or a function of columns."""

    label: str
    columns: tuple[str, ...]
    tree: ast.expr | None = field(default=None, compare=False)  # None for a plain column
    learns: bool = False
    is_factor: bool = False  # wrapped in C()

    @property
    def is_plain(self) -> bool:
        """Whether its values are a column's own: `g` or `C(g)`."""
        match self.tree:
            case ast.Call(args=[ast.Name()]):
                return self.is_factor
        return self.tree is None

    @classmethod
    def of_column(cls, name: str) -> "Variable":
        return cls(name, (name,))

    @classmethod
    def of_call(cls, label: str, tree: ast.expr, names: Mapping[str, str]) -> "Variable":
        """Check a parsed call, and put the columns' names in place of their stand-ins."""
        nodes = list(ast.walk(tree))
        if not names or not all(map(_is_allowed, nodes)):
            raise InputError(
                f"A formula may hold only row-wise arithmetic on columns and the functions "
                f"{', '.join([*ROW_WISE, *LEARNED])}, but it has {label!r}. {_advice(label)}"
            )
        functions = [ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)]
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = names.get(node.id, node.id)
        columns = tuple(dict.fromkeys(names.values()))
        learns = any(function in LEARNED for function in functions)
        return cls(label, columns, tree, learns, is_factor=functions[0] in FACTORS)


def _advice(label: str) -> str:
    """What to do instead, for the likely purpose of a term that is refused."""
    if re.search(r"\b(lag|lead|shift|diff|cumsum|rolling)\(", label):
        return "Make that a column of the table first, from each person's earlier rows alone."
    if re.search(r"[-/][\w.]*\b(mean|sd|std)\(|zscore", label):
        return "To centre or standardise on the training rows, use center() or scale()."
    if re.search(r"(?i)(mean|sum)s?\(", label):
        return "For the mean of some items, write I((a + b + c) / 3)."
    return "If it uses one row at a time, make it a column of the table first."


def _is_allowed(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        arguments = 2 if name == "power" else 1
        row_wise = name in ROW_WISE and len(node.args) == arguments and not node.keywords
        settings = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
        fixed = all(isinstance(setting, ast.Constant) for setting in settings)
        return row_wise or (name in LEARNED and bool(node.args) and fixed)
    if isinstance(node, ast.Compare):
        return len(node.ops) == 1
    return isinstance(node, _NODES) or type(node) in _OPERATORS


@dataclass
class Evaluator:
    """Works out variables on some rows. A transform not yet in `learned` is learned from them."""

    column: Callable[[str], Floats]
    levels: Mapping[str, Sequence[object]]  # a text column holds positions in its list of levels
    learned: dict[ast.AST, Transform]

    def __call__(self, variable: Variable) -> Floats:
        if variable.tree is None:
            return self.column(variable.label)
        try:
            with np.errstate(all="ignore"):  # the design names any value that is not finite
                return self._value(variable.tree, levels_allowed=variable.is_factor)
        except (TypeError, ValueError) as error:
            raise InputError(f"{variable.label!r} cannot be worked out: {error}") from None

    def _value(self, node: ast.expr, levels_allowed: bool = False) -> Any:
        match node:
            case ast.Constant(value=int() | float() as number):
                return np.float64(number)  # never an integer, which high powers would overflow
            case ast.Name(id=name) if name in self.levels and not levels_allowed:
                raise InputError(f"{name!r} holds categories. Use it alone, or test it with ==.")
            case ast.Name(id=name):
                return self.column(name)
            case ast.Compare(
                left=ast.Name(id=name),
                ops=[ast.Eq() | ast.NotEq() as op],
                comparators=[ast.Constant(value=level)],
            ) if name in self.levels:
                return _apply(op, self.column(name), self._code(name, level))
            case ast.BinOp(left=a, op=op, right=b) | ast.Compare(left=a, ops=[op], comparators=[b]):
                return _apply(op, self._value(a), self._value(b))
            case ast.UnaryOp(op=sign, operand=a):
                return _apply(sign, self._value(a))
            case ast.BoolOp(op=joint, values=[first, *rest]):
                value = self._value(first)
                for other in rest:
                    value = _apply(joint, value, self._value(other))
                return value
            case ast.Call(func=ast.Name(id=name), args=args) if name in ROW_WISE:
                return ROW_WISE[name](*(self._value(each, levels_allowed) for each in args))
            case ast.Call(func=ast.Name(id=name), args=[a, *settings], keywords=keywords):
                x = self._value(a)
                if node not in self.learned:
                    named = {str(each.arg): ast.literal_eval(each.value) for each in keywords}
                    given = map(ast.literal_eval, settings)
                    self.learned[node] = LEARNED[name](x[np.isfinite(x)], *given, **named)
                return self.learned[node](x)
        raise InputError(f"{ast.unparse(node)} is not a number, nor a level of a text column.")

    def _code(self, name: str, level: object) -> int:
        if level not in self.levels[name]:
            raise InputError(f"{name!r} has no level {level!r}. Use {listed(self.levels[name])}.")
        return self.levels[name].index(level)


def _apply(operator: ast.AST, *operands: Any) -> Floats:
    value = np.asarray(_OPERATORS[type(operator)](*operands), dtype=float)
    for operand in operands:  # a comparison with a missing value is missing, not false
        value = np.where(np.isnan(operand), np.nan, value)
    return value

"""Read a formula such as `y ~ age * group + log(income)`.

Each variable (`age`, `log(income)`) is lifted out and checked here. Formulaic then works out
the terms from what is left, so it never sees a column name and never runs any code.
"""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from cvkit._engine import survival
from cvkit._engine.errors import InputError, unknown_column
from cvkit._engine.formulas.random_term import split_random
from cvkit._engine.formulas.variables import Variable
from cvkit._engine.messages import Fix
from cvkit._engine.names import quote

MOST_TERMS = 5_000

_TOKEN = re.compile(
    r"""`(?:\\.|[^`\\])*` | "[^"]*" | '[^']*'
      | (?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.]) | [\w.]+ | \*\* | [<>=!]= | \S""",
    re.VERBOSE | re.DOTALL,
)
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?|[0-9]+\.")
_OPERATORS = {"+", "-", "*", ":", "/", "^", "**", "(", ")"}
_R_TO_PYTHON = {"^": "**", "&": "and", "|": "or", "!": "not"}
_TRUTHS = {word: word[0] == "T" for word in ("TRUE", "True", "T", "FALSE", "False", "F")}

Term = tuple[Variable, ...]  # one variable, or the several of an interaction


@dataclass(frozen=True)
class Formula:
    """A parsed formula."""

    outcome: Variable
    terms: tuple[Term, ...]
    intercept: bool
    swept_in: tuple[str, ...] = ()  # columns that only the dot brought in

    @cached_property
    def variables(self) -> list[Variable]:
        return list(dict.fromkeys(variable for term in self.terms for variable in term))

    @cached_property
    def columns(self) -> list[str]:
        """The table's columns that the predictors use."""
        return list(dict.fromkeys(name for each in self.variables for name in each.columns))

    @cached_property
    def is_plain(self) -> bool:
        """Whether each term is just a column."""
        return all(len(term) == 1 and term[0].tree is None for term in self.terms)

    @cached_property
    def learns(self) -> bool:
        """Whether a term depends on the rows that it is fitted to, as a spline's knots do."""
        return any(variable.learns for variable in self.variables)

    def without(self, names: Collection[str]) -> "Formula":
        """Without the terms that use any of these columns."""
        if not names:
            return self
        kept = (t for t in self.terms if not any(n in names for each in t for n in each.columns))
        return replace(self, terms=tuple(kept))


def parse(text: str, columns: Sequence[str], reserved: Collection[str] = ()) -> Formula:
    """Parse against a table's columns. `.` is every column but the outcome and `reserved`."""
    survival.check_formula(_TOKEN.findall(text))
    tokens = _TOKEN.findall(split_random(text)[0])
    if tokens.count("~") != 1 or "~" in (tokens[0], tokens[-1]):
        raise InputError(
            f"A formula is an outcome, one ~, then predictors, but this is {text!r}. "
            "Try 'y ~ x1 + x2'."
        )
    known, tilde = dict.fromkeys(columns), tokens.index("~")
    outcome = _outcome(tokens[:tilde], known)
    others = [name for name in columns if name not in outcome.columns and name not in reserved]
    symbols: dict[Variable, str] = {}
    skeleton, named = [], set()
    for piece in _pieces(tokens[tilde + 1 :], known):
        if isinstance(piece, str) and piece != ".":
            skeleton.append(piece)
            continue
        named |= set(piece.columns) if isinstance(piece, Variable) else set()
        variables = [piece] if isinstance(piece, Variable) else map(Variable.of_column, others)
        names = [symbols.setdefault(each, f"v{len(symbols)}") for each in variables]
        skeleton.append(f"({'+'.join(names) or '1'})" if piece == "." else names[0])
    meaning = {symbol: variable for variable, symbol in symbols.items()}
    terms = _expand(" ".join(skeleton), meaning, text)
    swept_in = tuple(name for name in others if name not in named) if "." in tokens else ()
    formula = Formula(outcome, tuple(filter(None, terms)), () in terms, swept_in)
    if set(outcome.columns) <= set(formula.columns):
        raise InputError(
            f"The outcome cannot predict itself, but {outcome.label!r} is on both sides of "
            f"{text!r}. Remove it from the right."
        )
    return formula


def _outcome(tokens: list[str], columns: Collection[str]) -> Variable:
    pieces = list(_pieces(tokens, columns))
    if len(pieces) > 1 or isinstance(pieces[0], str) or pieces[0].learns:
        raise InputError(
            f"The outcome must be one column, or row-wise arithmetic such as log(y) or "
            f"I(post - pre), but it is {' '.join(tokens)!r}."
        )
    return pieces[0]


def _pieces(tokens: list[str], columns: Collection[str]) -> Iterator[Variable | str]:
    """Variables, and the operators between them."""
    rest = tokens[::-1]
    while rest:
        token = rest.pop()
        if token in _OPERATORS or token == "." or (token.isascii() and token.isdigit()):
            yield token
        elif not _is_name(token):
            if token == "|":
                raise InputError(
                    "A bar belongs in a random term, in brackets of its own, but this one is not.",
                    Fix("Try {}.", "formula", "y ~ x + (1 | person)"),
                )
            raise InputError(
                f"Terms are joined by + - * : / or ^, but the formula has {token!r}. Use I() for "
                "arithmetic. Put a column name with spaces or signs in `backticks`."
            )
        elif rest and rest[-1] == "(" and token[0] != "`":
            yield _call([token, *_bracketed(rest)], columns)
        else:
            yield Variable.of_column(_column(token, columns))


def _bracketed(rest: list[str]) -> Iterator[str]:
    """Take tokens up to the bracket that closes the first."""
    depth = 0
    while rest:
        depth += {"(": 1, ")": -1}.get(rest[-1], 0)
        yield rest.pop()
        if depth == 0:
            return


def _call(tokens: list[str], columns: Collection[str]) -> Variable:
    """Parse a function call, with a plain stand-in for each column name."""
    label = "".join(token + " " * (token == ",") for token in tokens)
    function = _function(tokens[0])
    if function == "Q" and len(tokens) == 4:  # statsmodels' way to quote a name
        return Variable.of_column(_column(quote(tokens[2][1:-1]), columns))
    if function in ("C", "factor") and "," in tokens and tokens[3] == ",":
        tokens = [*tokens[:3], ")"]  # the coding of a factor changes no prediction
    source: list[str] = []
    names: dict[str, str] = {}
    for token, following in zip(tokens, [*tokens[1:], ""], strict=True):
        if following in ("(", "=") and token[0] != "`" and _is_name(token):
            source.append(_function(token))
        elif token in _TRUTHS and token not in columns:
            source.append(str(_TRUTHS[token]))
        elif _is_name(token):
            source.append(f"v{len(names)}")
            names[source[-1]] = _column(token, columns)
        else:
            source.append(_R_TO_PYTHON.get(token, token))
    try:
        tree = ast.parse(" ".join(source), mode="eval").body
    except (SyntaxError, RecursionError):
        raise InputError(f"{label!r} cannot be read. Check its brackets and commas.") from None
    return Variable.of_call(label, tree, names)


def _function(token: str) -> str:
    """Our name for a function that R or statsmodels spells another way."""
    return {"as.factor": "factor", "standardize": "scale"}.get(token, token.removeprefix("np."))


def _is_name(token: str) -> bool:
    quoted = len(token) > 1 and token[0] == "`"
    return quoted or bool(re.match(r"\w|\.\w", token) and not _NUMBER.fullmatch(token))


def _column(token: str, columns: Collection[str]) -> str:
    name = re.sub(r"\\([`\\])", r"\1", token[1:-1]) if token[0] == "`" else token
    if name not in columns:
        raise unknown_column(name, columns)
    return name


def _expand(skeleton: str, meaning: dict[str, Variable], text: str) -> list[Term]:
    """Multiply out the terms. The intercept is the empty term."""
    if bare := re.search(r"(?:\( (v\d+) \)|(v\d+)) (?:\^|\*\*) (\d+)", skeleton):
        name = meaning[bare[1] or bare[2]].label
        raise InputError(
            f"In a formula a power means interactions, so {name}^{bare[3]} would be plain {name}. "
            f"Write I({name}^{bare[3]}) for the power itself."
        )
    _check_growth(skeleton, len(meaning), text)
    if re.fullmatch(r"(?:(?:v\d+|\(v[v\d+]+\))(?: \+ (?!$)|$))+", skeleton):  # nothing to multiply
        return [(), *((variable,) for variable in meaning.values())]
    import formulaic
    from formulaic.errors import FormulaicError

    try:
        terms = formulaic.Formula(skeleton)
        return [
            tuple(meaning[factor.expr] for factor in term.factors if factor.expr != "1")
            for term in terms
        ]
    except (FormulaicError, KeyError):
        raise InputError(
            f"The formula {text!r} cannot be read. Join terms with +, close each bracket, and "
            "put arithmetic inside I()."
        ) from None


def _check_growth(skeleton: str, variables: int, text: str) -> None:
    """Refuse a formula that would multiply out to a vast number of terms."""
    powers = [min(int(power), 20) for power in re.findall(r"(?:\^|\*\*) (\d+)", skeleton)]
    chain = max(part.count("*") + part.count(":") for part in skeleton.split(" + "))
    crossed_dots = len(re.findall(r"\d\) [*:] \(v", skeleton)) + 1
    order = max([crossed_dots, *powers])
    if variables > MOST_TERMS or variables**order > 20 * MOST_TERMS or 2**chain > MOST_TERMS:
        raise InputError(
            f"A formula may have about {MOST_TERMS:,} terms, but {text[:80]!r} multiplies out to "
            "more. Use fewer predictors or interactions."
        )

"""Holds rules against cel-python, on seeded random expressions and values: against_cel.py [EXPRESSIONS [SEED]]"""

import collections
import json
import math
import random
import sys
import tempfile
from pathlib import Path

import celpy
from celpy import celtypes
from celpy.evaluation import Evaluator, base_functions
from harness import check

RULES_PER_CONTRACT, VALUES = 100, 6
INTS = [0, 0, 1, 1, -1, 2, 3, -3, 7, 100, 2**31, 3037000500, 2**53 + 1, 2**63 - 1, -(2**63) + 1]
DOUBLES = [0.0, 1.0, -1.0, 0.5, 0.1, 2.5, -2.5, 3.0, 1e-300, 1e18, 1e19, 1e308]
STRINGS = ["", "a", "ab", "abc", "b", "ba", "é", "éa", "正面", "😀", "\uffee", "a\nb", 'q"\\', "12", "-7"]
PATTERNS = ["^a", "b$", "^[a-c]+$", "^(ab|ba)$", "^[^a]?$", "[0-9]{2}", "a*"]
TEXT_TESTS = ["startsWith", "endsWith", "contains"]
CHOICES = ["low", "high", "正"]

ROW = {"n": "int", "x": "double", "s": "string", "opt": "int", "ns": "[int]"}
ROOT = {
    **ROW,
    "m": "int",
    "y": "double",
    "t": "string",
    "b": "bool",
    "e": "enum",
    "xs": "[double]",
    "ss": "[string]",
    "row": "row",
    "rows": "[row]",
    "stock": "{int}",
}
TYPES = {"int": "integer", "double": "number", "bool": "boolean", "row": "row"}


def declared(kind):
    if kind[0] == "{":
        return {"map": declared(kind[1:-1])}
    if kind[0] == "[":
        return {"list": declared(kind[1:-1])}
    return {"string": {"type": "string", "allow_blank": True}, "enum": {"enum": CHOICES}}.get(kind) or {
        "type": TYPES[kind]
    }


def fields(kinds):
    return {name: {**declared(kind), "optional": name in ("opt", "row")} for name, kind in kinds.items()}


def draw_value(rng, kind):
    if kind[0] == "{":
        return {key: draw_value(rng, kind[1:-1]) for key in rng.sample(STRINGS[1:7], rng.randrange(5))}
    if kind[0] == "[":
        return [draw_value(rng, kind[1:-1]) for _ in range(rng.randrange(4))]
    if kind in ("row", "root"):
        kinds = ROW if kind == "row" else ROOT
        return {
            name: draw_value(rng, part)
            for name, part in kinds.items()
            if name not in ("opt", "row") or rng.random() < 0.7
        }
    return rng.choice({"int": INTS, "double": DOUBLES, "string": STRINGS, "enum": CHOICES, "bool": [True, False]}[kind])


class Writer:
    """Writes well-typed expressions, with only the brackets that precedence needs."""

    def __init__(self, rng):
        self.rng, self.variables = rng, []

    def paths(self, kind):
        found = [name for name, has in self.variables if has == kind]
        for name, kinds in [
            ("this", ROOT),
            ("this.row", ROW),
            *((name, ROW) for name, has in self.variables if has == "row"),
        ]:
            found += [f"{name}.{field}" for field, has in kinds.items() if has == kind] * (
                1 if name == "this.row" else 3
            )
        return found

    def literal(self, kind):
        return json.dumps(draw_value(self.rng, kind), ensure_ascii=False)

    def write(self, kind, depth, above=0):
        if depth <= 0 or self.rng.random() < 0.1:
            return self.rng.choice(self.paths(kind)) if self.rng.random() < 0.7 else self.literal(kind)
        level, text = self.rng.choice(self.forms(kind, depth - 1))()
        return f"({text})" if level <= above else text

    def binary(self, level, symbols, kind, depth):
        left = self.write(kind, depth, level if level == 4 else level - 1)
        return level, f"{left} {self.rng.choice(symbols)} {self.write(kind, depth, level)}"

    def loop(self, macro, item, body, depth, source):
        self.variables.append((name := f"v{len(self.variables)}", item))
        text = f"{source}.{macro}({name}, {self.write(body, depth)})"
        self.variables.pop()
        return text

    def items(self, kind, depth, plain=False):
        choice = self.rng.randrange(3 if plain or depth <= 0 else 5)
        if choice == 3:
            return self.loop("filter", kind, "bool", depth - 1, self.items(kind, depth - 1))
        if choice == 4 and kind != "row":
            source = self.item_kind()
            return self.loop("map", source, kind, depth - 1, self.items(source, depth - 1))
        if choice == 2 and kind != "row":
            return "[" + ", ".join(self.write(kind, 0) for _ in range(self.rng.randint(1, 2))) + "]"
        return self.rng.choice(self.paths(f"[{kind}]"))

    def item_kind(self):
        return self.rng.choice(["int", "double", "string", "row"])

    def forms(self, kind, depth):
        rng, write, scalar, item = self.rng, self.write, self.rng.choice(["int", "double", "string"]), self.item_kind()
        forms = [lambda: (1, f"{write('bool', depth, 1)} ? {write(kind, depth, 1)} : {write(kind, depth)}")]
        if kind != "bool":
            forms.append(lambda: (9, f"{self.items(kind, 0)}[{rng.choice(['0', '1', '2', 'size(this.s)'])}]"))
        if kind in ("int", "double"):
            forms += [
                lambda: self.binary(5, "+-", kind, depth),
                lambda: self.binary(6, "*/%" if kind == "int" else "*/", kind, depth),
                lambda: (7, f"-({write(kind, depth)})"),
                lambda: (9, f"math.abs({write(kind, depth)})"),
                lambda: (9, f"{kind}({write(scalar if kind == 'int' or scalar == 'int' else kind, depth)})"),
                lambda: (9, f"{self.items(kind, depth)}.sum{' ' * (kind == 'double')}()"),
            ]
        if kind == "int":
            forms += [
                lambda: (9, rng.choice(["this.stock.a", "size(this.stock)", f"this.stock[{write('string', 0)}]"])),
                lambda: (9, f"size({write('string', depth)})"),
                lambda: (9, f"{self.items(item, depth)}.size()"),
            ]
        if kind == "bool":
            forms += [
                *[lambda: self.binary(4, ["==", "!=", "<", "<=", ">", ">="], scalar, depth)] * 5,
                *[
                    lambda: (
                        9,
                        self.loop(
                            rng.choice(["all", "exists", "exists_one"]), item, kind, depth, self.items(item, depth)
                        ),
                    )
                ]
                * 2,
                lambda: (4, f"{write('string', depth, 4)} in this.stock"),
                lambda: (9, self.loop(rng.choice(["all", "exists"]), "string", kind, depth, "this.stock")),
                lambda: self.binary(2, ["||"], kind, depth),
                lambda: self.binary(3, ["&&"], kind, depth),
                lambda: self.binary(4, ["==", "!="], kind, depth),
                lambda: (7, f"!{write(kind, depth, 7)}"),
                lambda: (4, f"{write(scalar, depth, 4)} in {self.items(scalar, depth)}"),
                lambda: (4, f"{self.items(scalar, 0)} == {self.items(scalar, 0)}"),
                lambda: (4, f"this.e {rng.choice(['==', '!=', '<'])} {self.literal('enum')}"),
                lambda: (9, f"has({rng.choice(self.paths('row') + ['this'])}.opt)"),
                lambda: (
                    9,
                    f"{write('string', depth, 8)}.{rng.choice(TEXT_TESTS)}({write('string', depth)})",
                ),
                lambda: (9, f"{write('string', depth, 8)}.matches({json.dumps(rng.choice(PATTERNS))})"),
            ]
        return forms


def finite(operation):
    """Proviso's one departure from CEL here: a double that would be infinite or NaN is an error."""

    def checked(*operands):
        result = operation(*operands)
        return celpy.CELEvalError("overflow") if isinstance(result, float) and not math.isfinite(result) else result

    return checked


def total(zero):
    def add_all(items):
        result = zero
        for item in items:
            result = FUNCTIONS["_+_"](result, item)
        return result

    return add_all


FUNCTIONS = {name: finite(base_functions[name]) for name in ("_+_", "_-_", "_*_", "_/_")}
FUNCTIONS |= {"sum_ints": total(celtypes.IntType(0)), "sum_doubles": total(celtypes.DoubleType(0))}
FUNCTIONS["abs"] = lambda number: -number if number < type(number)(0) else number


def returning_errors(visit):
    """cel-python lets an error escape from `map`, `filter` and `exists_one`, so that even `true || ...` fails. In CEL
    it is a value there, as it is everywhere else in cel-python."""

    def visit_safely(evaluator, tree):
        try:
            return visit(evaluator, tree)
        except celpy.CELEvalError as error:
            return error

    return visit_safely


Evaluator.member_dot_arg = returning_errors(Evaluator.member_dot_arg)


def peer_program(environment, text):
    """`sum` and `math.abs` are extensions, which cel-python is given under other names."""
    text = text.replace(".sum ()", ".sum_doubles()").replace(".sum()", ".sum_ints()").replace("math.abs", "abs")
    return environment.program(environment.compile(text), functions=FUNCTIONS)


def peer_outcome(program, value):
    try:
        return "true" if program.evaluate({"this": value}) else "false"
    except celpy.CELEvalError:
        return "error"


def our_outcomes(folder, texts, values):
    rules = [{"id": str(i), "expr": text, "message": "false"} for i, text in enumerate(texts)]
    contract = {
        "contract": "c",
        "version": "1.0.0",
        "types": {"row": {"fields": fields(ROW)}},
        "fields": fields(ROOT),
        "rules": rules,
    }
    (folder / "c.yaml").write_text(json.dumps(contract, ensure_ascii=False, indent=1))
    for report in check(folder / "c.yaml", [json.dumps(value) for value in values], "--strict"):
        failed = {int(error["rule"]): "false" if error["message"] == "false" else "error" for error in report["errors"]}
        yield [failed.get(i, "true") for i in range(len(texts))]


def main(count=1000, seed=1):
    rng, environment, tally = random.Random(seed), celpy.Environment(), collections.Counter()
    for _ in range(count // RULES_PER_CONTRACT):
        texts = [Writer(rng).write("bool", rng.randint(1, 4)) for _ in range(RULES_PER_CONTRACT)]
        programs = [peer_program(environment, text) for text in texts]
        values = [draw_value(rng, "root") for _ in range(VALUES)]
        with tempfile.TemporaryDirectory() as folder:
            outcomes = list(our_outcomes(Path(folder), texts, values))
        for value, ours in zip(values, outcomes, strict=True):
            this = celpy.json_to_cel(value)
            for text, program, got in zip(texts, programs, ours, strict=True):
                expected = peer_outcome(program, this)
                tally[got if got == expected else "differ"] += 1
                if got != expected:
                    print(f"{text}\n  Proviso: {got}; cel-python: {expected}; on {json.dumps(value)}")
    print(
        f"{count} expressions on {VALUES} values each:",
        ", ".join(f"{tally[key]} {key}" for key in ("true", "false", "error", "differ")),
    )
    return tally["differ"] != 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

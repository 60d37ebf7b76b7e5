"""Spells values as models do: in many layouts, and with the faults that have one repair."""

import json
import re

from harness import proviso


class Raw(str):
    """Text that goes into a reply as it is."""


def examples(contract, count, seed):
    lines = proviso("example", contract, "--count", count, "--seed", seed).stdout.split("\n")
    return [json.loads(line, parse_float=Raw, parse_int=Raw) for line in lines if line]


def shuffled(value, rng):
    if isinstance(value, dict):
        return {key: shuffled(value[key], rng) for key in rng.sample(list(value), len(value))}
    return [shuffled(item, rng) for item in value] if isinstance(value, list) else value


class Speller:
    """Writes well-formed JSON in one random layout."""

    def __init__(self, rng):
        self.rng = rng
        self.indent = rng.choice([None, None, "  ", "  ", "    ", "\t", " " * 9])
        self.newline = rng.choice(["\n", "\n", "\r\n"])
        self.gap = rng.choice(["", " ", " "])
        self.is_ragged = rng.random() < 0.15
        self.is_ascii = rng.random() < 0.3

    def space(self, usual=""):
        return "".join(self.rng.choices(" \n\t\r", k=self.rng.choice([0, 1, 2, 20]))) if self.is_ragged else usual

    def margin(self, depth, otherwise=""):
        return self.space(otherwise if self.indent is None else self.newline + self.indent * depth)

    def string(self, text, is_member=False):
        return json.dumps(text, ensure_ascii=self.is_ascii)

    def key(self, text):
        return self.string(text) + self.space() + ":" + self.space(self.gap)

    def literal(self, value):
        return json.dumps(value)

    def entries(self, value, depth):
        if isinstance(value, list):
            return [self.value(item, depth) for item in value]
        return [self.key(key) + self.value(item, depth, is_member=True) for key, item in value.items()]

    def comma(self, container):
        return self.space() + ","

    def after_last(self):
        return ""

    def value(self, value, depth=0, is_member=False):
        if isinstance(value, Raw):
            return value
        if isinstance(value, str):
            return self.string(value, is_member)
        if not isinstance(value, dict | list):
            return self.literal(value)
        text, closer = "{}" if isinstance(value, dict) else "[]"
        for index, entry in enumerate(self.entries(value, depth + 1)):
            text += (self.comma(value) + self.margin(depth + 1, self.gap) if index else self.margin(depth + 1)) + entry
        return text + (self.after_last() + self.margin(depth) if value else self.space()) + closer


class CarelessSpeller(Speller):
    """Adds a random mixture of repairable faults."""

    FAULTS = (
        *("comment", "trailing comma", "missing comma", "single quotes", "curly quotes", "bare keys", "python"),
        *("full width", "odd space", "raw breaks", "inner quotes", "single backslashes", "repeated key"),
    )

    def __init__(self, rng):
        super().__init__(rng)
        self.faults = rng.sample(self.FAULTS, rng.choice([1, 1, 2, 3, 5]))

    def makes(self, fault):
        return fault in self.faults and self.rng.random() < 0.6

    def margin(self, depth, otherwise=""):
        margin = super().margin(depth, otherwise)
        if self.makes("comment"):
            margin += self.rng.choice([' // a "note" }\n', " /* ], */ ", " # why: {\n"])
        return margin + (self.rng.choice("\u00a0\u3000\ufeff") if self.makes("odd space") else "")

    def string(self, text, is_member=False):
        inside = super().string(text)[1:-1]

        def unescape(letters):
            return re.sub(r"\\(.)", lambda m: json.loads(f'"{m[0]}"') if m[1] in letters else m[0], inside)

        if self.makes("single backslashes") and re.search(r"\\[(a-z]", text) and not re.search(r'[\0-\37"]', text):
            # With no stray among them, the backslashes would be well-formed JSON of another meaning.
            single = unescape("\\")
            if re.search(r"\\[(s]", text) and not re.search(r"\\[u/\\']|\\n(?![a-z])|\\$", text):
                return f'"{single}"'
        if self.makes("raw breaks"):
            inside = unescape("nt")
        if self.makes("single quotes"):
            return "'" + unescape('"').replace("'", "\\'") + "'"
        if self.makes("curly quotes") and not re.search('[“”"]', inside):
            return f"“{inside}”"
        # Quotes round a word are what models leave unescaped. Any others could spell a different object.
        if is_member and self.makes("inner quotes") and re.fullmatch(r'([^"]|(?<= )"\w+"(?= \w))*', text):
            inside = unescape('"')
        return f'"{inside}"'

    def key(self, text):
        key = text if self.makes("bare keys") and re.fullmatch(r"\w+", text) else self.string(text)
        return key + ("：" if self.makes("full width") else ":") + self.space(self.gap)

    def literal(self, value):
        return repr(value) if self.makes("python") else super().literal(value)

    def entries(self, value, depth):
        entries = super().entries(value, depth)
        return entries + entries[:1] if isinstance(value, dict) and self.makes("repeated key") else entries

    def comma(self, container):
        if isinstance(container, dict) and self.makes("missing comma"):
            return "\n"
        return "，" if self.makes("full width") else ","

    def after_last(self):
        return "," if self.makes("trailing comma") else ""


def in_prose(text, rng):
    before, after = rng.choice(
        [
            ("", "\n"),
            ("```json\n", "\n```"),
            ("Here it is:\n\n```json\n", "\n```\n\nAnything else?"),
            ("结果如下：\n```\n", "\n```\n"),
            ('<think>Perhaps {"a": [1]} or \\frac{1}{2}.</think>\n', ""),
            ("On [0, 1) I get\n", "\nas in {x}."),
        ]
    )
    return before + text + after

"""Reads GBNF as strictly as llama.cpp does, matches text against it, and draws text from it."""

import re
import sys
from functools import cache

CHARACTER = r'(?:\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\U[0-9a-f]{8}|\\[nrt\\"\[\]]|[^\\])'
TOKEN = re.compile(
    rf'#.*|[ \t]+|(\n|::=|[|()*+?]|\{{\d+(?:,\d*)?\}}|[a-zA-Z0-9-]+|"(?:(?!"){CHARACTER})*"|\[(?:(?!\]){CHARACTER})+\])'
)
LARGEST_COUNT = 1999
sys.setrecursionlimit(20000)


def code_point(spelt):
    if len(spelt) > 2:
        return int(spelt[2:], 16)
    return ord({"\\n": "\n", "\\r": "\r", "\\t": "\t"}.get(spelt, spelt[-1]))


def tokens_of(text):
    tokens, at, depth = [], 0, 0
    while at < len(text):
        match = TOKEN.match(text, at)
        assert match, f"not GBNF: {text[at : at + 40]!r}"
        at, token = match.end(), match[1]
        depth += (token == "(") - (token == ")")
        if token and not (token == "\n" and depth):
            tokens.append(token)
    return tokens[::-1]


def read_atom(tokens):
    token = tokens.pop()
    if token == "(":
        inner = read_choice(tokens)
        assert tokens.pop() == ")"
        return inner
    if token[0] == '"':
        return "text", "".join(chr(code_point(spelt)) for spelt in re.findall(CHARACTER, token[1:-1]))
    if token[0] == "[":
        assert token[1] != "^", "no export has a negated class"
        pairs = re.findall(f"({CHARACTER})(?:-({CHARACTER}))?", token[1:-1])
        return "set", tuple((code_point(first), code_point(last or first)) for first, last in pairs)
    assert re.fullmatch("[a-zA-Z0-9-]+", token), token
    return "rule", token


def read_repeat(tokens):
    atom = read_atom(tokens)
    if tokens[-1][0] not in "*+?{":
        return atom
    counts = tokens.pop()
    counts = {"*": "0,", "+": "1,", "?": "0,1"}.get(counts, counts[1:-1]).split(",")
    least, most = int(counts[0]), int(counts[-1]) if counts[-1] else None
    assert least <= (most or least) <= LARGEST_COUNT
    return "repeat", atom, least, most


def read_choice(tokens):
    options = [[]]
    while tokens[-1] not in ("\n", ")"):
        if tokens[-1] == "|":
            tokens.pop()
            options.append([])
        else:
            options[-1].append(read_repeat(tokens))
    assert all(options), "an empty alternative"
    return "choice", options


class Grammar:
    def __init__(self, text):
        self.rules, tokens = {}, tokens_of(text)
        while tokens:
            if (name := tokens.pop()) != "\n":
                assert tokens.pop() == "::=" and name not in self.rules, name
                self.rules[name] = read_choice(tokens)
        self.heights = dict.fromkeys(self.rules, float("inf"))
        before = None
        while before != self.heights:
            before = dict(self.heights)
            for name in reversed(self.rules):
                self.heights[name] = self.height(self.rules[name])
        assert max(self.heights.values()) < float("inf"), "a rule never ends"

    def height(self, node):
        """How deep the flattest derivation is."""
        match node:
            case "rule", name:
                return self.heights[name] + 1
            case "choice", options:
                return min(max(map(self.height, option)) for option in options)
            case "repeat", atom, least, _ if least:
                return self.height(atom)
        return 0

    def draw(self, random):
        pieces, pending = [], [("rule", "root")]
        while pending:
            is_long = len(pieces) > 400
            match pending.pop():
                case "text", text:
                    pieces.append(text)
                case "set", ranges:
                    first, last = random.choice(ranges)
                    pieces.append(chr(random.choice([first, last, random.randint(first, last)])))
                case "rule", name:
                    pending.append(self.rules[name])
                case "choice", options:
                    options = random.sample(options, len(options))
                    flattest = min(options, key=lambda option: max(map(self.height, option)))
                    pending += reversed(flattest if is_long else options[0])
                case "repeat", atom, least, most:
                    most = least + 3 if most is None else most
                    count = random.choice([least, most, min(most, least + 1), min(most, least + 2)])
                    pending += [atom] * (least if is_long else count)
        return "".join(pieces)

    def accepts(self, text):
        @cache
        def ends_of_rule(name, at):
            return ends(self.rules[name], {at})

        def ends(node, starts):
            match node:
                case "text", piece:
                    return {at + len(piece) for at in starts if text.startswith(piece, at)}
                case "set", ranges:
                    return {at + 1 for at in starts if text[at:] and any(a <= ord(text[at]) <= b for a, b in ranges)}
                case "rule", name:
                    return {end for at in starts for end in ends_of_rule(name, at)}
                case "choice", options:
                    return {end for option in options for end in ends_of_all(option, starts)}
            _, atom, least, most = node
            found = starts = ends_of_all([atom] * least, starts)
            for _ in range(len(text) if most is None else most - least):
                if not (starts := ends(atom, starts)):
                    break
                found = found | starts
            return found

        def ends_of_all(nodes, starts):
            for node in nodes:
                starts = starts and ends(node, starts)
            return starts

        return len(text) in ends_of_rule("root", 0)

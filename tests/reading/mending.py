"""Repairs and coercions inside the answer."""

from rows import A, ok, text


def holding(spelling, key="text"):
    """A reply whose `key` is this text between double quotes."""
    return f'{{"text": "{spelling}"}}' if key == "text" else f'{{"text": "a", "{key}": "{spelling}"}}'


def beside_text(member):
    return f'{{"text": "a", {member}}}'


PUNCTUATION = [
    ('{"text": "a" # why\r\n, "n": 1 // it\'s "one" }\n}', text("a", "comment", n=1)),
    ('{/** a { */"text"/**/:/**/"a"}', text("a", "comment")),
    ('{"text": "a", // "n": 1\n}', text("a", "comment", "trailing_comma")),
    (beside_text('"n": 10 // 2\n'), "syntax"),
    (beside_text('"tags": ["p", // ... 40 more\n]'), "syntax"),
    (beside_text("..."), "syntax"),
    (beside_text(', "n": 1'), "syntax"),
    (beside_text('"tags": [,]'), "syntax"),
    ('{"n": 1 text: "a"}', text("a", "missing_comma", "missing_quotes", n=1)),
    ('{"text": "a""n": 1}', text("a", "missing_comma", n=1)),
    ('{"text": "a", "n" 1}', "syntax expected_colon"),
    ('{"text": a}', "syntax expected_value"),
    ('{"text": "a"]', "syntax"),
    ("{‘text’: ‘a’}", text("a", "curly_quotes")),
    ("{“text”：“他说“好”了”，“n”：1}", text("他说“好”了", "curly_quotes", "full_width", n=1)),
    ("{‘text’: ‘it’s’}", "syntax"),
    ("{'text': 'it's'}", "syntax"),
    ("{'text': 'it''s'}", "syntax"),
    ('{"text": “a", "extra": "b”}', "syntax"),
    ('{"text": "a”, "n": 1}', "syntax"),
    ('{"text":\u00a0"a",\u200b"ok":\u3000False}', text("a", "odd_space", "python_literal", ok=False)),
    ('｛"text": "a"｝', "no_json"),
    (beside_text('"n": １２'), "syntax"),
    *(
        (beside_text(f'"x": {number}'), "syntax")
        for number in [
            "007",
            "+1",
            ".5",
            "5.",
            "1_000",
            "0x10",
            "1+2",
            "1 000",
            "85%",
            "12 kg",
            "1,5",
            "-Infinity",
            "1e",
            "3-4",
        ]
    ),
    (holding("a\r\nb"), text("a\r\nb", "raw_control")),
    (holding("a\x1bb"), "syntax control_character"),
    (holding("it\\'s"), text("it's", "escaped_apostrophe")),
    (holding("\\'a\\'"), "syntax bad_escape"),
    (beside_text('"body": "a"'), text("a", "alias", "repeated_key")),
    (beside_text('"body": "b"'), "syntax duplicate_key"),
    (beside_text('"n": 1, "n": null'), "syntax duplicate_key"),
    (beside_text('"n": 1, "n": 1.0'), text("a", "repeated_key", n=1)),
    (beside_text('"tags": ["p"], "tags": []'), "syntax duplicate_key"),
    (beside_text(f'"owner": null, "owner": {A}'), "syntax duplicate_key"),
]

QUOTES = [
    *(
        (holding(words), text(words, "inner_quotes"))
        for words in [
            '"Dune" is long',
            'pick "p", "q" or "r".',
            'call f("p") now',
            'the list ["p", "q"] is short',
            'a 5" by 7" print',
            'er sagte „ja" dazu',
            'dial "+44" or write "C++" here',
            'it returns "" then',
        ]
    ),
    *(
        (holding(words), "syntax")
        for words in [
            'a" "b',
            'a", "b',
            'a" or "b',
            'a" + "b',
            'Total: "+n + " items',
            'Total: "+n+" items',
            'a".upper() + "!',
            'an "open pair',
            'the key "n": 1 is set',
            'see {"n": 1} there',
            'say "hi"\nthen go',
            'say "hi" // then go',
            'say "hi", note: "there',
            'say "hi", "text": "there',
            'a"; "extra"; "b',
            'a", "extra" "b',
            'a", extra="b',
        ]
    ),
    ('{"text": "say "hi"", "n": 1}', text('say "hi"', "inner_quotes", n=1)),
    ('{"text": "say "hi", "n": 1}', "syntax inner_quote"),
    (holding('say "hi" now', "level"), "syntax"),
]

BACKSLASHES = [
    *(
        (holding(words), text(words, "stray_backslash"))
        for words in [
            r"\(a \to b\), \tan x, \beta",
            r"\[\text{area} = \pi r^2\]",
            r"\underline{x} \in \bar{S}",
            r"50\% of \$4",
            r"C:\Users\tom\notes\u1234",
            r"^\d+\.\w*$",
        ]
    ),
    *(
        (holding(words), "syntax backslash")
        for words in [
            r"\frac{1}{2}",
            r"$\boxed{4}$",
            r"$\bar{x}$",
            r"$7 \bmod 3$",
            r"$\textbf{(A)}$",
            r"The text is long enough for the widest loop. $\bar{x}$ is the mean of all the values that were measured.",
            r"$\therefore x = 1$",
            r"\(a\)\nnext",
            r"\(\nu\)",
            r"\(a \\ b\)",
            r"src\main\test",
            r"C:\new",
        ]
    ),
    (holding(r"\(a\)\nNext \"b\" \u00e9"), text('\\(a\\)\nNext "b" é', "stray_backslash")),
    (holding(r"a\tto\nequal\ttimestamp"), text("a\tto\nequal\ttimestamp")),
    (holding(r"\\frac{1}{2}"), text(r"\frac{1}{2}")),
    (holding(r"Q:\n1. Find \(x\)"), text("Q:\n1. Find \\(x\\)", "stray_backslash")),
    (r"{'text': 'caf\xe9'}", "syntax bad_escape"),
    (r"{'text': 'C:\Users'}", text(r"C:\Users", "single_quotes", "stray_backslash")),
    (holding(r"\u12"), "syntax bad_escape"),
    ('{"text": "C:\\dir\\", "extra": "b"}', "syntax"),
    (holding(r"\frac12 + \\sqrt2", "tex"), text("a", "stray_backslash", tex=r"\frac12 + \sqrt2")),
    (holding(r"\\frac12\nnext", "tex"), text("a", tex="\\frac12\nnext")),
    (holding(r"\times", "code"), text("a", code="\times")),
    (holding(r"D:\temp", "code"), text("a", code="D:\temp")),
    (holding(r"\d\times", "code"), "syntax backslash"),
    (beside_text(r'"tags": ["\theta"]'), "syntax backslash"),
    (holding(r"\theta", "id"), "syntax backslash"),
]

COERCIONS = [
    (beside_text('"n": "-12", "x": "1e-2"'), text("a", "string_to_number", n=-12, x=0.01)),
    *((holding(number, "x"), "schema wrong_type") for number in [" 1", "007", "1,000", "85%", "NaN", "1/2", "１"]),
    *((holding(word, "ok"), "schema wrong_type") for word in ["yes", "1", "null"]),
    (beside_text('"ok": 1'), "schema wrong_type"),
    (holding("2.5", "n"), "schema not_integer"),
    ('{"text": 1.50}', text("1.50", "number_to_string")),
    ('{"text": true}', "schema wrong_type"),
    ('{"text": null}', "schema wrong_type"),
    ('{"text": ["a"]}', "schema wrong_type"),
    (holding("\\tHIGH ", "level"), text("a", "enum_case", level="high")),
    (beside_text('"level": 2'), text("a", "number_to_string", level="2")),
    *((holding(word, "level"), "schema not_allowed") for word in ["hi", "higher", "hi gh", "low/high", "high."]),
    (holding("7", "id"), text("a", id="7")),
    (holding(r"{\"text\": \"b\\nc\"}", "owner"), text("a", "string_to_json", owner={"text": "b\nc"})),
    (holding("['p']", "tags"), text("a", "string_to_json", "single_quotes", tags=["p"])),
    (holding(r"{\"text\": \"\\theta\"}", "owner"), "syntax backslash"),
    (holding(r"[\"p\"", "tags"), "schema wrong_type"),
    (holding(r"[\"p\"] or so", "tags"), "schema wrong_type"),
    (holding(r"\"[]\"", "tags"), "schema wrong_type"),
    (r'"{\"text\": \"a\"}"', text("a", "string_to_json")),
    (f"[{A},]", text("a", "unwrapped_list", "trailing_comma")),
    (f"[[{A}]]", "schema wrong_type"),
    (f'{{"MEMO": {A}}}', text("a", "unwrapped_name")),
    (f'{{"memo": {A}, "n": 1}}', "schema unknown_key"),
    (beside_text('"n": None, "extra": ""'), text("a", "python_literal", "null_to_absent", "empty_to_absent")),
    (holding(" ", "extra"), "schema blank"),
]

NO_COERCIONS = [
    ("{'text': 'a',}", text("a", "single_quotes", "trailing_comma")),
    *(
        (reply, "schema")
        for reply in [
            '{"text": 1}',
            holding("1", "n"),
            holding("Low", "level"),
            beside_text('"n": null'),
            f"[{A}]",
            f'{{"exact": {A}}}',
            r'"{\"text\": \"a\"}"',
        ]
    ),
]

COUNTS = [
    ("Totals: {pears: 2, 'figs': 3}", ok({"pears": 2, "figs": 3}, "missing_quotes", "single_quotes")),
    ('{"a": 1, "a": 1}', ok({"a": 1}, "repeated_key")),
    ('{"a": 1, "\\u0061": 2}', "syntax duplicate_key"),
    (r'{"\alpha": 1}', ok({r"\alpha": 1}, "stray_backslash")),
    (r'{"\alpha \times 2": 1}', ok({r"\alpha \times 2": 1}, "stray_backslash")),
    (r'{"\theta": 1}', "syntax backslash"),
    (r'{"D:\temp": 1}', "syntax backslash"),
    ('{"a": 1}\n{"a": 1, "b": 2}', "ambiguous"),
    ('{"a": 1}, b: 2}', "syntax fragment"),
]

ANYTHING = [
    (
        "{a: [True, 'b\"',],}",
        ok({"a": [True, 'b"']}, "missing_quotes", "python_literal", "single_quotes", "trailing_comma"),
    ),
    (r'["\(x\)"]', ok([r"\(x\)"], "stray_backslash")),
    (r'{"a": "\theta"}', "syntax backslash"),
    ('{"a": "say "hi" now"}', "syntax"),
    ("See [1].", "no_json"),
]

CALL = [
    ('{"arguments": {"text": "say "hi" now"}, "name": "show"}', "syntax"),
    (
        '{"name": "show", "arguments": {"text": "say "hi" now"}}',
        ok({"name": "show", "arguments": {"text": 'say "hi" now'}}, "inner_quotes"),
    ),
    (
        '[TOOL_CALLS][{"name": "Dim", "arguments": {"level": 3}}]',
        ok({"name": "dim", "arguments": {"level": 3}}, "unwrapped_list", "enum_case"),
    ),
    ('{"name": "dim", "name": "show", "arguments": {"level": 3}}', "schema"),
    ('{"name": "dim", "arguments": {"level": 3}}\n{"name": "show", "arguments": {"text": "a"}}', "ambiguous"),
]

STRICT = [
    (f" {A}\r\n", text("a")),
    (holding(r"\theta"), text("\theta")),
    *(
        (reply, "syntax")
        for reply in [
            f"```json\n{A}\n```",
            f"\ufeff{A}",
            f"<think></think>{A}",
            f"{A}{A}",
            f"{A} // done",
            f"{{{A}}}",
            '{"text": "a",}',
            "{'text': 'a'}",
            holding("a\nb"),
            holding(r"\(a\)"),
            holding('say "hi" now'),
            beside_text('"text": "a"'),
            beside_text('"ok": True'),
        ]
    ),
    *((reply, "schema") for reply in ['{"body": "a"}', f"[{A}]", holding("1", "n"), beside_text('"n": null')]),
]

TABLES = {
    "memo": PUNCTUATION + QUOTES + BACKSLASHES + COERCIONS,
    "exact": NO_COERCIONS,
    "counts": COUNTS,
    "anything": ANYTHING,
    "call": CALL,
}

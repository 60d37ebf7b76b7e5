"""Which part of a reply is the answer."""

from rows import A, B, ok, text

FENCES_AND_PROSE = [
    *(
        (reply, text("a"))
        for reply in [
            f"~~~json\n{A}\n~~~",
            f"````json\n{A}\n````",
            f"```json{A}```",
            f'```json title="out.json"\n{A}\n```',
            f"```json\n{A}",
            f"`{A}`",
            f"**{A}**",
            f"'''json\n{A}\n'''",
            f'"""\n{A}\n"""',
            f"<answer>{A}</answer><|im_end|>",
            f"const reply = {A};",
            f'Here is the JSON for "Login fails":\n{A}',
            f'Here is the JSON for "Login fails":\n```json\n{A}\n```',
            f"[2027-01-04 10:00] INFO {A}",
            f"[Answer] {A} [end]",
            f"- [x] done\n- [ ] open\n{A}",
            f"See [the docs](http://example.org) and [[Notes]].\n{A}",
            f"The set {{1, 2}} and {{'p', 'q'}} and {{k | k > 0}} give\n{A}",
            f"On (0, 1] and [2, 3) and [4, \\infty):\n{A}",
            f"Hello {{name}}, ${{HOME}} and {{{{user}}}} are filled in.\n{A}",
            f"```c\nint main() {{ return v[0]; }}\n```\n```json\n{A}\n```",
            f'The schema is {{"type": "object", "properties": {{"text": {{"type": "string"}}}}}}, so:\n{A}',
            f'{A}\nThe "text" field is short, as in {{name}}.',
            f'{A}\n\n"text" holds the answer.',
            f"{A}, as you asked :]",
            f"{A}\n{A}",
            f"{A} That is, {A}",
        ]
    ),
    ("I cannot fill in {text}.", "no_json"),
    ("text: a\nn: 1", "no_json"),
    ("```json\n```", "no_json"),
    ("\ufeff\u3000", "empty"),
    ('```json\n{"txet": "a"}\n```', "schema unknown_key"),
    ('```json\n["a"]\n```', "schema wrong_type"),
    ("null", "schema wrong_type"),
]

REASONING = [
    (f"<thinking>{B}</thinking>{A}", text("a")),
    (f"\ufeff\n<THOUGHT>{B}</THOUGHT>\n```json\n{A}\n```", text("a")),
    (f"<think>{B}</think><reasoning>{B}</reasoning>{A}", text("a")),
    (f'<think>an open {{"text": "</think>{A}', text("a")),
    (f"<think>{A}</think>", "no_json"),
    (f"<reasoning>{A}", "truncated open_reasoning"),
    (f"<thinking>{B}</think>{A}", "truncated open_reasoning"),
    (f"{B}</think>{A}", "ambiguous"),
    (f"Well. <think>{B}</think>{A}", "ambiguous"),
]

SEVERAL_ANSWERS = [
    (f"{A}\nOr rather:\n{{", "ambiguous"),
    (f'{A}\nOr rather:\n{{"text": "b', "ambiguous"),
    (f"{A}\nOr rather: {{text: b}}", "ambiguous"),
    (f"{A}\nOr rather: [{B}]", "ambiguous"),
    (f'{A}\nOr rather: {{"memo": {B}}}', "ambiguous"),
    (f'{A}\nOr rather: {{"body": "b"}}', "ambiguous"),
    (f'{A}\n{{"text": "a", "n": 1}}', "ambiguous"),
    ('{"text": "a", "tags": ["p"]}{"text": "a", "tags": ["p", "q"]}', "ambiguous"),
    (f'{{"text": "a", "owner": null}}{A}', "ambiguous"),
    ('{"text": "a", "id": 1}{"text": "a", "id": "1"}', "ambiguous"),
    (f'Format: {{"text": <string>}}\n{A}', "ambiguous"),
    (f"{A}, {B}]", "ambiguous"),
    (f"{A}\n{{text: 'a'}}", text("a")),
]

PARTS_OF_A_VALUE = [
    *(
        (reply, "syntax fragment")
        for reply in [
            f'"text": "b", "owner": {A}}}',
            f'"text" : "b", "owner" : {A}}}',
            f'"text": "b",\n"owner":\n{A}\n}}',
            f"'text': 'b', 'owner': {A}}}",
            f'text: "b", owner: {A}}}',
            f'"owner": {A}',
            f'["n": 1}}, {A}]',
            f"[..., {A}]",
            f'{A}}}, "n": 4}}',
            f'{A}\n"n": 4}}',
            f"{A}, n: 4}}",
            f"{A}\n  n: 4\n}}",
            f'{A}, // and\n"tags": ["p"]}}',
            f'{A}; "tags": ["p"]}}',
            '{"text": "ends in "} or [so] they say"}',
        ]
    ),
    (f'{{"n": 1, "owner": {A}', "truncated"),
    (f"[{A}", "truncated"),
    (f"[{A},", "truncated"),
    (f"{{{A}", "truncated"),
    (f'{{"result": {A}}}', "schema"),
    (f'{{"n": oops, "owner": {A}}}', "syntax"),
    ('{"text": "a" // done}', "truncated"),
    ('{"text": "a", "ok": tr', "truncated"),
    ('{"text": "a", "x": 1.', "truncated"),
    ('{"text": "a\\u00', "truncated"),
    ('{"text": "a\\ud83c', "truncated"),
    ('{"text": "a\\', "truncated"),
    ('{"text": "the "x', "truncated"),
    ('{"text": "a", "te', "truncated"),
    ("{text", "no_json"),
    ('```json\n{"text": "a"\n```', "syntax"),
    (f"Answer: {A}}}", text("a", "surplus_closer")),
    (f"{A}]\n", text("a", "surplus_closer")),
]

PICK_FIRST = [
    (f"{A}\n{B}", text("a", "picked")),
    (f"{A}\n{A}", text("a")),
    (f'{A}\n{{"text": "b', text("a", "picked")),
    (f'{{"text": ""}}\n{B}', "schema blank"),
]

PICK_LAST = [
    (f"{A}\n{B}", text("b", "picked")),
    (f"{A}\n{B}\n{A}", text("a", "picked")),
    (f'{{"text": oops}}\n{B}', text("b", "picked")),
    (f'{A}\n{B}\n{{"other": 1}}', text("b", "picked")),
    (f'{A}\n{{"text": "b', "truncated"),
    (f'{A}\n{{"text": ""}}', "schema blank"),
    (f'{{"text": "a"}}, "owner": {B}}}', "syntax fragment"),
    (f"{{'text': 'it's }}', 'owner': {B}}}", "syntax"),
]

WORDS = [
    ('The words are ["a", "b"].', ok(["a", "b"])),
    ('结果是["a"]。', ok(["a"])),
    ('```json["a"]```', ok(["a"])),
    ('Not ["b"] but\n["a"]\nas in [1].', ok(["a"])),
    ("Result: []", ok([])),
    ("**Result:** `[]`", ok([])),
    ('Either ["a"] or ["b"].', "ambiguous"),
    ('I could not read row["name"].', "no_json"),
    ('Try load()["name"] or\nrows[0]["name"].', "no_json"),
    ('row["name"] gives ["a"].', "ambiguous"),
    ("Still to do: [ ] read the text", "no_json"),
    ("Source: [1](http://example.org)", "no_json"),
    ('Answer: ["a"] * 3', "no_json"),
    ('["a"] + rest', "no_json"),
    ('["a"], "b"]', "syntax fragment"),
    ('"words": ["a"]}', "syntax fragment"),
    ('{"words": ["a"]}', "schema wrong_type"),
    ('["a", "b"', "truncated"),
    ('["a", ...]', "syntax"),
    ('["a" "b"]', "syntax"),
    ('"[\\"a\\"]"', ok(["a"], "string_to_json")),
    ('```json\n"[\\"a\\"]"\n```', ok(["a"], "string_to_json")),
    ('"a"', "schema wrong_type"),
]

GRID = [
    ("[[1, 2], [3]]", ok([[1, 2], [3]])),
    ("[[1, 2], [3]", "truncated"),
    ("[\n[1, 2]], [3, 4]]", "syntax fragment"),
    ("[\n[1, 2]]\n3, 4]", "syntax fragment"),
    ("[[1, 2]\n[3]]", "syntax"),
    ("[[1, 2], /* ... */ [99]]", "syntax"),
    ("[\n[1, 2],\n// ... and so on\n]", "syntax"),
    ("[\n[1, 2],\n# the other rows…\n]", "syntax"),
]

COUNT = [
    (" 42\n", ok(42)),
    ("```json\n42\n```", ok(42)),
    ("```42```", ok(42)),
    ("```\n42\n```", ok(42)),
    ("```1\n42\n```", "no_json"),
    ("It is:\n````\n42\n````\nSee [1].", ok(42)),
    ("<think>41</think>42", ok(42)),
    ('"42"', ok(42, "string_to_number")),
    ("It is 42.", "no_json"),
    ("42 or 43", "no_json"),
    ("1,000", "no_json"),
    ("10 // 2", "no_json"),
    ("```\n42\n```\n```\n43\n```", "no_json"),
    ("```json\n42", "no_json"),
    ("[42]", "schema wrong_type"),
]

LINE = [
    ('"a"', ok("a")),
    ("'a'", ok("a", "single_quotes")),
    ('```json\n"an open ["\n```', ok("an open [")),
    ('```json\n"run ```[1]``` now"\n```', ok("run ```[1]``` now")),
    ("plain words", "no_json"),
    ('"a" or "b"', "no_json"),
    ('"cut sho', "truncated"),
    ('"\\theta"', "syntax backslash"),
]

VERDICT = [
    ("valid", ok("valid", "missing_quotes")),
    ("```text\nValid\n```", ok("valid", "missing_quotes", "enum_case")),
    ("not valid", "no_json"),
    ("val", "schema not_allowed"),
    ("valid\ninvalid", "schema not_allowed"),
]

TABLES = {
    "memo": FENCES_AND_PROSE + REASONING + SEVERAL_ANSWERS + PARTS_OF_A_VALUE,
    "first": PICK_FIRST,
    "last": PICK_LAST,
    "words": WORDS,
    "grid": GRID,
    "count": COUNT,
    "line": LINE,
    "verdict": VERDICT,
}

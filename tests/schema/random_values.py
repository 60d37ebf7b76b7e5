"""Random JSON values that come near to fitting a schema, so that both verdicts are common."""

import copy

TEXTS = ["", " ", "a", "b", "ab", "abc", "x-a", "A1", "12", "-1.50", "é😀", "a b c d e f", "2024-02-29", "10.0.0.1"]
NUMBERS = [0, 1, 2, 3, -1, 4, 6, 10, 100, 0.5, 2.5, -0.25, 2.0]
SCALARS = [None, True, False, *TEXTS, *NUMBERS]


def any_value(rng, depth=2):
    kind = rng.random()
    if depth and kind < 0.15:
        return [any_value(rng, depth - 1) for _ in range(rng.randint(0, 3))]
    if depth and kind < 0.3:
        return {rng.choice(TEXTS): any_value(rng, depth - 1) for _ in range(rng.randint(0, 3))}
    return rng.choice(SCALARS)


def flatten(rng, root, schema, depth=0):
    """Follow references and take one branch of each choice. The result is only a guide."""
    if not isinstance(schema, dict) or depth > 8:
        return {}
    parts = [*schema.get("allOf", []), *(rng.choice(schema[key]) for key in ["anyOf", "oneOf"] if schema.get(key))]
    if "if" in schema:
        parts += [schema["if"], schema.get("then")] if rng.random() < 0.3 else [schema.get("else")]
    if str(schema.get("$ref")).startswith("#"):
        target = root
        for token in schema["$ref"].split("/")[1:]:
            target = target.get(token.replace("~1", "/")) if isinstance(target, dict) else None
        parts.append(target)
    flat = dict(schema)
    for part in parts:
        part = flatten(rng, root, part, depth + 1)
        both = {
            "properties": {**flat.get("properties", {}), **part.get("properties", {})},
            "required": [*flat.get("required", []), *part.get("required", [])],
        }
        flat |= part | {key: value for key, value in both.items() if value}
    return flat


def near_object(rng, root, schema, depth):
    properties = schema.get("properties", {})
    keys = [*schema.get("required", []), *rng.sample(list(properties), min(len(properties), rng.randint(0, depth)))]
    value = {key: near_value(rng, root, properties.get(key), depth - 1) for key in keys}
    others = [*schema.get("patternProperties", {}).values(), schema.get("additionalProperties")]
    while rng.random() < (0.1 if properties else 0.6):
        value[rng.choice(TEXTS)] = near_value(rng, root, rng.choice(others), depth - 1)
    return value


def near_list(rng, root, schema, depth):
    rest, prefix = schema.get("items"), schema.get("prefixItems", [])
    if isinstance(rest, list):
        rest, prefix = schema.get("additionalItems"), rest
    count = rng.choice([len(prefix), min(int(schema.get("minItems", 1)), 9), rng.randint(0, 3)])
    return [near_value(rng, root, prefix[i] if i < len(prefix) else rest, depth - 1) for i in range(count)]


def near_value(rng, root, schema, depth=5):
    schema = flatten(rng, root, schema)
    examples = schema.get("examples")
    given = [*(examples if isinstance(examples, list) else []), *([schema["default"]] if "default" in schema else [])]
    if depth <= 0 or rng.random() < 0.02:
        return any_value(rng, 1)
    if "const" in schema or schema.get("enum"):
        return rng.choice(schema.get("enum") or [schema["const"]])
    if given and rng.random() < 0.5:
        return rng.choice(given)
    kinds = schema.get("type") or ("object" if "properties" in schema or "required" in schema else [])
    kind = kinds if isinstance(kinds, str) else rng.choice(kinds or ["any", "any", "object", "array"])
    if kind in ("object", "array"):
        return (near_object if kind == "object" else near_list)(rng, root, schema, depth)
    if kind in ("integer", "number"):
        bounds = [schema[key] for key in schema if key.endswith("imum") and type(schema[key]) in (int, float)]
        return rng.choice(NUMBERS + [bound + step for bound in bounds if abs(bound) < 1e15 for step in (-1, 0, 1)] * 3)
    if kind == "string":
        lengths = [int(schema[key]) for key in ["minLength", "maxLength"] if schema.get(key, 9999) < 9999]
        return rng.choice(TEXTS + ["é" * (length + step) for length in lengths for step in (-1, 0, 1)] * 2)
    return rng.random() < 0.5 if kind == "boolean" else None if kind == "null" else any_value(rng)


def places_in(holder):
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], dict | list):
            yield from places_in(holder[key])


def mutated(rng, value):
    """Return the value with one small change."""
    top = [copy.deepcopy(value)]
    holder, key = rng.choice(list(places_in(top)))
    old, kind = holder[key], rng.random()
    if kind < 0.2 and holder is not top:
        del holder[key]
    elif kind < 0.7 and isinstance(old, dict):
        old[rng.choice(TEXTS)] = any_value(rng)
    elif kind < 0.7 and isinstance(old, list):
        old.append(rng.choice([*old, any_value(rng)]))
    elif kind < 0.7 and isinstance(old, str):
        holder[key] = rng.choice([old[1:], old + "x", old.upper()])
    elif kind < 0.7 and type(old) in (int, float):
        holder[key] = old + rng.choice([-1, 1, 0.5])
    else:
        holder[key] = any_value(rng)
    return top[0]

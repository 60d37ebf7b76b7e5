"""Random schemas, which put keywords together in ways that nobody would."""

from random_values import NUMBERS, any_value

KEYS = ["a", "b", "ab", "x-a"]
PATTERNS = ["^a", "b$", "^x-", "^.$", r"^\d+$"]
TYPES = ["null", "boolean", "integer", "number", "string", "array", "object", "object"]


def random_schema(rng):
    def some(make, most=3):
        return [make() for _ in range(rng.randint(1, most))]

    def named(names, make):
        return {name: make() for name in rng.sample(names, rng.randint(1, 2))}

    def schema(depth, may_recur):
        def inner():
            return schema(depth - 1, True)

        def same():
            return schema(depth - 1, may_recur)

        def tagged():
            tag = rng.choice([{"const": rng.choice(KEYS)}, {"enum": rng.sample(KEYS, 2)}])
            return {
                "type": "object",
                "properties": {"b": inner(), "a": tag},
                "required": rng.choice([["a"], ["a"], []]),
            }

        if rng.random() < 0.06:
            return rng.random() < 0.6
        leaves = [
            lambda: {"type": rng.choice(TYPES)},
            lambda: {"type": list(dict.fromkeys(some(lambda: rng.choice(TYPES), 6)))},
            lambda: {"const": any_value(rng)},
            lambda: {"enum": some(lambda: any_value(rng), 5)},
            lambda: {"default": any_value(rng)},
            lambda: {rng.choice(["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"]): rng.choice(NUMBERS)},
            lambda: {"multipleOf": rng.choice([0.5, 2, 3])},
            lambda: {rng.choice(["min", "max"]) + rng.choice(["Length", "Items", "Properties"]): rng.randint(0, 3)},
            lambda: {"pattern": rng.choice(PATTERNS)},
            lambda: {"format": rng.choice(["date", "ipv4"])},
            lambda: {"uniqueItems": True},
            lambda: {"required": rng.sample(KEYS, rng.randint(1, 2))},
            lambda: {"dependentRequired": named(KEYS, lambda: rng.sample(KEYS, 1))},
            lambda: {"$ref": rng.choice(["#", "#/$defs/shared"])} if may_recur else {},
        ]
        branches = [
            lambda: {"properties": named(KEYS, inner)},
            lambda: {"type": "object", "properties": named(KEYS, inner)},
            lambda: {"patternProperties": named(PATTERNS, inner)},
            lambda: {rng.choice(["additionalProperties", "unevaluatedProperties"]): rng.choice([False, inner()])},
            lambda: {rng.choice(["items", "unevaluatedItems"]): rng.choice([False, inner(), inner()])},
            lambda: {"propertyNames": inner()},
            lambda: {"prefixItems": some(inner)},
            lambda: {"contains": inner(), rng.choice(["minContains", "maxContains"]): rng.randint(0, 2)},
            lambda: {"allOf": some(same)},
            lambda: {"anyOf": some(same)},
            lambda: {"oneOf": some(same)},
            lambda: {rng.choice(["anyOf", "oneOf"]): some(tagged)},
            lambda: {"not": same()},
            lambda: {"if": same(), **named(["then", "else"], same)},
            lambda: {"dependentSchemas": named(KEYS, same)},
        ]
        parts = some(
            lambda: rng.choice(branches if depth > 0 and rng.random() < 0.6 else leaves)(), 4 if depth > 0 else 2
        )
        return {key: value for part in parts for key, value in part.items()}

    root = schema(rng.randint(1, 3), False)
    return root | {"$defs": {"shared": schema(1, False)}} if isinstance(root, dict) else root

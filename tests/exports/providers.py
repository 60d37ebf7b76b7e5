"""The providers' subsets of JSON Schema as their guides state them, and what a provider may return under a schema."""

import math

COMMON = {"type", "description", "properties", "required", "additionalProperties", "items", "anyOf", "enum", "$ref"}
KEYWORDS = {
    "openai": COMMON
    | {"const", "pattern", "format", "minItems", "maxItems", "multipleOf"}
    | {"minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"},
    "anthropic": COMMON | {"const", "pattern", "format", "minItems"},
    "gemini": COMMON | {"format", "minimum", "maximum", "minItems", "maxItems", "prefixItems", "propertyOrdering"},
}
NINE = {"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}
FORMATS = {"openai": NINE, "anthropic": NINE | {"uri"}, "gemini": {"date-time", "date", "time"}}


def subschemas(schema):
    yield schema
    parts = [*schema.get("properties", {}).values(), *schema.get("$defs", {}).values()]
    parts += [*schema.get("anyOf", []), *schema.get("prefixItems", [])]
    for part in [*parts, schema.get("items"), schema.get("additionalProperties")]:
        if isinstance(part, dict):
            yield from subschemas(part)


def target(root, schema):
    return root["$defs"][schema["$ref"].removeprefix("#/$defs/")]


def recurs(root, schema, required_only, trail=()):
    if "$ref" in schema:
        return schema["$ref"] in trail or recurs(root, target(root, schema), required_only, (*trail, schema["$ref"]))
    fields = schema.get("properties", {})
    parts = [fields[key] for key in (schema.get("required", []) if required_only else fields)]
    parts += [*schema.get("anyOf", []), *schema.get("prefixItems", []), schema.get("items", {})]
    return any(recurs(root, part, required_only, trail) for part in parts if part)


def assert_in_subset(provider, root):
    every = list(subschemas(root))
    for schema in every:
        assert set(schema) <= KEYWORDS[provider] | ({"$defs"} if schema is root else set()), schema
        assert "$ref" not in schema or (len(schema) == 1 and target(root, schema) is not None), schema
        assert "anyOf" not in schema or not {"type", "properties"} & set(schema), schema
        assert "format" not in schema or schema["format"] in FORMATS[provider], schema
        assert "(?!" not in schema.get("pattern", "") and "(?=" not in schema.get("pattern", ""), schema
        if provider != "gemini":
            assert {"type", "anyOf", "$ref"} & set(schema), schema
            assert schema.get("type") != "object" or schema["additionalProperties"] is False, schema
            assert schema.get("type") != "array" or "items" in schema, schema
            assert not isinstance(schema.get("const"), list | dict), schema
        if provider == "openai" and "properties" in schema:
            assert schema["required"] == list(schema["properties"]), schema
        if provider == "anthropic":
            assert schema.get("minItems", 0) <= 1 and "\\b" not in schema.get("pattern", ""), schema
    if provider == "openai":
        assert root["type"] == "object"
        assert sum(len(schema.get("enum", [])) for schema in every) <= 1000
    else:
        assert not any(recurs(root, schema, provider == "gemini") for schema in every)
    if provider == "anthropic":
        assert sum(len(schema.get("properties", {})) - len(schema.get("required", [])) for schema in every) <= 24
        assert sum("anyOf" in schema or isinstance(schema.get("type"), list) for schema in every) <= 16


class TooDeep(Exception):
    pass


def draw_number(schema, kind, random):
    low = schema.get("minimum", schema.get("exclusiveMinimum", min(schema.get("maximum", 0), 0) - 50))
    high = schema.get("maximum", schema.get("exclusiveMaximum", max(low, 0) + 50))
    return random.randint(math.ceil(low), math.floor(high)) if kind == "integer" else random.uniform(low, high)


def draw(root, schema, random, depth=0):
    """A value with the schema's structure. It heeds no pattern, format or step, which are not about shape."""
    if depth > 30:
        raise TooDeep
    if "$ref" in schema or "anyOf" in schema:
        return draw(root, target(root, schema) if "$ref" in schema else random.choice(schema["anyOf"]), random, depth)
    if "const" in schema or "enum" in schema:
        return random.choice(schema.get("enum") or [schema["const"]])
    kind = schema.get("type", ["string", "integer", "null", "boolean"])
    kind = random.choice(kind) if isinstance(kind, list) else kind
    if kind == "object":
        fields = schema.get("properties", {})
        chosen = {key: fields[key] for key in fields if key in schema.get("required", []) or random.random() < 0.5}
        if schema["additionalProperties"] is not False:
            chosen["other"] = schema["additionalProperties"]
        return {key: draw(root, part, random, depth + 1) for key, part in chosen.items()}
    if kind == "array":
        count = min(schema.get("minItems", 0) + random.randint(0, 2), schema.get("maxItems", math.inf))
        parts = schema.get("prefixItems") or [schema.get("items")] * count
        return [draw(root, part, random, depth + 1) for part in parts]
    if kind in ("integer", "number"):
        return draw_number(schema, kind, random)
    return {"null": None, "boolean": random.random() < 0.5, "string": "text"}[kind]


def replies(root, random, count):
    found = []
    while len(found) < count:
        try:
            found.append(draw(root, root, random))
        except TooDeep:
            continue
    return found

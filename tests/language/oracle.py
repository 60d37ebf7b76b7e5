"""docs/language.md as a plain recursive function: whether a JSON value fits a type, in strict mode."""

import re

FORMS = {"string": str, "number": int | float, "list": list, "object": dict}


def has_form(value, form):
    return isinstance(value, FORMS[form]) and not isinstance(value, bool)


def equal(left, right):
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(equal(item, right[key]) for key, item in left.items())
    return isinstance(left, bool) == isinstance(right, bool) and left == right


def within(count, spec, name, least=0):
    return spec.get(f"min{name}", least) <= count <= spec.get(f"max{name}", count)


class Oracle:
    def __init__(self, types):
        self.types = types

    def fits(self, value, spec):
        spec = {"type": spec} if isinstance(spec, str) else spec
        if spec in ({}, {"type": "json"}) or (value is None and spec.get("nullable")):
            return True
        return (
            self.fits_kind(value, spec)
            and self.fits_whole(value, spec)
            and (not isinstance(value, dict) or self.fits_keys(value, spec))
            and (not isinstance(value, list) or self.fits_items(value, spec))
        )

    def fits_name(self, value, spec, name):
        if name == "string":
            return isinstance(value, str) and value != "" and within(len(value), spec, "_length")
        if name in ("integer", "number"):
            return has_form(value, "number") and (name == "number" or value % 1 == 0) and within(value, spec, "", value)
        if name in ("boolean", "json", "never"):
            return name == "json" or (name == "boolean" and isinstance(value, bool))
        return self.fits(value, self.types[name])

    def fits_kind(self, value, spec):
        if "enum" in spec or "const" in spec:
            return any(equal(value, choice) for choice in spec.get("enum", [spec.get("const")]))
        if "union" in spec:
            return any(self.fits(value, variant) for variant in spec["union"].values())
        if "fields" in spec:
            return isinstance(value, dict) and self.fits_fields(value, spec)
        if "map" in spec:
            parts = value.values() if isinstance(value, dict) else None
            return parts is not None and within(len(parts), spec, "_items") and self.all_fit(parts, spec["map"])
        if "tuple" in spec:
            items = spec["tuple"]
            return isinstance(value, list) and len(value) == len(items) and all(map(self.fits, value, items))
        if "list" in spec:
            return isinstance(value, list) and self.fits_list(value, spec)
        return self.fits_name(value, spec, spec.get("type", "json"))

    def all_fit(self, values, spec):
        return all(self.fits(value, spec) for value in values)

    def fits_list(self, value, spec):
        if spec.get("unique") and any(equal(item, other) for at, item in enumerate(value) for other in value[:at]):
            return False
        return within(len(value), spec, "_items") and self.all_fit(value, spec["list"])

    def fits_fields(self, value, spec):
        fields, unknown = spec["fields"], spec.get("unknown", "reject")
        known = {key for key in value if key in fields or any(re.search(p, key) for p in spec.get("patterns", ()))}
        others = [item for key, item in value.items() if key not in known]
        return self.all_fit(others, {"reject": "never", "ignore": "json"}.get(str(unknown), unknown)) and all(
            self.fits(value[key], field) if key in value else field.get("optional") for key, field in fields.items()
        )

    def fits_whole(self, value, spec):
        def fitting(key):
            return sum(self.fits(value, part) for part in spec.get(key, ["json"]))

        return (
            fitting("all_of") == len(spec.get("all_of", ["json"]))
            and fitting("any_of") >= 1
            and fitting("one_of") == 1
            and not ("not" in spec and self.fits(value, spec["not"]))
            and ("if" not in spec or self.fits(value, spec.get("then" if self.fits(value, spec["if"]) else "else", {})))
            and all(self.fits(value, part) for form, part in spec.get("when", {}).items() if has_form(value, form))
        )

    def fits_keys(self, value, spec):
        def holds(need):
            return set(need) <= value.keys() if isinstance(need, list) else self.fits(value, need)

        patterns = spec.get("patterns", {}).items()
        return (
            holds(spec.get("required", []))
            and all(holds(need) for key, need in spec.get("dependent", {}).items() if key in value)
            and all(self.fits(value[key], part) for key in value for text, part in patterns if re.search(text, key))
            and self.all_fit(value, spec.get("keys", "json"))
            and within(len(value), spec, "_keys")
        )

    def fits_items(self, value, spec):
        prefix = spec.get("prefix", [])
        contained = sum(self.fits(item, spec["contains"]) for item in value) if "contains" in spec else 1
        return (
            all(map(self.fits, value, prefix))
            and self.all_fit(value[len(prefix) :], spec.get("rest", "json"))
            and within(contained, spec, "_contains", 1)
        )

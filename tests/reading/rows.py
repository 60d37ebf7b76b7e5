"""What the tables of replies (model-labelled) are made of.

A row is a reply and its outcome: `ok(value, *repairs)`, or "status" or "status code" for a refusal.
"""

from typing import NamedTuple


class Accepted(NamedTuple):
    value: object
    repairs: frozenset


def ok(value, *repairs):
    return Accepted(value, frozenset(repairs))


def text(words, *repairs, **members):
    return ok({"text": words, **members}, *repairs)


A, B = '{"text": "a"}', '{"text": "b"}'

"""Pydantic models: a few as people write them, and random ones from the same parts."""

import datetime
import decimal
import enum
import ipaddress
import pathlib
import uuid
from typing import Annotated, Any, Literal, NamedTuple, Union

import pydantic
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

# Of a Decimal with five digits and two places, in the releases that give it a pattern.
DECIMAL = r"^(?!^[-+.]*$)[+-]?0*(?:\d{0,3}|(?=[\d.]{1,6}0*$)\d{0,3}\.\d{0,2}0*$)"


class Colour(enum.Enum):
    RED = "red"
    GREEN = "green"


class Level(enum.IntEnum):
    LOW = 1
    HIGH = 2


class Point(NamedTuple):
    x: float
    y: float = 0


class Cat(BaseModel):
    kind: Literal["cat"]
    lives: int = Field(9, ge=0, le=9)


class Dog(BaseModel):
    model_config = ConfigDict(extra="forbid")
    kind: Literal["dog", "wolf"]
    name: str = Field(min_length=1)


class Search(BaseModel):
    action: Literal["search"] = "search"
    query: str


class Answer(BaseModel):
    action: Literal["answer"] = "answer"
    text: str
    sources: list[pydantic.HttpUrl] = []


class Tree(BaseModel):
    """A node and those below it."""

    label: str
    children: list["Tree"] = []
    parent: "Tree | None" = None


class Sum(BaseModel):
    op: Literal["sum"]
    terms: list[Union["Sum", float]]


HASHABLE = [
    *[str, int, float, bool, bytes, Colour, Level, uuid.UUID, pathlib.Path, decimal.Decimal],
    *[
        datetime.date,
        datetime.time,
        datetime.datetime,
        datetime.timedelta,
        ipaddress.IPv4Address,
        ipaddress.IPv6Address,
    ],
    *[pydantic.PositiveInt, Literal["a", "b"], Literal[1, "one", None], Literal[True]],
    Annotated[decimal.Decimal, Field(max_digits=5, decimal_places=2)],
    Annotated[decimal.Decimal, Field(ge=0, decimal_places=1)],
    Annotated[str, WithJsonSchema({"type": "string", "pattern": DECIMAL})],
    Annotated[str, Field(min_length=2, max_length=5)],
    Annotated[str, Field(pattern=r"^[A-Z]\d+$")],
    Annotated[float, Field(gt=0, le=1)],
    Annotated[int, Field(multiple_of=2, lt=100)],
]
OTHERS = [
    *[Any, dict, list, Point, Cat, Tree, Sum, pydantic.AnyUrl, pydantic.JsonValue, pydantic.SecretStr, Search | Answer],
    Annotated[Cat | Dog, Field(discriminator="kind")],
    Annotated[Search | Answer, Field(discriminator="action")],
]


def random_type(rng, depth):
    def inner():
        return random_type(rng, depth - 1)

    if not depth or rng.random() < 0.4:
        return rng.choice(HASHABLE + OTHERS)
    return rng.choice(
        [
            lambda: list[inner()],
            lambda: Annotated[list[inner()], Field(min_length=1, max_length=3)],
            lambda: set[rng.choice(HASHABLE)],
            lambda: tuple[inner(), inner()],
            lambda: tuple[inner(), ...],
            lambda: dict[rng.choice([str, int, Colour, uuid.UUID, Annotated[str, Field(pattern="^a")]]), inner()],
            lambda: Union[inner(), None],  # noqa: UP007
            lambda: Union[inner(), inner()],  # noqa: UP007
            lambda: random_model(rng, depth - 1),
        ]
    )()


def random_model(rng, depth=3):
    fields = {
        f"field_{i}": (random_type(rng, depth), rng.choice([..., ..., None, Field(default_factory=list), 1, "a"]))
        for i in range(rng.randint(1, 4))
    }
    config = ConfigDict(extra=rng.choice(["ignore", "forbid", "allow"]))
    return pydantic.create_model(f"Model{rng.randrange(10**6)}", __config__=config, **fields)

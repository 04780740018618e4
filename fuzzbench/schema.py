"""Checking settings that users write, with one message that names the fault and its place."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from fuzzbench.errors import InputError, unknown

Place = tuple[str | int, ...]  # The keys and list positions that lead to a setting.
type Locate = Callable[[Place], str]  # Words a place, as the start of an error message.


class PlacedError(InputError):
    """A fault in the setting at `place`, counted from the model that raises it."""

    def __init__(self, message: str, *place: str | int) -> None:
        super().__init__(message)
        self.place = place


@contextmanager
def placed(*place: str | int, about: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise PlacedError(about + str(error), *place) from None


class Strict(BaseModel):
    """The base of everything that is read from a config: an unknown key is an error."""

    model_config = ConfigDict(
        frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _has_known_keys(cls, given: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in known:
                raise PlacedError(unknown("key", str(key), known), key)
        return given


def checked[Model: BaseModel](
    model: type[Model], given: Any, locate: Locate = lambda _: ""
) -> Model:
    """Validate `given`, or raise one InputError. It is about the first fault."""
    try:
        return model.model_validate(given)
    except ValidationError as invalid:
        fault = invalid.errors()[0]
    place, context = fault["loc"], fault.get("ctx", {})
    # The name of a union's member, which pydantic adds to the place, is of no use to the user.
    key = next((s for s in reversed(place) if isinstance(s, str) and s.isidentifier()), "the file")
    if "error" in context:
        place, message = place + getattr(context["error"], "place", ()), str(context["error"])
    elif fault["type"] == "missing":
        message = f"{key} is missing"
    elif fault["type"] == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        message = unknown(key, str(fault["input"]), choices)
    elif fault["type"] in ("model_type", "dict_type"):
        message = f"{key} should hold keys and values, not {fault['input']!r:.60}"
    else:
        wanted = fault["msg"].replace("Input should", "should").replace("tuple", "list")
        message = f"{key}: {wanted.replace('Tuple', 'the list')} (got {fault['input']!r:.60})"
    raise InputError(locate(place) + message)


def listed(value: Any) -> Any:
    """Let one item stand for a list of one."""
    return value if isinstance(value, list | tuple) else [value]


Names = Annotated[tuple[str, ...], BeforeValidator(listed)]

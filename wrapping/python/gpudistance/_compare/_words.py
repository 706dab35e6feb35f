"""Turns the arguments of `compare` into those of the command, which checks their values."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .. import _arguments
from .._arguments import Number
from .._label_images import whole_label

Label = Number | str
# Takes a value and its parameter's name, and yields one text for each time that the option is to be given.
_Texts = Callable[[Any, str], Iterator[str]]


def path_word(path: Any, name: str) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise TypeError(
            f"{name} is of type {type(path).__name__}; give a path, or call surface_distances for images in memory"
        )
    return os.fsdecode(path)


def _several(value: Any, name: str) -> list[Any]:
    items = _arguments.one_or_more(value)
    if not items:
        raise ValueError(f"{name} is empty; give at least one")
    return items


def _items(value: Any, name: str) -> list[tuple[Any, Any]]:
    if not isinstance(value, Mapping) or not value:
        raise TypeError(f"{name} is {value!r}; give a dict with at least one item")
    return list(value.items())


def _number(value: Any, name: str) -> str:
    return repr(_arguments.real(value, name))


def _is_unclear(text: str) -> bool:
    """Whether the command would split this name, or take it for a number."""
    return bool(re.search("[,=]", text) or re.fullmatch(r"\s*[-+]?[\d.]+(e[-+]?\d+)?\s*", text, re.IGNORECASE))


def _label(value: Any, name: str) -> str:
    if not isinstance(value, str):
        return str(whole_label(value, name))
    if _is_unclear(value):
        raise ValueError(
            f"{name} has the text {value!r}; a name with a comma or an =, or one that is a number, cannot stand there, "
            "so give the label as an int"
        )
    return value


def _length(value: Any, name: str) -> str:
    return value if isinstance(value, str) else _number(value, name)


def _sampling(value: Any, name: str) -> Iterator[str]:
    if isinstance(value, Mapping):
        if set(value) not in ({"x", "y"}, {"x", "y", "z"}):
            raise ValueError(f"{name} has the keys {list(value)}; give 'x' and 'y', and 'z' for a volume")
        yield ",".join(_number(value[axis], name) for axis in sorted(value))
        return
    numbers = [_number(number, name) for number in _several(value, name)]
    if len(set(numbers)) > 1:
        raise ValueError(
            f"{name} has unequal numbers, and libraries order a file's axes differently; "
            'name the axes, as in {"x": ..., "y": ..., "z": ...}'
        )
    yield ",".join(numbers)


def _pairs(value: Any, name: str) -> Iterator[str]:
    for ours, theirs in _items(value, name):
        yield f"{_label(ours, name)}={_label(theirs, name)}"


def _regions(value: Any, name: str) -> Iterator[str]:
    for region, labels in _items(value, name):
        if _is_unclear(str(region).replace(",", " ")):
            raise ValueError(f"{name} has the name {region!r}; give one that is not a number, without an =")
        yield f"{region}={','.join(_label(label, name) for label in _several(labels, f'{name}[{region!r}]'))}"


def _tolerance(value: Any, name: str) -> Iterator[str]:
    for label, given in _items(value, name) if isinstance(value, Mapping) else [(None, value)]:
        if label is None:
            yield ",".join(_length(length, name) for length in _several(given, name))
        else:
            yield f"{_label(label, name)}={_length(given, name)}"


def _once(text: Callable[[Any, str], object]) -> _Texts:
    return lambda value, name: iter([str(text(value, name))])


def _or_none(text: Callable[[Any, str], str]) -> _Texts:
    return _once(lambda value, name: "none" if value is False else text(value, name))


_AS_IT_IS = _once(lambda value, _: value)

#: Each parameter's option, and its texts. A flag has none.
OPTIONS: dict[str, tuple[str, _Texts | None]] = {
    "sampling": ("--sampling", _sampling),
    "pairs": ("--pair", _pairs),
    "regions": ("--region", _regions),
    "ignore": ("--ignore", _or_none(_label)),
    "dataset": ("--dataset", _or_none(lambda value, name: os.path.abspath(path_word(value, name)))),
    "weighting": ("--weighting", _AS_IT_IS),
    "tolerance": ("--tolerance", _tolerance),
    "percentile": ("--percentile", _once(_number)),
    "combine": ("--combine", _AS_IT_IS),
    "background": ("--background", _once(_arguments.pixel_value)),
    "level": ("--level", _once(_number)),
    "channels": ("--channels", None),
    "ignore_geometry": ("--ignore-geometry", None),
    "backend": ("--backend", _AS_IT_IS),
    "device": ("--device", _AS_IT_IS),
    "threads": ("--threads", _AS_IT_IS),
    "gpu_memory": ("--gpu-memory", _once(_arguments.byte_count)),
}
_PARAMETERS = {option: name for name, (option, _) in OPTIONS.items()} | {"--label": "labels", "--segment": "labels"}


def _label_words(labels: Any) -> Iterator[str]:
    """Only ``--segment`` takes every name."""
    plain = []
    for label in _several(labels, "labels"):
        if isinstance(label, str) and _is_unclear(label):
            yield f"--segment={label}"
        else:
            plain.append(_label(label, "labels"))
    if plain:
        yield f"--label={','.join(plain)}"


def option_words(options: Mapping[str, Any]) -> Iterator[str]:
    if options["labels"] is not None:
        yield from _label_words(options["labels"])
    for name, (option, texts) in OPTIONS.items():
        if texts is None:
            yield from [option] if _arguments.flag(options[name], name) else []
        elif options[name] is not None:
            for text in texts(options[name], name):
                yield from [f"{option}={text}"] if text else [option, ""]


def with_parameters(message: str) -> str:
    """Names the function's parameters where a message names the command's options."""
    message = re.sub(r"--(dataset|ignore) none\b", r"\1=False", message).replace("--backend cpu", 'backend="cpu"')
    return re.sub(r"(?<!\S)--[a-z-]+(?![\w/\\]|\.\w)", lambda found: _PARAMETERS.get(found[0], found[0]), message)

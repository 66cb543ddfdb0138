"""The one file that holds every network: a NumPy archive with a table of contents in JSON."""

import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from games.inference.learning.network import Array, Blueprint, Network, Weights

WEIGHTS = Path(__file__).parents[1] / "suspicion" / "weights.npz"
VERSION = 1
_NAMES_SHOWN = 5
# What reading a damaged file can raise. RuntimeError is zipfile's, for a flag that it cannot obey.
_DAMAGE = BadZipFile, EOFError, KeyError, RuntimeError, ValueError, msgspec.DecodeError, zlib.error


class WeightsRefused(Exception):
    FIX = "Install this release again for its own weights, or run `avalon fit_model FILE`."

    def __init__(self, path: Path, cause: str) -> None:
        self.problem = f"Cannot use the weights in {path}: {cause}."
        super().__init__(f"{self.problem} {self.FIX}")


class _Versioned(msgspec.Struct):
    version: int


class _Listing(msgspec.Struct):
    blueprint: Blueprint
    arrays: list[str]


class _Contents(_Versioned):
    networks: list[_Listing]


def save(networks: Iterable[Network], path: Path) -> None:
    contents = _Contents(VERSION, [])
    arrays: dict[str, Array] = {}
    for network in networks:
        named = {
            f"{network.blueprint.name}.{index}": array.astype(np.float16)
            for index, array in enumerate(network.weights)
        }
        contents.networks.append(_Listing(network.blueprint, list(named)))
        arrays |= named
    arrays["contents"] = np.frombuffer(msgspec.json.encode(contents), np.uint8)
    with path.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)


@cache
def shipped(blueprint: Blueprint) -> Network:
    return load(blueprint, WEIGHTS)


def load(blueprint: Blueprint, path: Path) -> Network:
    """The network of that name, if it was fitted to the very features and outputs of the code."""
    name = blueprint.name
    network = networks_in(path).get(name)
    if network is None:
        raise WeightsRefused(path, f'it has no network called "{name}"')
    for kind, stored, wanted in (
        ("features", network.blueprint.features, blueprint.features),
        ("outputs", network.blueprint.outputs, blueprint.outputs),
    ):
        if stored != wanted:
            raise WeightsRefused(path, f'its "{name}" network {_difference(kind, stored, wanted)}')
    if not _is_sound(network.weights, blueprint):
        raise WeightsRefused(path, f'the numbers of its "{name}" network are damaged')
    return network


def networks_in(path: Path) -> dict[str, Network]:
    """By name, whether or not they match the code."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file) as arrays:
            if "arr_0" in arrays:
                raise WeightsRefused(path, "it is from an earlier release, and names no features")
            contents = arrays["contents"].tobytes()
            version = msgspec.json.decode(contents, type=_Versioned).version
            if version != VERSION:
                raise WeightsRefused(path, f"its format is version {version}, not {VERSION}")
            return {
                each.blueprint.name: Network(
                    each.blueprint, [arrays[key].astype(np.float32) for key in each.arrays]
                )
                for each in msgspec.json.decode(contents, type=_Contents).networks
            }
    except OSError as error:
        raise WeightsRefused(path, f"it cannot be read ({error.strerror or error})") from None
    except _DAMAGE:
        raise WeightsRefused(path, "it is not a weights file, or it is damaged") from None


def _difference(kind: str, stored: tuple[str, ...], wanted: tuple[str, ...]) -> str:
    missing = _some([name for name in wanted if name not in stored])
    extra = _some([name for name in stored if name not in wanted])
    if missing and extra:
        return f"has the {kind} {extra} where this release has {missing}"
    if missing:
        return f"lacks the {kind} {missing}"
    if extra:
        return f"has {kind} that this release lacks: {extra}"
    moved = _some([name for name, other in zip(stored, wanted, strict=False) if name != other])
    return f"has its {kind} in another order: {moved}"


def _some(names: list[str]) -> str:
    shown = ", ".join(f'"{name}"' for name in names[:_NAMES_SHOWN])
    return f"{shown} and {len(names) - _NAMES_SHOWN} more" if names[_NAMES_SHOWN:] else shown


def _is_sound(weights: Weights, blueprint: Blueprint) -> bool:
    """Whether the layers lead from the features to the outputs, in finite numbers."""
    width, shapes = len(blueprint.features), list[tuple[int, ...]]()
    for bias in weights[1::2]:
        shapes += [(width, bias.size), (bias.size,)]
        width = bias.size
    fits = width == len(blueprint.outputs) and shapes == [array.shape for array in weights]
    return fits and all(np.isfinite(array).all() for array in weights)

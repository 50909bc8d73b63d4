"""A Tiled map's layers, as arrays of tiles' numbers."""

import base64
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from workbench.battlefield.grids import HexGrid, check_size
from workbench.battlefield.tiled.documents import Chunk, Layer, Map, as_text, parse
from workbench.battlefield.tiled.tile_names import tile_names
from workbench.battlefield.types import MOST_CELLS, Indices
from workbench.engine.errors import FileError, InputError

MOST_TILES = 16 * MOST_CELLS
MOST_LAYERS = 64
# The top four bits flip or turn a tile, which leaves its terrain as it is.
_NUMBER = 0x0FFFFFFF
_XML = re.compile(r"(<[?!][^>]*+>\s*+)*+<map\b|<\?xml[^>]*+>\s*+<!DOCTYPE map\b")


class TiledMap(NamedTuple):
    """`layers` go bottom to top, each by column and row, with 0 for no tile. Squares have no `hexes`."""

    hexes: HexGrid | None
    layers: list[Indices]
    names: dict[int, list[str]]
    unread_tilesets: list[str]
    notes: list[str]


def is_tiled(content: bytes, name: str) -> bool:
    text = as_text(content)
    is_json = text.startswith("{") and '"orientation"' in text and '"layers"' in text
    return is_json or bool(_XML.match(text)) or name.casefold().endswith((".tmx", ".tmj"))


def read_tiled(content: bytes, name: str, folder: Path | None = None) -> TiledMap:
    """`folder` is the map's own, from which its tilesets are found."""
    try:
        return _read(parse(content, Map), folder)
    except InputError as error:
        raise FileError(f"{name}, a Tiled map: {error}") from None


def _read(document: Map, folder: Path | None) -> TiledMap:
    if document.orientation not in ("hexagonal", "orthogonal", "isometric"):
        raise InputError(
            f"Its orientation is {document.orientation[:20]!r}. "
            "Only hexagonal, orthogonal and isometric maps can be read."
        )
    if not document.infinite:
        check_size(document.width, document.height)
    notes: list[str] = []
    layers = list(_shown(document, document.layers, notes))
    whole = {"width": document.width, "height": document.height}
    chunks = [
        layer.chunks if document.infinite else [Chunk.model_construct(None, data=layer.data, **whole)]
        for layer in layers
    ]
    if len(layers) > MOST_LAYERS or sum(c.width * c.height for each in chunks for c in each) > MOST_TILES:
        raise InputError(
            f"It is too large: the limits are {MOST_LAYERS} layers and {MOST_TILES:,} tiles in all."
        )
    placed = [_placed(layer, its_chunks) for layer, its_chunks in zip(layers, chunks, strict=True)]
    if not any(tiles.size for tiles in placed):
        raise InputError(
            "It has no tiles on any layer that is shown. Terrain is read from tile layers alone."
        )
    first, shape = np.zeros(2, dtype=np.intp), [document.width, document.height]
    if document.infinite:
        spots = np.hstack(placed)[:2]
        first, shape = spots.min(axis=1), (np.ptp(spots, axis=1) + 1).tolist()
        check_size(*shape)
        notes.append("It is an infinite map, so it was cut to its tiles.")
    arrays = [np.zeros(shape, dtype=np.intp) for _ in placed]
    for array, (x, y, numbers) in zip(arrays, placed, strict=True):
        array[x - first[0], y - first[1]] = numbers
    hexes = None
    if document.orientation == "hexagonal":
        pointy = document.staggeraxis == "y"
        # Tiled counts from 0, so its odd rows are our even ones; unless an odd number were cut off.
        is_even = (document.staggerindex == "odd") == (first[int(pointy)] % 2 == 0)
        shifted: Literal["even", "odd"] = "even" if is_even else "odd"
        hexes = HexGrid.laid_out(shape[0], shape[1], pointy, shifted)
    return TiledMap(hexes, arrays, *tile_names(document.tilesets, folder), notes[:10])


def _shown(document: Map, layers: list[Layer], notes: list[str], moved: complex = 0) -> Iterator[Layer]:
    for layer in layers:
        name, offset = repr(layer.name[:40]), moved + complex(layer.offsetx, layer.offsety)
        if not layer.visible:
            notes.append(f"The hidden layer {name} was left out.")
        elif layer.type == "group":
            yield from _shown(document, layer.layers, notes, offset)
        elif layer.type != "tilelayer":
            notes.append(f"The layer {name} holds objects or an image, and was left out.")
        elif 2 * abs(offset.real) >= document.tilewidth or 2 * abs(offset.imag) >= document.tileheight:
            raise InputError(
                f"The layer {name} is offset by half a tile or more. Zero its offset, or hide it."
            )
        else:
            yield layer


def _placed(layer: Layer, chunks: list[Chunk]) -> Indices:
    """A row each for the columns, the rows and the numbers of a layer's tiles."""
    parts = [np.zeros((3, 0), dtype=np.intp)]
    for chunk in chunks:
        try:
            numbers = _numbers(layer, chunk.data, chunk.width * chunk.height)
        except InputError as error:
            raise InputError(f"The layer {layer.name[:40]!r} {error}") from None
        filled = np.flatnonzero(numbers)
        y, x = np.divmod(filled, max(chunk.width, 1))
        parts.append(np.stack([x + chunk.x, y + chunk.y, numbers[filled]]))
    return np.hstack(parts)


def _numbers(layer: Layer, data: str | list[int], count: int) -> Indices:
    if layer.encoding not in ("csv", "base64") or layer.compression not in ("", "zlib", "gzip", "zstd"):
        called = f"{layer.encoding[:20]} {layer.compression[:20]}".strip()
        raise InputError(f"is stored as {called!r}, which cannot be read. Set Tile Layer Format to CSV.")
    try:
        if isinstance(data, str) and layer.encoding == "base64":
            packed = base64.b64decode("".join(data.split()), validate=True)
            numbers = np.frombuffer(_unpacked(packed, layer.compression, 4 * (count + 1)), dtype="<u4")
        else:
            listed = data.strip(" \t\r\n,").split(",", count + 1) if isinstance(data, str) else data
            numbers = np.array([int(number) for number in listed[: count + 1]], dtype=np.int64)
    except (ValueError, OverflowError, zlib.error):
        raise InputError("is damaged: its tiles cannot be decoded.") from None
    if len(numbers) != count:
        held = "more" if len(numbers) > count else f"{len(numbers):,}"
        raise InputError(f"should hold {count:,} tiles, and holds {held}.")
    unflipped: Indices = (numbers & _NUMBER).astype(np.intp)
    return unflipped


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    """It stops at `most` bytes, however many the data would swell to."""
    if compression != "zstd":
        # This size of window has zlib tell its own header from gzip's.
        return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most) if compression else packed
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(packed).read(most)
    except zstandard.ZstdError as error:
        raise ValueError(error) from None

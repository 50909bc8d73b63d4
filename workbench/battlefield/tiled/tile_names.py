"""What a Tiled map's tiles are called, in its own tilesets and in those that it names."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from workbench.battlefield.tiled.documents import Named, Tileset, parse
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.paths import read_bytes

MOST_TILESETS = 200
_MOST_BYTES = 500_000
_PROPERTIES = ("terrain", "type", "name", "kind")


def tile_names(tilesets: list[Tileset], folder: Path | None) -> tuple[dict[int, list[str]], list[str]]:
    """Each tile's names, surest first, by its number on the map; and the tilesets that could not be read."""
    if len(tilesets) > MOST_TILESETS:
        raise InputError(f"It has {len(tilesets):,} tilesets: the limit is {MOST_TILESETS}.")
    names: dict[int, list[str]] = {}
    missing, starts = [], {tileset.firstgid for tileset in tilesets}
    files = {source: _opened(source, folder) for source in {each.source for each in tilesets} if source}
    for entry in tilesets:
        if (tileset := files.get(entry.source, entry)) is None:
            missing.append(entry.source)
        found = list(_names(tileset)) if tileset else []
        if entry.firstgid + 1 in starts or (tileset and tileset.tilecount == 1):
            found.append((0, (tileset and tileset.name) or PureWindowsPath(entry.source).stem))
        for number, name in found:
            if name.strip():
                names.setdefault(entry.firstgid + number, []).append(name.strip()[:40])
    return names, missing


def _opened(source: str, folder: Path | None) -> Tileset | None:
    """From where the map says, or from beside the map; but never outside its folder or the working one."""
    written = PureWindowsPath(source)  # It takes either kind of slash.
    if folder is None or written.suffix.casefold() not in (".tsx", ".tsj", ".json", ".xml"):
        return None
    # Merely resolving a network path would call on that host.
    for path in (
        [folder / written.name]
        if written.anchor
        else [folder.joinpath(*written.parts), folder / written.name]
    ):
        with suppress(OSError, ValueError, RuntimeError, WorkbenchError):
            if {folder.resolve(), Path.cwd().resolve()} & {*path.resolve().parents} and path.is_file():
                return parse(read_bytes(path, _MOST_BYTES), Tileset)
    return None


def _names(tileset: Tileset) -> Iterator[tuple[int, str]]:
    for tile in tileset.tiles:
        values = {each.name.casefold(): each.value for each in tile.properties if isinstance(each.value, str)}
        terrain, *others = (values.get(key, "") for key in _PROPERTIES)
        for name in (terrain, tile.type, tile.class_, *others, _commonest(tile.terrain, tileset.terrains)):
            yield tile.id, name
    for terrains in tileset.wangsets:
        for marked in terrains.wangtiles:
            yield marked.tileid, _commonest((colour - 1 for colour in marked.wangid), terrains.colors)
    yield from ((tile.id, PureWindowsPath(tile.image).stem) for tile in tileset.tiles)


def _commonest(corners: Iterable[int], terrains: list[Named]) -> str:
    """The terrain at most of a tile's corners and edges. One that is split evenly has none."""
    counts = Counter(terrains[corner].name for corner in corners if 0 <= corner < len(terrains))
    return next((name for name, count in counts.items() if 2 * count > counts.total()), "")

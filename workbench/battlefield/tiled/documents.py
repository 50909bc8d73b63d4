"""The parts of Tiled's files that bear on terrain. Its XML is first put in the shape of its JSON."""

import codecs
import json
from typing import Annotated, Literal, TypeVar
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree
from pydantic import BaseModel, Field, ValidationError

from workbench.battlefield.types import MOST_CELLS, explained
from workbench.engine.errors import InputError

# A full map with an element for each tile, three layers deep.
MOST_ELEMENTS = 3 * MOST_CELLS + 20_000

_Extent = Annotated[int, Field(ge=0, le=10**6)]
_Offset = Annotated[int, Field(ge=-(10**6), le=10**6)]
_Data = str | list[int]
_Document = TypeVar("_Document", bound=BaseModel)
_Fields = dict[str, object]


class Property(BaseModel):
    name: str
    value: object = ""


class Tile(BaseModel):
    id: int
    type: str = ""
    class_: str = Field("", alias="class")
    image: str = ""
    properties: list[Property] = []
    terrain: list[int] = []


class Named(BaseModel):
    name: str = ""


class WangTile(BaseModel):
    tileid: int
    wangid: list[int]


class TerrainSet(BaseModel):
    colors: list[Named] = []
    wangtiles: list[WangTile] = []


class Tileset(BaseModel):
    firstgid: int = 1
    source: str = ""
    name: str = ""
    tilecount: int = 0
    tiles: list[Tile] = []
    terrains: list[Named] = []
    wangsets: list[TerrainSet] = []


class Chunk(BaseModel):
    x: _Offset = 0
    y: _Offset = 0
    width: _Extent
    height: _Extent
    data: _Data


class Layer(BaseModel):
    type: Literal["tilelayer", "group", "objectgroup", "imagelayer"] = "tilelayer"
    name: str = ""
    visible: bool = True
    offsetx: float = 0
    offsety: float = 0
    encoding: str = "csv"
    compression: str = ""
    data: _Data = []
    chunks: list[Chunk] = []
    layers: list["Layer"] = []


class Map(BaseModel):
    orientation: str
    width: _Extent
    height: _Extent
    tilewidth: float = 1
    tileheight: float = 1
    infinite: bool = False
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    layers: list[Layer] = []
    tilesets: list[Tileset] = []


def as_text(content: bytes) -> str:
    is_utf16 = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return content.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace").lstrip()


def parse(content: bytes, kind: type[_Document]) -> _Document:
    text = as_text(content)
    if max(text.count("<"), text.count("{")) > MOST_ELEMENTS:
        raise InputError(f"It has over {MOST_ELEMENTS:,} parts. In Tiled, set Tile Layer Format to CSV.")
    try:
        if not text.startswith("<"):
            return kind.model_validate(json.loads(text))
        root = ElementTree.fromstring(text)
        return kind.model_validate(_map(root) if root.tag == "map" else _tileset(root))
    except DefusedXmlException:
        raise InputError("It declares XML entities, which Tiled never writes. Save it from Tiled.") from None
    except (ParseError, json.JSONDecodeError) as error:
        raise InputError(f"It is damaged or cut short: {error}.") from None
    except ValidationError as error:
        raise InputError(explained(error)) from None
    except (RecursionError, ValueError):
        raise InputError("It is nested too deeply, or holds too long a number.") from None


def _map(root: Element) -> _Fields:
    return {**root.attrib, "layers": _layers(root), "tilesets": list(map(_tileset, root.findall("tileset")))}


def _layers(parent: Element) -> list[_Fields]:
    layers = []
    for element in parent:
        fields: _Fields = {**element.attrib, "type": "tilelayer" if element.tag == "layer" else element.tag}
        if element.tag == "group":
            fields["layers"] = _layers(element)
        elif (data := element.find("data")) is not None:
            chunks = [{**chunk.attrib, "data": _data(chunk)} for chunk in data.findall("chunk")]
            fields |= {**data.attrib, "data": _data(data), "chunks": chunks}
        if element.tag in ("layer", "group", "objectgroup", "imagelayer"):
            layers.append(fields)
    return layers


def _data(element: Element) -> str:
    return ",".join(tile.get("gid", "0") for tile in element.findall("tile")) or element.text or ""


def _tileset(element: Element) -> _Fields:
    sets = [
        {
            "colors": [colour.attrib for colour in each.findall("wangcolor")],
            # Before Tiled 1.5 it was one hexadecimal number, and the colours had no names worth reading.
            "wangtiles": [
                {**tile.attrib, "wangid": parts}
                for tile in each.findall("wangtile")
                if len(parts := tile.get("wangid", "").split(",")) > 1
            ],
        }
        for each in element.findall("wangsets/wangset")
    ]
    terrains = [terrain.attrib for terrain in element.findall("terraintypes/terrain")]
    tiles = list(map(_tile, element.findall("tile")))
    return {**element.attrib, "tiles": tiles, "terrains": terrains, "wangsets": sets}


def _tile(element: Element) -> _Fields:
    return {
        **element.attrib,
        "image": next((image.get("source", "") for image in element.findall("image")), ""),
        "properties": [each.attrib for each in element.findall("properties/property")],
        "terrain": [corner for corner in element.get("terrain", "").split(",") if corner],
    }

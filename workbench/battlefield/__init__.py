"""Hex maps and free-measure tables, with their terrain, units, templates, sight and routes. Knows no game."""

from workbench.battlefield.files import MapFile, from_json, load_map, save_map, to_json
from workbench.battlefield.grids import Grid, HexGrid, Scale, Table, bearing
from workbench.battlefield.ground import Terrain
from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.photos import Photo
from workbench.battlefield.pieces import Area, Base, Feature, Marker, Minefield, Symbol, Unit
from workbench.battlefield.routes import Route, cells_along, cheapest_route
from workbench.battlefield.shading import SightMap, sight_map
from workbench.battlefield.shared import SharedBattlefield
from workbench.battlefield.sight import Graze, SightLine, SightRules, Stretch, sight_line
from workbench.battlefield.templates import Coverage, Template
from workbench.battlefield.types import Cell, Point

__all__ = [
    "Area",
    "Base",
    "Battlefield",
    "Cell",
    "Coverage",
    "Feature",
    "Graze",
    "Grid",
    "HexGrid",
    "MapFile",
    "Marker",
    "Minefield",
    "Photo",
    "Place",
    "Point",
    "Route",
    "Scale",
    "SharedBattlefield",
    "SightLine",
    "SightMap",
    "SightRules",
    "Stretch",
    "Symbol",
    "Table",
    "Template",
    "Terrain",
    "Unit",
    "bearing",
    "cells_along",
    "cheapest_route",
    "from_json",
    "load_map",
    "save_map",
    "sight_line",
    "sight_map",
    "to_json",
]

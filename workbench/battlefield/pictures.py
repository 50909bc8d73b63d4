"""Reading a user's picture, and straightening it by the places that they mark on it."""

import io
import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import shapely
from PIL import Image, ImageOps, UnidentifiedImageError

from workbench.battlefield.grids import Grid, HexGrid
from workbench.battlefield.model import Battlefield
from workbench.battlefield.photos import LONGEST_SIDE, USUAL_STRENGTH, Photo
from workbench.battlefield.types import Cell, Floats, Point
from workbench.engine.errors import FileError, InputError

ENDINGS = (".jpg", ".jpeg", ".png", ".webp")
MOST_BYTES = 30_000_000
MOST_PIXELS = 70_000_000
# Larger than the result, since the table fills only part of a photo.
_WORKING_SIDE = 2400
_FORMATS = ("JPEG", "PNG", "WEBP")
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


@dataclass(frozen=True, eq=False)
class Picture:
    """`image` is upright and scaled down. `size`, and every mark, is in the upright original's pixels."""

    image: Image.Image
    size: tuple[int, int]

    @cached_property
    def preview(self) -> bytes:
        return _jpeg(self.image)

    def straightened(self, grid: Grid, projection: Floats) -> bytes:
        """The JPEG that covers a map. `projection` takes places on the map to pixels."""
        width, height = grid.size
        to_working = np.diag([*np.divide(self.image.size, self.size), 1]) @ projection
        middle = projected(to_working, np.array([[0, 0], [1e-3, 0], [0, 1e-3]]) + np.divide(grid.size, 2))
        # Enlarging would add bytes, and no detail.
        detail = np.hypot(*(middle[1:] - middle[0]).T).max() / 1e-3
        density = min(detail, LONGEST_SIDE / max(width, height))
        size = max(round(width * density), 1), max(round(height * density), 1)
        matrix = to_working @ np.diag([width / size[0], height / size[1], 1])
        coefficients = (matrix / matrix[2, 2]).ravel()[:8].tolist()
        return _jpeg(
            self.image.transform(
                size, Image.Transform.PERSPECTIVE, coefficients, Image.Resampling.BICUBIC, fillcolor="white"
            )
        )


def read_picture(content: bytes, name: str) -> Picture:
    """One that is past a limit is refused by its header, before it is decoded."""
    if len(content) > MOST_BYTES:
        raise FileError(f"{name} is too large: the limit is {MOST_BYTES / 1e6:g} MB.")
    too_large = f"{name} is too large: the limit is {MOST_PIXELS / 1e6:g} million pixels. Scale it down."
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(content), "r", _FORMATS) as image,
        ):
            if image.width * image.height > MOST_PIXELS:
                raise FileError(too_large)
            width, height = image.size
            size = (height, width) if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE else (width, height)
            shrink = min(_WORKING_SIDE / max(size), 1)
            image.draft(None, (math.ceil(width * shrink), math.ceil(height * shrink)))
            ImageOps.exif_transpose(image, in_place=True)
            upright = _in_rgb(image)
    except Image.DecompressionBombError:
        raise FileError(too_large) from None
    except UnidentifiedImageError:
        raise FileError(f"{name} is not a JPEG, PNG or WebP picture. {_cure(content)}") from None
    except (OSError, SyntaxError, ValueError) as error:
        raise FileError(f"{name} is damaged or cut short ({error}).") from None
    upright.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
    upright.info = {}  # Pillow would write a comment from here into every JPEG.
    return Picture(upright, size)


def _cure(content: bytes) -> str:
    if content[4:11] == b"ftyphei":
        return "It is a HEIC photo: export it from the phone as a JPEG."
    if content.startswith(b"%PDF"):
        return "It is a PDF file: export the page, or take a screenshot of it."
    return "Save it as one of those."


def _in_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # A 16-bit scan, which `convert` would clip to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("RGB")
    paper, drawing = Image.new("RGB", image.size, "white"), image.convert("RGBA")
    paper.paste(drawing, mask=drawing)
    return paper


def _jpeg(image: Image.Image) -> bytes:
    image.save(file := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return file.getvalue()


def by_corners(grid: Grid, corners: Iterable[Point]) -> Floats:
    """The projection for a picture in which the map's corners are marked, its top left one first."""
    width, height = grid.size
    places = np.array([[0, 0], [width, 0], [width, height], [0, height]], dtype=float)
    return _through(grid, places, clockwise(_pixels(corners, "corners", 4)))


def by_hexes(grid: Grid, hexes: Mapping[Cell, Point]) -> Floats:
    """The projection given hexes' centres: two for a flat scan, or four for a photo at an angle."""
    if not isinstance(grid, HexGrid):
        raise InputError("This map has no hexes. Mark its four corners instead.")
    if not isinstance(hexes, Mapping) or len(hexes) not in (2, 4):
        raise InputError("Mark two different hexes, or four, as in {'0101': (85, 70), '1511': (1420, 1130)}.")
    places, pixels = grid.centres[grid.indices(hexes)], _pixels(hexes.values(), "hexes", len(hexes))
    if len(hexes) == 4:
        return _through(grid, places, pixels)
    # As complex numbers, one product both turns and scales.
    (first, second), (start, end) = (points @ [1, 1j] for points in (places, pixels))
    if abs(factor := (end - start) / (second - first)) < 2:
        raise InputError("The two marks are too close together for those hexes. Mark two that are far apart.")
    shift = start - factor * first
    return np.array(
        [[factor.real, -factor.imag, shift.real], [factor.imag, factor.real, shift.imag], [0, 0, 1]]
    )


def clockwise(points: Floats) -> Floats:
    """From the first, so that marks made in any order never give a mirror image."""
    x, y = (points - points.mean(axis=0)).T
    angles = np.arctan2(y, x)
    return points[np.argsort((angles - angles[0]) % math.tau, kind="stable")]


def projected(projection: Floats, places: Floats) -> Floats:
    scaled = places @ projection[:, :2].T + projection[:, 2]
    pixels: Floats = scaled[..., :2] / scaled[..., 2:]
    return pixels


def _pixels(given: Iterable[Point], name: str, count: int) -> Floats:
    try:
        pixels = np.array(list(given), dtype=float)
    except (TypeError, ValueError):
        pixels = np.zeros(0)
    if pixels.shape != (count, 2) or not (np.abs(pixels) < 1e6).all():
        raise InputError(f"{name} must give {count} places in the picture, each as (x, y) in pixels.")
    return pixels


def _through(grid: Grid, places: Floats, pixels: Floats) -> Floats:
    """The perspective that takes four places to their pixels."""
    refusal = InputError(
        "Those four marks cannot be a flat map's, seen from above. Put each on its own corner."
    )
    if any(
        len(shapely.get_coordinates(shapely.MultiPoint(four).convex_hull)) != 5 for four in (places, pixels)
    ):
        raise refusal
    equations = []
    for (x, y), (u, v) in zip(places, pixels, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    projection = np.append(np.linalg.lstsq(equations, pixels.ravel())[0], 1).reshape(3, 3)
    depths = shapely.get_coordinates(shapely.box(0, 0, *grid.size)) @ projection[2, :2] + 1
    # Otherwise it is a mirror image, or part of the map lies beyond the horizon.
    if np.linalg.det(projection) <= 0 or depths.min() <= 0:
        raise refusal
    return projection


def with_photo(field: Battlefield, picture: Picture, projection: Floats) -> Battlefield:
    """A photo that takes another's place is as strong, unless that would leave it unseen."""
    strength = (field.photo and field.photo.strength) or USUAL_STRENGTH
    return replace(field, photo=Photo(picture.straightened(field.grid, projection), strength))

"""A photo or scan of the real table, straightened to lie under the map."""

import base64
import binascii
import io
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from workbench.battlefield.types import Checked
from workbench.engine.errors import InputError

LONGEST_SIDE = 1600
USUAL_STRENGTH = 0.8


def _image(value: object) -> bytes:
    try:
        content = base64.b64decode(value, validate=True) if isinstance(value, str) else value
    except (binascii.Error, ValueError):
        content = None
    if not isinstance(content, bytes) or not _is_bare_jpeg(content):
        raise InputError(
            f"It must be a whole JPEG, in base64, with no metadata and no side over {LONGEST_SIDE} pixels."
        )
    return content


@lru_cache(maxsize=4)
def _is_bare_jpeg(content: bytes) -> bool:
    from PIL import JpegImagePlugin  # Most maps have no photo.

    try:
        with JpegImagePlugin.JpegImageFile(io.BytesIO(content)) as image:
            if max(image.size) > LONGEST_SIDE or any(marker != "APP0" for marker, _ in image.applist):
                return False
            image.draft("L", (1, 1))
            image.load()
    except (OSError, SyntaxError, ValueError):
        return False
    return True


def in_base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


@dataclass(frozen=True)
class Photo(Checked):
    """`image` is a JPEG that covers the map from corner to corner. At a `strength` of 0 it is unseen.

    Every copy of a map shares the one image, so edits and their undoing cost nothing for it.
    """

    image: Annotated[bytes, PlainValidator(_image), PlainSerializer(in_base64)] = field(repr=False)
    strength: Annotated[float, Field(ge=0, le=1)] = USUAL_STRENGTH

"""Pictures of a table and of a printed hex map, drawn here, in which every spot's place is known."""

import io

from PIL import Image, ImageDraw

GREEN, RED, BLUE = (70, 130, 60), (200, 30, 30), (30, 60, 200)
CORNERS = [(260, 150), (980, 120), (1150, 780), (90, 730)]


def middle_of(corners):
    """Where the diagonals cross, which is the table's middle in any perspective."""
    (x1, y1), (x2, y2), (x3, y3), (x4, y4) = corners
    share = ((x2 - x1) * (y4 - y2) - (y2 - y1) * (x4 - x2)) / ((x3 - x1) * (y4 - y2) - (y3 - y1) * (x4 - x2))
    return x1 + share * (x3 - x1), y1 + share * (y3 - y1)


def spot(drawing, at, colour, radius=30):
    drawing.ellipse([at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius], colour)


def table():
    """A green table on a grey floor, seen at an angle: red in its middle, and blue at its top left."""
    image = Image.new("RGB", (1200, 900), (120, 115, 110))
    drawing = ImageDraw.Draw(image)
    drawing.polygon(CORNERS, GREEN)
    spot(drawing, middle_of(CORNERS), RED)
    spot(drawing, CORNERS[0], BLUE, 50)
    return image


def encoded(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def from_a_phone(image, kind="JPEG"):
    """Stored on its side, with the camera's name and a comment."""
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Secret camera"})
    return encoded(image.rotate(90, expand=True), kind, exif=exif, comment="Secret address")


def colour_at(field, place):
    image = Image.open(io.BytesIO(field.photo.image))
    (x, y), (width, height) = field.point(place), field.grid.size
    return image.getpixel((x / width * image.width, y / height * image.height))

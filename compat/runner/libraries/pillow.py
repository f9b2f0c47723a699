"""Pillow as it was in 6.2, when TensorFlow 1.15 came out: its names, defaults and pixels."""

from typing import Any

import numpy as np

from compat.runner.patching import Function, add, patch

_NEAREST, _BICUBIC = 0, 3
_BYTE_MODES = {"L", "LA", "RGB", "RGBA", "CMYK", "HSV", "YCbCr"}
# The shares of red, green and blue, and a half that undoes today's rounding.
_GREY = (19595 / 2**16, 38470 / 2**16, 7471 / 2**16, -0.5)


def restore_image(image: Any) -> None:
    add(image, ANTIALIAS=image.LANCZOS, CUBIC=image.BICUBIC, LINEAR=image.BILINEAR)
    patch(image, "blend")(_blend)
    patch(image.Image, "convert")(_convert)
    patch(image.Image, "crop", when="user calls")(_crop)
    patch(image.Image, "point", when="user calls")(_point)
    patch(image.Image, "resize", when="user calls")(_nearest_unless("resample"))
    patch(image.Image, "thumbnail", when="user calls")(_thumbnail)


def restore_operations(operations: Any) -> None:
    patch(operations, "fit", "pad", when="user calls")(_nearest_unless("method"))
    patch(operations, "scale", when="user calls")(_nearest_unless("resample"))


def restore_png(png: Any) -> None:
    """Grey of 16 bits was held in 32 with a sign, so that a difference of two did not wrap."""
    png._MODES[16, 0] = "I", "I;16B"
    png._OUTMODES["I"] = png._OUTMODES["I;16"]


def restore_draw(draw: Any) -> None:
    def textsize(self: Any, text: str, *args: Any, **kwargs: Any) -> Any:
        return self.textbbox((0, 0), text, *args, **kwargs)[2:]

    add(draw.ImageDraw, textsize=textsize)
    patch(draw.ImageDraw, "rectangle", when="user is refused")(_from_any_corner)


def restore_font(font: Any) -> None:
    for kind in (font.ImageFont, font.FreeTypeFont):
        add(kind, getsize=lambda self, text: self.getbbox(text)[2:])


def _nearest_unless(keyword: str) -> Function:
    """A patch for a function whose third argument, the filter, is now bicubic by default."""

    def resize(today: Function, *args: Any, **kwargs: Any) -> Any:
        return today(*args, **(kwargs if len(args) > 2 else {keyword: _NEAREST} | kwargs))

    return resize


def _blend(today: Function, im1: Any, im2: Any, alpha: float) -> Any:
    """Behind all of ImageEnhance. It rounded down, and today rounds to the nearest."""
    blended = today(im1, im2, alpha)
    if blended.mode in _BYTE_MODES:
        first, second = (np.asarray(image, np.float32) for image in (im1, im2))
        levels = first + np.float32(alpha) * (second - first)
        blended.frombytes(levels.clip(0, 255).astype(np.uint8).tobytes())
    return blended


def _convert(today: Function, image: Any, mode: Any = None, *args: Any, **kwargs: Any) -> Any:
    if mode == "L" and image.mode in ("RGB", "RGBA") and not args and not kwargs:
        return today(image if image.mode == "RGB" else today(image, "RGB"), mode, _GREY)
    return today(image, mode, *args, **kwargs)


def _crop(today: Function, image: Any, box: Any = None) -> Any:
    """An edge at half a pixel went to the even one."""
    return today(image, None if box is None else tuple(round(edge) for edge in box))


def _point(today: Function, image: Any, lut: Any, mode: str | None = None) -> Any:
    if image.mode in _BYTE_MODES and mode != "F":
        levels = (
            [lut(level) for level in range(256)] * len(image.getbands()) if callable(lut) else lut
        )
        lut = [int(level) for level in levels]
    return today(image, lut, mode)


def _thumbnail(
    today: Function, image: Any, size: Any, resample: int = _BICUBIC, **new: Any
) -> None:
    """The shorter side was rounded down, and the image was shrunk in one step."""
    if new:
        return today(image, size, resample, **new)
    width, height = image.size
    if width > size[0]:
        width, height = int(size[0]), max(int(height * size[0] / width), 1)
    if height > size[1]:
        width, height = max(int(width * size[1] / height), 1), int(size[1])
    image.draft(None, (width, height))
    small = image.resize((width, height), resample)
    image.im, image._size, image.readonly = small.im, small.size, 0


def _from_any_corner(today: Function, draw: Any, xy: Any, *args: Any, **kwargs: Any) -> None:
    today(draw, np.sort(np.reshape(xy, (2, 2)), axis=0).ravel().tolist(), *args, **kwargs)

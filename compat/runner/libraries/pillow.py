"""The names that Pillow 10 removed."""

from typing import Any

from compat.runner.patching import add


def restore_image(image: Any) -> None:
    add(image, ANTIALIAS=image.LANCZOS, CUBIC=image.BICUBIC, LINEAR=image.BILINEAR)


def restore_draw(draw: Any) -> None:
    def textsize(self: Any, text: str, *args: Any, **kwargs: Any) -> Any:
        return self.textbbox((0, 0), text, *args, **kwargs)[2:]

    add(draw.ImageDraw, textsize=textsize)


def restore_font(font: Any) -> None:
    for kind in (font.ImageFont, font.FreeTypeFont):
        add(kind, getsize=lambda self, text: self.getbbox(text)[2:])

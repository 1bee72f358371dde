"""Draw assets/icon.png: a double pendulum and the path of its tip."""

import numpy as np

from sandbox.files import bundled
from sandbox.graphics import theme
from sandbox.graphics.canvas import LinearGradient, Rect, Stroke
from sandbox.graphics.skia_canvas import SkiaCanvas
from sandbox.graphics.skia_library import COLOR_TYPE, skia

_SIDE = 256  # pixels: the largest that Windows shows


def main() -> None:
    canvas = SkiaCanvas(_SIDE, _SIDE, _SIDE / 64)
    sky = LinearGradient((0, 0), (0, 64), (theme.INK, *theme.SKY[1:3]))
    canvas.rect(Rect(2, 2, 60, 60), sky, radius=14)
    pivot, elbow, tip = (24, 13), (29, 32), (47, 41)
    turn = np.linspace(0.46, 2.7, 40)
    trail = LinearGradient(tip, (11, 41), (theme.HERO.faded(0.9), theme.HERO.faded(0.05)))
    canvas.polyline(elbow + 20.1 * np.stack([np.cos(turn), np.sin(turn)], axis=1), Stroke(trail, 3.5))
    canvas.polyline([pivot, elbow, tip], Stroke(theme.TEXT, 3.5))
    canvas.circle(pivot, 3.5, theme.STEEL_LIGHT)
    canvas.circle(elbow, 5, theme.VELOCITY)
    canvas.circle(tip, 7.5, theme.HERO)
    picture = skia.Image.fromarray(canvas.pixels, COLOR_TYPE, skia.kPremul_AlphaType)
    picture.save(str(bundled("assets") / "icon.png"), skia.kPNG)


if __name__ == "__main__":
    main()

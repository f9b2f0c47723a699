"""The names and keywords that Matplotlib has removed since 3.1."""

from typing import Any

import numpy as np

from compat.runner.patching import Function, add, patch, put, renamed

_LOG_SCALE = renamed(basex="base", basey="base", nonposx="nonpositive", nonposy="nonpositive")


def restore_settings(matplotlib: Any) -> None:
    patch(matplotlib, "use")(renamed(warn=None))
    validators = matplotlib.RcParams.validate
    for setting in ("text.latex.preamble", "pgf.preamble"):
        validators[setting] = _joining_lines(validators[setting])


def restore_colormaps(cm: Any) -> None:
    def get_cmap(name: Any = None, lut: int | None = None) -> Any:
        from matplotlib import pyplot  # not sooner: the script may have yet to choose its backend

        return pyplot.get_cmap(name, lut)

    add(cm, get_cmap=get_cmap)


def restore_styles(style: Any) -> None:
    for name in [name for name in style.library if name.startswith("seaborn-v0_8")]:
        style.library.setdefault(name.replace("-v0_8", ""), style.library[name])


def restore_figures(figure: Any) -> None:
    from matplotlib.axes import Axes
    from matplotlib.backend_bases import FigureCanvasBase
    from matplotlib.lines import Line2D

    patch(Axes, "grid")(renamed(b="visible"))
    patch(Axes, "hist", "hist2d")(renamed(normed="density"))
    patch(Axes, "loglog", "semilogx", "semilogy", "set_xscale", "set_yscale")(_LOG_SCALE)
    patch(Line2D, "set_xdata", "set_ydata")(_set_data)
    patch(figure.FigureBase, "gca")(_current_axes)
    patch(figure.Figure, "savefig")(renamed(frameon=None))
    add(FigureCanvasBase, set_window_title=_set_window_title, tostring_rgb=_tostring_rgb)


def restore_pyplot(pyplot: Any) -> None:
    put(pyplot, gca=lambda **kwargs: pyplot.gcf().gca(**kwargs))
    patch(pyplot, "annotate")(renamed(s="text"))
    patch(pyplot, "grid")(renamed(b="visible"))
    patch(pyplot, "hist", "hist2d")(renamed(normed="density"))


def restore_3d(axes3d: Any) -> None:
    patch(axes3d.Axes3D, "__init__")(_join_figure)


def _joining_lines(validate: Function) -> Function:
    return lambda value: validate("\n".join(value) if isinstance(value, list | tuple) else value)


def _current_axes(today: Function, figure: Any, **kwargs: Any) -> Any:
    """`gca(projection="3d")` made the axes, unless the current ones were of that kind."""
    if kwargs and not (figure.axes and today(figure).name == kwargs.get("projection")):
        return figure.add_subplot(**kwargs)
    return today(figure)


def _set_data(today: Function, line: Any, *args: Any, **kwargs: Any) -> None:
    """A line could be drawn from an `np.matrix`."""
    today(line, *(each.A if isinstance(each, np.matrix) else each for each in args), **kwargs)


def _join_figure(today: Function, axes: Any, figure: Any, *args: Any, **kwargs: Any) -> None:
    """`Axes3D(figure)` added itself. Now it does not, and the figure stays blank."""
    today(axes, figure, *args, **kwargs)
    if not args and "auto_add_to_figure" not in kwargs:
        figure.add_axes(axes)


def _set_window_title(canvas: Any, title: str) -> None:
    if canvas.manager:
        canvas.manager.set_window_title(title)


def _tostring_rgb(canvas: Any) -> bytes:
    return np.asarray(canvas.buffer_rgba())[..., :3].tobytes()

"""TensorFlow 1 on today's TensorFlow. Importing this package changes nothing."""


def enable() -> None:
    """From now on, give your own code TensorFlow 1 when it imports `tensorflow`.

    Libraries written for TensorFlow 2 keep the real thing. Calling it again does nothing.
    """
    from compat.runner import imports, kernel

    imports.install()
    kernel.adapt_if_running()

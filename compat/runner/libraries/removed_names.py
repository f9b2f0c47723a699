def restore_numpy() -> None:
    """Nothing is left to do: hooks.py restores NumPy as it is imported."""

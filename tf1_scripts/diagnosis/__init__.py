"""Behind diagnose.py: `watch` a script, describe its `graph`, `measure` it, run the `checks`."""

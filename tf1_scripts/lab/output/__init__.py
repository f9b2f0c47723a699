"""All that a run prints and writes, made from its measurements."""

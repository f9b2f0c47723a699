"""Builds or counts ops as 1.15 did, because their number seeds the random ones."""

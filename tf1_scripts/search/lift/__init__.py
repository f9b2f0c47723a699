"""Lifts a watched script into an arm. export.py runs in the script's process, the rest in ours."""

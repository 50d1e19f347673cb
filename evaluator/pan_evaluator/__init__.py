"""Scores PAN runs."""

"""The evidence for one case, as a self-contained page."""

"""Fits the scorer of lone pairs and its backgrounds; `fitting` joins the steps."""

"""Views of texts: tokens in, count matrices out."""

"""whowrote tells who wrote a text."""

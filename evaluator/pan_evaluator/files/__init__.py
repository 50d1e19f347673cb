"""File handling. The submission uses it too."""

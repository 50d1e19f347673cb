"""Files to prose, and prose to tokens."""

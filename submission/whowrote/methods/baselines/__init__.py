"""PAN's usual baselines, for participants to compare with. docs/baselines.md says how they differ from PAN's."""

"""One real case: its texts in, a finding that a person can read out."""

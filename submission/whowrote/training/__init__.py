"""Makes every shipped model. This is the only place that fits on labelled corpora."""

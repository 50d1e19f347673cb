"""Self-contained HTML pages with SVG plots, shared by the evaluator's reports and the submission's."""

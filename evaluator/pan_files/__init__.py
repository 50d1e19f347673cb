"""File handling that the submission and the evaluator share. It imports from neither."""

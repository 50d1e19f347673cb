"""What methods share: similarity, backgrounds, score normalisation and calibration."""

"""Where tables come from: bundled, generated or read from a file."""

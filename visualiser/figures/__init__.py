"""What to draw, as plain values in the data's units. No Qt, no pixels and no real colours."""

"""Ways to prepare data: new features made from the old, and rows drawn anew."""

"""What the views of several algorithms have in common."""

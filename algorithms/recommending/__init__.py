"""A content-based recommender, and the feedback loop that favours popular items."""

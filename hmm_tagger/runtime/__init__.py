"""From strings to results: splitting, user words and tagging, in reusable scratch space."""

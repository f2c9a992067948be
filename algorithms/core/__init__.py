"""What the generators stand on: spaces, comparisons, steps and their history."""

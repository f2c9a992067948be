"""Many orders of the same objects, and two runs side by side."""

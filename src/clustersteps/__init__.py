"""Classic distance-based clustering and recognition, step by step."""

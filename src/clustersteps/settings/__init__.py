"""A setting is declared once, and feeds its control, its place in a link and its flag."""

"""What one user sees and keeps, whichever host carries the messages."""

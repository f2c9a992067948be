"""Problems for hand work."""

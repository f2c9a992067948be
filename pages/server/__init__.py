"""What serves the pages: the channel, the files, the caches and the workers."""

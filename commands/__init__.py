"""The subcommands of `clustersteps`, one to a file."""

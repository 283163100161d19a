"""What a reviewer can do: a function an action, each of which appends events to the log."""

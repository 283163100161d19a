"""What goes to the submitter."""

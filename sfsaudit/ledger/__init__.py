"""One entry for each figure of a report: tied, in conflict, open or aside."""

"""Names for places in a report that outlast a change of layout: cells, quotes and details."""

"""Rules on what keeps acknowledged writes through a failure."""

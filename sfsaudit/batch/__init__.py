"""Many files at once: each is read and audited, and only a small plain result is kept."""

"""From a report and its events to what stands: findings, proposals, blockers and verdicts."""

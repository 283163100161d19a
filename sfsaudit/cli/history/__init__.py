"""Commands on a review's past: earlier actions, earlier revisions and other reviewers' logs."""

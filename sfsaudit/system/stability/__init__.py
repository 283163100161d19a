"""What a report says of stable storage: where writes wait, and what keeps them there."""

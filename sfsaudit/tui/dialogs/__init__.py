"""What a key does to the review: ask for any words, call the action, and tell how it went."""

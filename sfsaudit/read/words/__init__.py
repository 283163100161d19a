"""What is known of words: the vocabulary, and where line ends fall inside them."""

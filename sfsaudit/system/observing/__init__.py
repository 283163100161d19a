"""From figures to observations: what each says of which part, and what follows from several."""

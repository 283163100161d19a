"""Commands that give a verdict, hand it on and check it."""

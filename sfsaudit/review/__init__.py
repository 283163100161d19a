"""The review record: `opening` opens one, `view` has what it shows, and `actions` add to it."""

"""What the panes say, as Rich renderables. Nothing here is ever parsed as markup."""

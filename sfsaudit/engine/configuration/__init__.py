"""A user's configuration, house rules and flags, made into the settings of an audit."""

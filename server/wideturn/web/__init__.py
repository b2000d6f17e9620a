"""Pages and socket events: parse, call `table`, send."""

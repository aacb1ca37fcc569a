"""Makes each Edit as a change to the list's text. LookupError means that it names nothing."""

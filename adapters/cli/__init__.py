"""The `regista` command and its subcommands."""

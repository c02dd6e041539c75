"""Networks, terminal and delivery. Translation and transport only."""

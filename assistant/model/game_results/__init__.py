"""What came of the requests that the rules answer."""

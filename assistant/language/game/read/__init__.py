"""One reader for each kind of request. Each gives every number a role, or raises a Doubt."""

"""The typed slots that frames fill. Each gives every number a role, or raises a Doubt."""

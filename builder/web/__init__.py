"""The browser builder. It holds no rules: each route calls a job and shows the result."""

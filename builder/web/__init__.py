"""The browser builder. It holds no rules: it shows a Force and a Form, and sends back Edits."""

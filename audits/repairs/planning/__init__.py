"""What is handed to a component's author, and the rules for their retries."""

"""What Angular, Vue and JSX share: JavaScript's expressions, and templates made of tags with bindings."""

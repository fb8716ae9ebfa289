"""What a person answers to a fix's question: words, a choice, or an expression of the template."""

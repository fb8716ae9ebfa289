"""What all frameworks share in following a component: the budget, the marks on elements, and libraries as data."""

"""One module for each kind of statement. Each gives findings, or raises Unsettled with the reason."""

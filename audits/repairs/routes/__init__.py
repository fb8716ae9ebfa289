"""The API's routes, by subject. audits.repairs.api gathers them."""

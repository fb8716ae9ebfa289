"""The API's routes for what the pages do with traces, by subject. audits.routes.api gathers them."""

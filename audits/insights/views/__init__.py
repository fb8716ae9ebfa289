"""The pages: all projects, one project, and the findings behind a figure."""

"""Pull requests on GitHub and GitLab."""

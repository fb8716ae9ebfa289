"""What every app stands on: wiring, tenants, jobs, files and the timeline."""

- id: a11y-studio
  name: Accessibility Studio
  description: Audits the pages, templates and documents that a commit reaches.
  entry: a11y-studio audit --changed
  language: python
  require_serial: true

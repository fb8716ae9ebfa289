"""Telling people that something needs them: in the studio, and by e-mail where that is set up."""

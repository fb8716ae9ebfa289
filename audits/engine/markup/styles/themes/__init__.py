"""The colours that component libraries write into the page as an app runs, worked out from the theme in its source."""

"""From a commit on a forge to the files of a run."""

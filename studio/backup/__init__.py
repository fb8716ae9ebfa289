"""One archive for the database, the files and the keys, whatever they were stored in."""

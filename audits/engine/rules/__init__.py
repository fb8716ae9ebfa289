"""The rules: what each finds, when its verdict can be trusted, and how its failures are fixed."""

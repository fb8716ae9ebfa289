"""What each rule means, and when its verdict can be trusted."""

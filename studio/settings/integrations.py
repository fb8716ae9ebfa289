from studio.settings.environment import origins, switch, words

_NAME = "A11Y_STUDIO_GIT_ORIGINS"
# GitHub serves archives from a host of their own.
_PUBLIC_FORGES = ["https://api.github.com", "https://codeload.github.com", "https://gitlab.com"]
GIT_ORIGINS = [] if words(_NAME) == ["none"] else origins(_NAME) or _PUBLIC_FORGES
FETCH_STYLES = switch("A11Y_STUDIO_FETCH_STYLES")

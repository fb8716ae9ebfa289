"""What Angular, Vue and JSX share: JavaScript's expressions, and templates made of tags with bindings."""

BRACED_LOOP = r"(?<![\w-])@?(?:for|foreach|while)\s*\([^{]*\{"
CLICK_HANDLER = r'((?:\.(?:stop|prevent))*)="([^"]+)"'  # after the event's name: its modifiers, and the code
USES_MOUSE_EVENT = r"\$event(?!\.(?:stopPropagation|preventDefault)\()"

"""Gets a browser if there is none: python -m audits.engine.browser.install"""

import os
import shutil
import subprocess
import sys

from audits.engine.browser.locate import BROWSER_SETTING, find_browser, missing_browser_message

APT_INSTALL = "DEBIAN_FRONTEND=noninteractive apt-get install -y -qq fonts-liberation"
# Liberation has the widths of Arial and Times. In a wider font, text wraps and overlaps where it does not for users.
SYSTEM_PACKAGES = {
    "apt-get": f"apt-get update -qq && ({APT_INSTALL} chromium-headless-shell || {APT_INSTALL} chromium)",
    "dnf": "dnf install -y chromium",
    "pacman": "pacman -S --noconfirm chromium",
}


def installers() -> list[list[str]]:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    # Only root gets the system's package: a start script should not ask for a password.
    system = [["sh", "-c", command] for tool, command in SYSTEM_PACKAGES.items() if is_root and shutil.which(tool)]
    return [*system, [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def main() -> int:
    for command in [] if os.environ.get(BROWSER_SETTING) else installers():
        if find_browser() is None:
            print("No browser was found; installing Chromium.", file=sys.stderr)
            subprocess.run(command, stdout=sys.stderr, check=False)
    if find_browser() is None:
        print(missing_browser_message(), file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Finds a Chromium-based browser, and says how to start it."""

import os
import shutil
import sys
from pathlib import Path
from typing import Any

from audits.engine.errors import BrowserUnavailable

BROWSER_SETTING = "A11Y_STUDIO_BROWSER"
SANDBOX_SETTING = "A11Y_STUDIO_NO_SANDBOX"

COMMANDS = (
    "chromium-headless-shell",  # the same renderer without the desktop around it, so it costs less to start
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "chromium-browser",
    "chrome",
    "msedge",
)
MAC_APPLICATIONS = ("Google Chrome", "Chromium", "Microsoft Edge")
WINDOWS_PROGRAMS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
DOWNLOADED = ("chrome-linux*/chrome", "chrome-win*/chrome.exe", "chrome-mac*/*.app/Contents/MacOS/*")
# The address bar's pop-ups cost a second of processor time for each window, even headless. This list replaces
# Playwright's, so it repeats those that call home or change how a page loads.
DISABLED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,LensOverlay,MediaRouter,OptimizationHints,PreconnectToSearch,"
    "NetworkTimeServiceQuerying,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,"
    "AvoidUnnecessaryBeforeUnloadCheckSync,AvoidCorsURLLoaderRestartOnRedirect,ThirdPartyStoragePartitioning,"
    "DestroyProfileOnBrowserClose,msForceBrowserSignIn,msEdgeUpdateLaunchServicesPreferredVersion"
)


def find_browser() -> str | None:
    """The one that the setting names, else an installed one, else Playwright's download."""
    if setting := os.environ.get(BROWSER_SETTING):
        return shutil.which(setting)
    candidates = [
        *COMMANDS,
        *(f"/Applications/{name}.app/Contents/MacOS/{name}" for name in MAC_APPLICATIONS),
        *(
            f"{os.environ[key]}/{program}"
            for program in WINDOWS_PROGRAMS
            for key in WINDOWS_FOLDERS
            if key in os.environ
        ),
        *(str(path) for program in DOWNLOADED for path in sorted(_downloads().glob(f"chromium-*/{program}"))[::-1]),
    ]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch_options(*arguments: str) -> dict[str, Any]:
    """Arguments for Playwright's `chromium.launch`."""
    executable = find_browser()
    if executable is None:
        raise BrowserUnavailable(missing_browser_message())
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return {
        "executable_path": executable,
        "chromium_sandbox": not is_root and os.environ.get(SANDBOX_SETTING) != "1",
        "args": [f"--disable-features={DISABLED_FEATURES}", *arguments],
    }


def missing_browser_message() -> str:
    if setting := os.environ.get(BROWSER_SETTING):
        return f"No browser was found: {BROWSER_SETTING} names {setting}, which is not a program."
    return f"No browser was found. Install Chrome, Chromium or Edge, or set {BROWSER_SETTING} to the path of one."


def _downloads() -> Path:
    if folder := os.environ.get("PLAYWRIGHT_BROWSERS_PATH"):
        return Path(folder)
    caches = {"darwin": "Library/Caches", "win32": "AppData/Local"}
    return Path.home() / caches.get(sys.platform, ".cache") / "ms-playwright"

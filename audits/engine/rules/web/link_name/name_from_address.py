"""Names an icon link after the well-known service that it leads to."""

import re

from audits.engine.edits.model import Fix
from audits.engine.rules.site import Site

MAY_CHANGE = ("name",)
SERVICES = {
    "bsky.app": "Bluesky", "discord.com": "Discord", "discord.gg": "Discord", "facebook.com": "Facebook",
    "github.com": "GitHub", "gitlab.com": "GitLab", "instagram.com": "Instagram", "linkedin.com": "LinkedIn",
    "medium.com": "Medium", "pinterest.com": "Pinterest", "reddit.com": "Reddit", "t.me": "Telegram",
    "tiktok.com": "TikTok", "twitter.com": "Twitter", "x.com": "X", "youtube.com": "YouTube",
    "behance.net": "Behance", "bitbucket.org": "Bitbucket", "codepen.io": "CodePen", "dribbble.com": "Dribbble",
    "flickr.com": "Flickr", "soundcloud.com": "SoundCloud", "threads.net": "Threads", "twitch.tv": "Twitch",
    "vimeo.com": "Vimeo", "wa.me": "WhatsApp",
}  # fmt: skip
# A profile. A deeper address, or one with a query, may share the page or open one post.
PROFILE = re.compile(r"https?://(?:www\.)?([\w.]+)(?:/(?!share|intent)[\w@.-]+){0,2}/?")


def propose(site: Site) -> Fix | None:
    service = _service(site.element.attributes.get("href", ""))
    addresses = {it.attributes.get("href", "") for it in site.elements if it.tag == "a" and not it.text.strip()}
    shows_picture = any(it.tag == "img" for it in site.element.descendants())
    if not service or shows_picture or site.case.is_dynamic("href") or [*map(_service, addresses)].count(service) > 1:
        return None
    reason = f"Names the link “{service}”, which is where it leads."
    return site.fix("review", reason, site.write.set(site.element, "aria-label", service))


def _service(address: str) -> str | None:
    profile = PROFILE.fullmatch(address)
    return SERVICES.get(profile[1]) if profile else None

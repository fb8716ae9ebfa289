from mcp.server import MCPServer


def add_prompts(server: MCPServer) -> None:
    @server.prompt()
    def verifier(paths: str) -> str:
        """Check files for accessibility barriers, and change nothing."""
        return (
            f"Call `audit` on {paths}. Report the verdict, then each finding with its place and how to fix it, the "
            "critical ones first. List what is under needsReview and notChecked as open, not as passed. Change no "
            'file. If nothing fails, say "no automated failures", never "accessible" or "conformant".'
        )

    @server.prompt()
    def implementer(paths: str) -> str:
        """Fix the accessibility barriers in files, and prove it."""
        return (
            f"Call `fix` on {paths} with include_review, read the diff, and call it again with write if the diff is "
            "right. Where a finding has a question, take the words from the page or ask the user: never invent them. "
            "Pick one of its choices if it has any, and answer with an expression where the words differ in a loop. "
            "Call a fix verified only if its `verified` is true; for the others, check and report `notCompared`. "
            "Restructure what has grade `plan` yourself, with native elements. Do not suppress a finding. End with "
            "`audit`, and say what is left. After three attempts that still fail, stop and hand over to the user."
        )

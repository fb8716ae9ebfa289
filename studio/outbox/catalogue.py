"""The events that a webhook can choose. One that chooses none gets these and all others."""

TEST_EVENT = "WebhookTested"
EVENTS_BY_TOPIC = {
    "Requests": [
        "PullRequestCreated",
        "ComponentGenerated",
        "ComponentUpdated",
        "FilesRemoved",
        "ManualValidationRequested",
    ],
    "Audits": [
        "AuditStarted",
        "AuditCancelled",
        "A11yLintResultsGenerated",
        "AccessibilityCheckPassed",
        "AccessibilityCheckFailed",
        "StudioFeedbackAnnotated",
        "FindingAssigned",
        "ReviewItemSettled",
        "TemplateFaultRecurred",
    ],
    "Fixes": [
        "FixesProposed",
        "FixVerificationFailed",
        "AccessibleComponentSaved",
        "FixPlanIssued",
        "FixPlanAccepted",
        "FixPlanRejected",
        "FixPlanResolved",
        "FixPlanLoopDetected",
        "FixPlanLoopReviewed",
        "FixEscalated",
    ],
    "Overrides": [
        "OverrideRequired",
        "OverrideRequested",
        "OverrideSponsored",
        "OverrideApproved",
        "OverrideDeclined",
        "OverrideRevoked",
        "OverrideExpired",
    ],
    "Releases": [
        "ReleaseIntentDeclared",
        "ReleaseApproved",
        "ReleaseBlocked",
        "ReleaseEscalated",
        "ReleaseSignedOff",
    ],
    "Comparisons": [
        "ComparisonRequested",
        "ComparisonTargetFinished",
        "ComparisonTargetFailed",
        "ComparisonCancelled",
    ],
}
EVENTS = [name for names in EVENTS_BY_TOPIC.values() for name in names]

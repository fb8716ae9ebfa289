from tests.support.markup import PAGE

STRUCTURE = {"landmark-one-main", "region", "bypass", "page-has-heading-one", "skip-link-missing", "skip-link-broken"}
SPLASH = "<shop-root><p>One moment, the shop is being loaded for you.</p></shop-root>"


def asked(results):
    found = {path: [it for it in result.violations if it.rule_id in STRUCTURE] for path, result in results.items()}
    return {path: [it.message for it in findings] for path, findings in found.items() if findings}


def test_a_shell_is_asked_for_a_main_landmark_only_if_its_app_has_none(audit):
    vite = '<a href="#content">Skip</a><div id="root"></div><script type="module" src="/src/main.tsx"></script>'
    layout = 'export default ({children}) => <html lang="en"><body>{children}</body></html>'
    shells = {
        "with/src/index.html": PAGE.format(SPLASH),
        "without/src/index.html": PAGE.format(SPLASH),
        "vite/index.html": PAGE.format(vite),
        "next/app/layout.tsx": layout,
    }
    apps = {
        "with/src/main.ts": "start()",
        "with/src/app/layout.html": "<main><router-outlet /></main>",
        "without/src/main.ts": "start()",
        "without/src/app/layout.html": "<!-- <main> --><div><router-outlet /></div>",
        "without/src/app/layout.spec.ts": "const fixture = '<main></main>'",
        "vite/src/main.tsx": 'const App = () => <Box component="main" id="content" />',
        "next/app/page.tsx": "export default () => <div>Hello</div>",
    }
    no_main = ["This app has no main landmark."]
    assert asked(audit(shells, apps, quick=True)) == {"without/src/index.html": no_main, "next/app/layout.tsx": no_main}


def test_an_email_is_not_asked_for_landmarks_but_a_page_about_mail_is(audit):
    letter = '<p>Thank you for your order.</p><img src="logo.png">'
    results = audit(
        {
            "templates/emails/order.html": PAGE.format(letter),
            "Views/WelcomeEmail.cshtml": PAGE.format(letter),
            "templates/mail/welcome.html": PAGE.format(letter),
            "receipt.html": PAGE.format(f"<!--[if mso]><table><![endif]-->{letter}"),
            "mail/inbox.html": PAGE.format("<form><button>Delete</button></form>"),
        },
        quick=True,
    )
    assert list(asked(results)) == ["mail/inbox.html"]
    assert "image-alt" in [it.rule_id for it in results["receipt.html"].violations]


def test_one_empty_custom_element_is_a_shell_even_without_its_app(audit):
    pages = {"shell.html": PAGE.format("<shop-root></shop-root>"), "page.html": PAGE.format(SPLASH)}
    assert list(asked(audit(pages, quick=True))) == ["page.html"]

"""An empty template and the shell of a bundled app are sound. A page that has lost its content is not."""

from audits.engine.pipeline.references import referenced_files
from audits.engine.workspace import Workspace


def shell(body, head="<title>Ferries</title>"):
    return f'<!doctype html><html lang="en"><head>{head}</head><body>{body}</body></html>'


def test_an_empty_template_is_sound_and_an_empty_page_is_not(audit):
    templates = ["templates/hook.html", "Views/_Hook.cshtml", "Hook.razor", "Hook.vue", "hook.j2", "app/hook.html"]
    beside = {"app/hook.ts": "@Component({templateUrl: './hook.html'}) class Hook {}"}

    results = audit(dict.fromkeys([*templates, "index.html"], "\n"), beside)

    assert [it.status for it in results.values()] == ["audited"] * len(templates) + ["failed"]


def test_a_shell_is_sound_where_the_source_of_its_app_is_among_the_files(audit):
    root, tracker = '<div id="root"></div>', '<script src="https://stats.example/a.js"></script>'
    sound = {
        "apps/vite/index.html": shell(f'{root}<script type="module" src="/src/start.tsx"></script>'),
        "index.html": shell(f'{root}<script type="module" src="/src/main.ts"></script>'),
        "cra/public/index.html": shell(f"<noscript>Turn on JavaScript.</noscript>{root}{tracker}"),
        "ng/src/index.html": shell(f"<app-root></app-root>{tracker}"),
        "cli/public/index.html": shell(
            f'<div id="app"></div><% if (live) {{ %>{tracker}<% }} %>',
            '<link rel="icon" href="<%= BASE_URL %>a.ico"><title><%= htmlWebpackPlugin.options.title %></title>',
        ),
        "net/wwwroot/index.html": shell('<div id="app"></div><script src="_framework/blazor.webassembly.js"></script>'),
    }
    unread = {
        "apps/vite/admin.html": shell(f'{root}<script type="module" src="/src/gone.tsx"></script>'),
        "site/index.html": shell(f'{root}<script src="bundle.js"></script>'),
        "cli/index.html": shell(f"{root}<% if (live) {{ %><input><% }} %>"),
    }
    sources = ["apps/vite/src/start.tsx", "src/main.ts", "cra/src/index.js", "ng/src/main.ts", "cli/src/main.js"]

    results = audit(sound | unread, dict.fromkeys([*sources, "net/App.razor", "package.json"], "{}"))

    assert {path: (results[path].error, results[path].violations) for path in sound} == dict.fromkeys(sound, (None, []))
    assert [results[path].status for path in unread] == ["partial"] * len(unread)


def test_a_shell_that_is_sent_to_a_studio_takes_its_entry_along(lay):
    root = lay({"web/src/index.html": shell("<app-root></app-root>"), "web/src/main.ts": "start()"})
    assert referenced_files(Workspace(root), ["web/src/index.html"]) == ["web/src/main.ts"]

"""An app's own components and directives are followed with no configuration."""

import re

from audits.engine.markup.dialects import choose_dialect
from audits.engine.markup.variants import variants_of
from audits.engine.pipeline.references import referenced_files
from audits.engine.workspace import ProjectFiles, Workspace


def component(selector, template, body="", more=""):
    name = re.sub(r"\W", "", selector.title())
    return f"@Component({{selector: '{selector}', {more} template: `{template}`}})\nexport class {name} {{ {body} }}\n"


def directive(selector, body="", more=""):
    name = re.sub(r"\W", "", selector.title())
    return f"@Directive({{selector: '{selector}', {more}}})\nexport class {name} {{ {body} }}\n"


def app(*classes):
    """The files that let `page.html` use the classes."""
    names = ", ".join(re.findall(r"export class (\w+)", "".join(classes)))
    owner = (
        f"import {{{names}}} from './ui';\n@Component({{imports: [{names}], templateUrl: './page.html'}}) class P {{}}"
    )
    return {"page.ts": owner, "ui.ts": "".join(classes)}


def rendered(root, path):
    """Every variant's markup, with ? for what is unknown."""
    project = ProjectFiles(Workspace(root))
    views = choose_dialect(path, project, None).read(project.required_source(path), project).views
    texts = (variant.text for view in views for variant in variants_of(view.pieces))
    return "\n".join(re.sub(r"zq[tm]\w{8}qz", "?", it) for it in texts)


def test_inputs_are_bound_in_each_way_that_they_are_declared(check):
    button = """<button [attr.aria-label]="%s"><i class="icon"></i></button>"""
    check(
        "page.html",
        """<a-plain label="Close" /><a-plain [label]="'close' | translate" /><a-plain label="Close {{ name }}" />
        <a-plain /> <!-- fails button-name -->
        <a-plain aria="Close" [label]="null" /> <!-- fails button-name -->
        <a-signal aria-label="Close" /><a-signal [aria-label]="name" />
        <a-signal label="Close" /> <!-- fails button-name -->
        <a-listed name="Close" /><a-default /><a-heir label="Close" /><a-setter label="Close" /><a-model [label]="a" />
        <a-listed /> <!-- fails button-name -->
        <a-default label="" /> <!-- fails button-name -->
        <a-heir /> <!-- fails button-name -->
        <a-setter /> <!-- fails button-name -->
        <a-model /> <!-- fails button-name -->
        <a-flag named /><a-flag [named]="true" />
        <a-flag named="false" /> <!-- fails button-name -->""",
        app(
            component("a-plain", button % "label | translate", "@Input() label?: string; @Input() aria = ''"),
            component(
                "a-signal",
                button % "name()",
                "label = input<string>(undefined, {alias: 'aria-label'}); name = computed(() => this.label() ?? null)",
            ),
            component(
                "a-listed", button % "text", "label; get text() { return this.label }", "inputs: ['label: name'],"
            ),
            component("a-default", button % "label()", "readonly label = input('Close')"),
            component("a-heir", button % "label").replace("AHeir {", "AHeir extends APlain {"),
            component("a-setter", button % "_label", "_label = ''; @Input() set label(v: string) { this._label = v; }"),
            component("a-model", button % "label()", "label = model('')"),
            component(
                "a-flag",
                button % "label()",
                "named = input(false, {transform: booleanAttribute}); label() { return this.named() ? 'Go' : null }",
            ),
        ),
    )


def test_what_code_may_change_is_unknown_and_never_absent(check):
    button = """<button [attr.aria-label]="label"></button>"""
    check(
        "page.html",
        """<a-init /><a-any /><a-field /><a-loop /><a-turned label="" /><a-typed /><a-written /><a-broken />
        <a-group><a-plain /></a-group><a-plain #one /><button (click)="one.label = 'A'">Name it</button>
        <a-finder><input></a-finder><button aNamer></button><a-cycle /><a-link (click)="go()" />
        <p (click)="go()"><a aRouted>Go</a></p>""",
        app(
            component("a-plain", button, "@Input() label"),
            component("a-init", button, "@Input() label; ngOnInit() { this.label ??= this.words.close }"),
            component("a-any", button, "@Input() label; ngOnInit() { Object.assign(this, this.options) }"),
            component("a-field", button, "label = ''"),
            component("a-loop", f"@for (label of labels; track label) {{ {button} }}", "@Input() label"),
            component("a-turned", button, "@Input({transform: orDefault}) label"),
            component("a-typed", f"""{button}<input aria-label="Name" [(ngModel)]="label">""", "@Input() label"),
            component("a-written", "<button #b></button>", "f() { this.b.nativeElement.setAttribute('title', 'A') }"),
            component("a-broken", "<button></button>@if (a) {"),
            component("a-group", "<ng-content />", "@ContentChild(APlain) it; ngOnInit() { this.it.label = 'A' }"),
            component("a-finder", "<ng-content />", "f(host: ElementRef) { find(host).setAttribute('id', this.id) }"),
            component("a-cycle", f"{button}<a-cycle />", "get label() { return words(this.label) }"),
            component("a-link", """<a [href]="url">Go</a>""", "@Input() url"),
            directive("[aRouted]", more="hostDirectives: [RouterLink]"),
            directive("[aNamer]", "constructor(it: ElementRef) { it.nativeElement.textContent = words() }"),
        ),
    )


def test_content_goes_to_its_slot(check):
    check(
        "page.html",
        """<a-button>Save</a-button><a-button>@if (a) { A } @else { B }</a-button><a-fallback></a-fallback>
        <a-button> <mat-icon>save</mat-icon> </a-button> <!-- fails button-name -->
        <a-card><b heading>Fares</b>Text</a-card><a-card><ng-container ngProjectAs="[heading]">A</ng-container></a-card>
        <a-card>@if (a) { <b heading>Fares</b> } @else { <b heading>Times</b> }</a-card><a-relay>Save</a-relay>
        <a-card><b>Fares</b></a-card> <!-- fails button-name -->
        <a-relay /> <!-- fails button-name -->
        <a-outlet>Save</a-outlet>
        <a-outlet /> <!-- fails button-name -->
        <a-closed><img src="a.png"></a-closed> <!-- fails image-alt -->""",
        app(
            component("a-button", "<button><ng-content /></button>"),
            component("a-fallback", "<button><ng-content>OK</ng-content></button>"),
            component("a-card", """<button><ng-content select="[heading]" /></button><ng-content />"""),
            component("a-relay", "<a-button><ng-content /></a-button>", more="imports: [AButton],"),
            component(
                "a-outlet",
                """<button><ng-container *ngTemplateOutlet="custom || own" /></button>
                <ng-template #own><ng-content /></ng-template>""",
                "@Input() custom",
            ),
            component("a-closed", """<p *ngIf="open"><ng-content /></p>""", "@Input() open = false"),
        ),
    )


def test_a_wrapper_must_pass_the_id_on(check):
    accessor = "id = input<string>(); value = ''; writeValue(it) { this.value = it }"
    check(
        "page.html",
        """<label [for]="key">A</label><a-passes [id]="key" formControlName="a" /><a-own label="B" /><a-own label="C" />
        <label>D <a-drops formControlName="d" /></label>
        <a-passes formControlName="e" /> <!-- fails label -->
        <a-own /> <!-- fails label -->""",
        app(
            component("a-passes", """<input [attr.id]="id()" [value]="value">""", accessor),
            component("a-drops", """<input [value]="value">""", accessor),
            component(
                "a-own",
                """<label *ngIf="label as text" [for]="id">{{ text }}</label><input [id]="fieldId">""",
                "@Input() label; id = `field-${next++}`; get fieldId() { return this.id }",
            ),
        ),
    )


def test_hosts_get_the_bindings_and_listeners_of_their_classes(check):
    pressable = "host: {role: 'button', '[attr.tabindex]': 'off() ? -1 : 0', '(keydown)': 'press($event)'}"
    check(
        "page.html",
        """<div aPress (click)="go()">Go</div><div aComposed (click)="go()">Go</div><p aStop>A</p><p aTooltip>B</p>
        <div aInert (click)="go()">Go</div> <!-- fails click-without-keyboard -->
        <div aCopy>Copy</div> <!-- fails click-without-keyboard -->
        <button aIcon="x" label="Close"></button><a-chip (click)="go()">Go</a-chip>
        <button aIcon="x"></button> <!-- fails button-name -->
        <a-tile (click)="go()">Go</a-tile> <!-- fails click-without-keyboard -->
        <a-tile libraryButton (click)="go()">Go</a-tile><a-button (click)="go()">Go</a-button>
        <a-button [disabled]="true" (click)="go()">Go</a-button>""",
        app(
            directive("[aPress]", "off = input(false)", pressable),
            directive("[aComposed]", more="hostDirectives: [Apress]"),
            directive("[aStop]", "@HostListener('click', ['$event']) stop(e: Event): void { e.stopPropagation(); }"),
            directive("[aTooltip]", "@HostListener('click') hide() { this.shown = false }"),
            directive("[aInert]"),
            directive("div[aCopy]:not(.off)", "@HostListener('click') copy() { this.clipboard.copy() }"),
            component("button[aIcon]", "<svg></svg>", "@HostBinding('attr.aria-label') @Input() label; @Input() aIcon"),
            component("a-chip", "<ng-content />", "click = output()"),
            component("a-tile", "<ng-content />"),
            component("a-button", """<button [disabled]="disabled"><ng-content /></button>""", "@Input() disabled"),
        ),
    )


def test_a_component_is_audited_inside_its_own_host(check):
    check(
        "ui.ts",
        component("a-menu", """<button role="menuitem">A</button>""", more="host: {role: 'menu'},")
        + component("a-hosted", "A", more="host: {role: 'unheard-of'},")
        + component("a-item", "<li>A</li>")
        + component("ul[aList]", "<li>A</li>")
        + component("a-stop", """<p (click)="keep($event)">A</p>""", "keep(e) { e.preventDefault() }")
        + component("a-bad", """<img src="a.png"> <!-- fails image-alt -->"""),
    )


MONOREPO = {
    "tsconfig.json": '{"compilerOptions": {"paths": {"@shop/ui": ["libs/ui/index.ts"]}}}',
    "libs/ui/index.ts": "export * from './ui.module'",
    "libs/ui/ui.module.ts": """import {AppLogo, Img} from './logo'; const ALL = [AppLogo, Img];
        @NgModule({declarations: ALL, exports: [...ALL]}) export class UiModule {}""",
    "libs/ui/logo.ts": """@Component({selector: 'app-logo', templateUrl: './logo.html', styleUrls: ['./logo.css']})
        export class AppLogo {}"""
    + directive("img", more="host: {loading: 'lazy'}"),
    "libs/ui/logo.html": "<b>Shared</b>",
    "shop/shop.module.ts": """import {UiModule} from '@shop/ui'; import {Home} from './home';
        @NgModule({declarations: [Home], imports: [UiModule.forRoot()]}) export class ShopModule {}""",
    "shop/home.ts": "@Component({templateUrl: './home.html', standalone: false}) export class Home {}",
    "shop/home.html": "<app-logo /><img>",
    "shop/logo.ts": component("app-logo", "<b>Unused</b>"),
    "admin/logo.ts": component("app-logo", "<b>Admin</b>"),
    "admin/home.html": '<app-logo [a]="b" /><img>',
}


def test_each_app_gets_the_components_of_its_own_scope(lay):
    root = lay(MONOREPO)
    shop, admin = rendered(root, "shop/home.html"), rendered(root, "admin/home.html")
    assert ("Shared" in shop, 'loading="lazy"' in shop) == (True, True)
    assert ("Admin" in admin, "loading" in admin) == (True, False)


def test_an_upload_carries_all_that_resolution_needs(lay, tmp_path_factory):
    root, sent = lay(MONOREPO), tmp_path_factory.mktemp("sent")
    paths = referenced_files(Workspace(root), ["shop/home.html"])
    for path in ["shop/home.html", *paths]:
        (sent / path).parent.mkdir(parents=True, exist_ok=True)
        (sent / path).write_bytes((root / path).read_bytes())
    assert rendered(sent, "shop/home.html") == rendered(root, "shop/home.html")
    assert "admin/logo.ts" not in paths


def test_styles_keep_to_their_component_unless_it_has_no_encapsulation(lay):
    root = lay(
        {"page.html": "<a-own /><a-all />"}
        | app(
            component("a-own", "A", more="styleUrl: './own.css',"),
            component("a-all", "B", more="styleUrl: './all.css', encapsulation: ViewEncapsulation.None,"),
        )
    )
    project = ProjectFiles(Workspace(root))
    (view,) = choose_dialect("page.html", project, None).read(project.required_source("page.html"), project).views
    assert [(it.path, it.scope) for it in view.stylesheets] == [("own.css", "ui.ts"), ("all.css", None)]


def test_a_component_with_no_known_scope_gets_the_projects_directives(check):
    beside = {
        "sort.ts": "@Directive({selector: '[appSort]', host: {'(click)': 'sort()'}}) export class Sort {}",
        "list.ts": "@Component({selector: 'app-list', templateUrl: './list.html'}) export class List {}",
    }
    check("list.html", "<p appSort>{{ name }}</p> <!-- fails click-without-keyboard -->", beside)

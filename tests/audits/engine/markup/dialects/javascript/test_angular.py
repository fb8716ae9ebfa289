import pytest

from audits.engine.markup.dialects import choose_dialect
from audits.engine.pipeline.discovery import find_auditable
from audits.engine.workspace import ProjectFiles, Workspace

OWNER = "@Component({templateUrl: './%s', styleUrls: ['./look.css']})\nexport class A {}"


def test_bindings_that_give_names_pass(check):
    check(
        "a.html",
        """<img [src]="url" [alt]="name"><img [ngSrc]="url" alt="{{ 'logo' | translate: {a: 1} }}">
        <img src="a.png" [attr.alt]="item?.title ?? ''"><img src="a.png" i18n-alt alt="Chart">
        <button (click)="close()" [attr.aria-label]="'close' | translate"><i class="x"></i></button>
        <button [ariaLabel]="label"></button><button [innerHTML]="html"></button><h2 [textContent]="title"></h2>
        <button translate="save"></button><button [translate]="key"></button><a routerLink="/" jhiTranslate="a"></a>
        <label [for]="'f-' + i">A</label><input id="f-{{i}}"><label [attr.for]="id">B</label><input [id]="id">
        <label [htmlFor]="`g-${n}`">C</label><select [attr.id]="'g-' + n"></select>
        <div role="button" tabindex="0" (click)="go()" (keydown.enter)="go()" (keydown.space)="go()">Go</div>
        <div (click)="$event.stopPropagation()">Inside</div><div appPressable (click)="go()">Go</div>
        <button pButton label="Save"></button><button><ng-content /></button><a [routerLink]="['/a']">{{ a<b }}</a>
        <div role="checkbox" tabindex="0" [attr.aria-checked]="on" [attr.aria-label]="class"></div>
        <input type="file" class="picker" #picker><button (click)="picker.click()">Upload</button>
        <p>{{ `${id | slice: 0 : 5}…` }}</p>
        <p>Write to help@example.com or @for free</p><p ngNonBindable>{{ not code }} @if (a) {</p>""",
    )


def test_faults_are_found_behind_bindings(check):
    check(
        "a.html",
        """<img [src]="url" appLazyLoad> <!-- fails image-alt -->
        <img [src]="url" [attr.alt]="null"> <!-- fails image-alt -->
        <input [(ngModel)]="name" [id]="'name'" appMask> <!-- fails label -->
        <select formControlName="size"><option [ngValue]="1">S</option></select> <!-- fails select-name -->
        <div (click)="open()" [class.on]="on" [ngClass]="{a: b}">{{ name }}</div> <!-- fails click-without-keyboard -->
        <span routerLink="/home">Home</span> <!-- fails click-without-keyboard -->
        <a (click)="open()">Open</a> <!-- fails click-without-keyboard -->
        <a [routerLink]="['/']"><i class="home"></i></a> <!-- fails link-name -->
        <button [attr.aria-label]="busy ? 'Stop' : null" [disabled]="off"></button> <!-- fails button-name -->
        <button [tabindex]="3">Go</button> <!-- fails tabindex -->
        <p [style.color]="'#ccc'" [ngStyle]="{'background-color': '#fff'}">Pale</p> <!-- fails color-contrast -->
        <iframe [src]="url | safe:'url'" [hidden]="off"></iframe> <!-- fails frame-title -->""",
    )


def test_every_arm_of_every_block_is_audited(check):
    check(
        "a.html",
        """@let total = items.length + ';';
        @if (a > 1; as b) { <p>A } @else if (check(')')) {
          <img src="a"> <!-- fails image-alt -->
        } @else { <button>@if (busy) { Wait } @else { Save }</button> }
        <ul>@for (item of items; track item.id) { <li>{{ item }}</li> } @empty {
          <li><img src="a"></li> <!-- fails image-alt -->
        }</ul>
        <button>@switch (mode) { @case ('a') @case ('b') { A } @default { B } }</button>
        @defer (on viewport) { <app-chart /> } @placeholder (minimum 5ms) {
          <img src="a"> <!-- fails image-alt -->
        } @error { <p>Failed</p> }
        <button>{n, plural, =0 {None} other {{{ n }} items}}</button>
        <p>{kind, select, a {A} other {<img src="a">}}</p> <!-- fails image-alt -->""",
    )


def test_structural_directives_and_references_are_followed(check):
    check(
        "a.html",
        """<button><span *ngIf="busy; else idle">Wait</span></button><ng-template #idle>Save</ng-template>
        <button><ng-container *ngIf="a; then idle else idle"></ng-container></button>
        <button><span *ngIf="a">A</span><span *ngIf="!a">B</span></button>
        <button [ngSwitch]="mode"><b *ngSwitchCase="modes.a">A</b><b *ngSwitchDefault>B</b></button>
        <ul><ng-container *ngFor="let a of b"><ng-container *ngTemplateOutlet="row; context: {a}" /></ng-container></ul>
        <ng-template #row let-a><li><ul><ng-container *ngTemplateOutlet="row" /></ul></li></ng-template>
        <button><ng-container *ngTemplateOutlet="icon" /></button> <!-- fails button-name -->
        <ng-template #icon><i class="x"></i></ng-template>
        <button><ng-template [ngTemplateOutlet]="passedIn"></ng-template></button>
        <button><span *ngIf="wide">Menu</span></button> <!-- fails button-name -->
        <ng-template #dialog><img src="a"></ng-template> <!-- fails image-alt -->""",
    )


def test_material_is_judged_by_what_it_renders(check):
    check(
        "a.html",
        """<mat-form-field><mat-label>{{ 'name' | translate }}</mat-label>
          <input matInput placeholder="Jo"></mat-form-field>
        <mat-form-field><mat-label>Size</mat-label><mat-select><mat-option>S</mat-option></mat-select></mat-form-field>
        <mat-form-field><mat-select [attr.aria-label]="a"></mat-select></mat-form-field>
        <mat-form-field><ng-content /><input matInput></mat-form-field>
        <mat-form-field><input matInput formControlName="a"></mat-form-field> <!-- fails label -->
        <mat-form-field><mat-select formControlName="a" /></mat-form-field> <!-- fails aria-input-field-name -->
        <button mat-icon-button aria-label="Delete"><mat-icon>delete</mat-icon></button>
        <button mat-icon-button matTooltip="Edit"><mat-icon>edit</mat-icon></button> <!-- fails button-name -->
        <button mat-mini-fab><mat-icon aria-hidden="false" aria-label="Add">add</mat-icon></button>
        <mat-icon (click)="close()">close</mat-icon> <!-- fails click-without-keyboard -->
        <mat-card (click)="open()"><mat-card-title>A</mat-card-title></mat-card> <!-- fails click-without-keyboard -->
        <mat-checkbox (click)="a()">Agree</mat-checkbox><mat-checkbox [aria-label]="label(row)" />
        <mat-checkbox [checked]="on" /> <!-- fails label -->
        <table mat-table [dataSource]="rows"><ng-container matColumnDef="a">
          <th mat-header-cell *matHeaderCellDef mat-sort-header>A</th><td mat-cell *matCellDef="let r">{{ r.a }}</td>
          </ng-container><tr mat-header-row *matHeaderRowDef="columns"></tr>
          <tr mat-row *matRowDef="let r; columns: columns" (click)="a(r)"></tr> <!-- fails click-without-keyboard -->
        </table>""",
    )


def test_inline_templates_are_audited_with_their_styles(check):
    check(
        "a.ts",
        r"""// Überschrift 🙂
        @Component({ styles: [`.pale { color: #ccc; background: #fff }`], template: `
          <p [class.pale]="off">\`Text\`</p> <!-- fails color-contrast -->
          <button>${LABEL}</button>
          <img [src]="url"> <!-- fails image-alt -->
        ` }) export class A {}
        @Component({ template: "<img src=\"a\" alt=\"A\">" +
          '<input>' }) class B {} /* fails label */""",
    )


def test_a_template_gets_the_styles_of_the_component_that_names_it(check):
    beside = {"x/a.ts": OWNER % "views/b.html", "x/look.css": ":host p { color: #ccc; background: #fff }"}
    check("x/views/b.html", "<p>{{ text }}</p> <!-- fails color-contrast -->", beside)


@pytest.mark.parametrize(
    ("text", "is_angular"),
    [
        ('<p *ngIf="a">A</p>', True),
        ('<img [alt]="a">', True),
        ("@if (a) { <p>A</p> }", True),
        ("<router-outlet />", True),
        ("<p>{{ a }}</p>", False),
        ('{% if a %}<p [a]="b">A</p>{% endif %}', False),
        ("<p>Use [a]=b (or not)</p><pre>@if (a) { }</pre><script>a('<p *ngIf=\"a\">')</script>", False),
        ('<html amp><p [text]="a"></p></html>', False),
    ],
)
def test_a_template_is_recognised_by_its_syntax(lay, text, is_angular):
    project = ProjectFiles(Workspace(lay({"a.html": text, "a.ts": OWNER % "other/a.html"})))
    assert (choose_dialect("a.html", project, None).name == "angular") == is_angular


def test_only_scripts_with_inline_templates_are_picked_from_a_folder(lay):
    inline = "@Component({template: '<p>A</p>'}) class A {}"
    root = lay({"a.ts": inline, "a.spec.ts": inline, "b.ts": OWNER % "b.html", "c.ts": "export const template = 1"})
    assert find_auditable(root, [root]) == ["a.ts"]


def test_broken_syntax_makes_the_file_partial_and_says_where(audit):
    broken = ["@if (a) { <img>", "@repeat (3) { <img> }", "@else { <img> }", "{{ a + }}", "{{ a <img>", "</div>"]
    results = audit({f"{number}.html": f'<p [id]="a">A</p>\n{text}' for number, text in enumerate(broken)})
    assert {(it.status, it.error[:7], len(it.violations)) for it in results.values()} == {("partial", "Line 2:", 0)}


def test_components_may_supply_the_table_or_tie_the_label(check):
    check(
        "a.html",
        """<h2>All</h2><app-table><ng-template let-row><td [id]="a"><button>Edit</button></td></ng-template></app-table>
        <clr-select-container><label>Size</label><select clrSelect></select></clr-select-container>""",
    )

import re

import pytest

from audits.engine.markup.dialects.jsx.frontend import FRONTEND
from audits.engine.markup.unknowns import for_people
from audits.engine.markup.variants import variants_of
from audits.engine.workspace import ProjectFiles, Workspace

UI = {
    "tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./*"]}}}',
    "ui/index.ts": "export * from './button'; export * from './form'; export {default as Field} from './field'",
    "ui/cn.ts": """import {clsx} from "clsx"; import {twMerge} from "tailwind-merge";
        export function cn(...inputs) { return twMerge(clsx(inputs)) }""",
    "ui/button.tsx": """import {Slot} from "@radix-ui/react-slot"; import {cva} from "class-variance-authority";
        import {cn} from "./cn";
        const looks = cva("px-4", {variants: {tone: {plain: "text-black", pale: "text-gray-400 bg-white"}},
          defaultVariants: {tone: "plain"}, compoundVariants: [{tone: ["pale"], className: "italic"}]});
        export const Button = React.forwardRef(({className, tone, asChild = false, ...props}, ref) => {
          const Comp = asChild ? Slot : "button";
          return <Comp className={cn(looks({tone, className}))} ref={ref} {...props} />;
        });
        Button.displayName = "Button";""",
    "ui/field.tsx": """export default function Field({label, ...rest}) {
          const id = useId();
          return <p>{label && <label htmlFor={id}>{label}</label>}<input id={id} {...rest} /></p>;
        }""",
    "ui/form.tsx": """import {Slot} from "@radix-ui/react-slot";
        const Item = React.createContext({});
        const useField = () => {
          const item = React.useContext(Item);
          if (!item) throw new Error("No item");
          const {id} = item;
          return {fieldId: `${id}-field`, ...useState()};
        };
        export const FormItem = (props) => {
          const id = React.useId();
          return <Item.Provider value={{id}}><div {...props} /></Item.Provider>;
        };
        export const FormLabel = (props) => { return <label htmlFor={useField().fieldId} {...props} /> };
        export const FormControl = (props) => { const {fieldId} = useField(); return <Slot id={fieldId} {...props} /> }
        export const Input = (props) => <input {...props} />;
        export const Forgetful = ({id, ...rest}) => <input {...rest} />;""",
}


@pytest.fixture
def rendered(lay):
    """The variants of the first component of a file, with … for what is unknown."""

    def rendered(use, definitions="", beside=None):
        source = f"import {{Button, Field}} from '@/ui'; export const App = () => <>{use}</>; {definitions}"
        project = ProjectFiles(Workspace(lay({"App.tsx": source, "package.json": "{}", **UI, **(beside or {})})))
        view = FRONTEND.read(project.required_source("App.tsx"), project).views[0]
        texts = (re.sub(r"\s+", " ", for_people(it.text)) for it in variants_of(view.pieces))
        plain = (it.replace("className", "class").replace("'", '"') for it in texts)
        return sorted({re.sub(r'(?<==") | (?=" |">)', "", it) for it in plain})

    return rendered


def test_a_fault_that_a_call_causes_is_reported_at_that_call(check):
    check(
        "App.tsx",
        """import {Button, Field, FormItem, FormLabel, FormControl, Input, Forgetful} from "@/ui";
        import {Trash} from "lucide-react";
        export const App = ({user, ...rest}) => <div>
          <Button><Trash /></Button> {/* fails button-name */}
          <Button aria-label={t("delete")}><Trash /></Button><Button {...rest}><Trash /></Button>
          <Button>{user.name}</Button><Button asChild><a href="/">Home</a></Button>
          <Field label={t("name")} /><Field label="Town" /><Field aria-label="Search" /><Field {...rest} />
          <Field name="street" /> {/* fails label */}
          <label htmlFor="a">A</label><Input id="a" />
          <label htmlFor="b">B</label><Forgetful id="b" /> {/* fails label */}
          <FormItem><FormLabel>Age</FormLabel><FormControl><Input {...field} /></FormControl></FormItem>
          <FormItem><FormLabel>Notes</FormLabel><Editor /></FormItem>
          <FormItem><FormControl><Input {...field} /></FormControl></FormItem> {/* fails label */}
        </div>;""",
        UI,
    )


def test_a_fingerprint_survives_a_field_that_is_added_above(audit):
    page = """import {FormItem, FormLabel, FormControl} from "@/ui";
        const useField = () => { const field = load(); return {name: field.name} };
        export const App = () => { %s const {name} = useField(); return <p>%s
          <FormItem><FormControl><input name={name} /></FormControl></FormItem></p> }"""
    more = (
        "const other = useField();",
        "<FormItem><FormLabel>A</FormLabel><FormControl><input /></FormControl></FormItem>",
    )
    results = (audit({**UI, "App.tsx": page % it})["App.tsx"] for it in (("", ""), more))
    [before], [after] = ([it.fingerprint for it in result.violations] for result in results)
    assert before == after


@pytest.mark.parametrize(
    ("use", "definitions", "variants"),
    [
        (
            '<A id="x" title="t" />',
            'const A = ({title, ...r}) => <b id="a" {...r} lang="en" />',
            ['<b id="x" lang="en" />'],
        ),
        ('<A {...{id: "x"}} id={undefined} />', "const A = (p) => <b {...p} />", ["<b />"]),
        ("<A /><A as='i' />", "const A = ({as: T = 'b', n = 'x'}) => <T>{n}</T>", ["<b>x</b><i>x</i>"]),
        ("<A n={a ? 'y' : undefined} />", "const A = ({n = 'x'}) => <b>{n}</b>", ["<b>…</b>"]),
        ("<A on />", "function A(p) { if (!p.on) return <i />; return <b /> }", ["<b />"]),
        ("<A on={a} />{a && <u />}", "const A = ({on}) => on ? <b /> : <i />", ["<b /><u />", "<i />"]),
        ("<A {...more} />", "const A = ({on}) => on ? <b /> : <i />", ["<b />", "<i />"]),
        ("<A>{(n) => <b>{n}</b>}</A>", "const A = ({children}) => <p>{children('x')}</p>", ["<p><b>x</b></p>"]),
        (
            "<A icon={B} end={<u />} />",
            "const A = ({icon: I, end}) => <I>{end}</I>, B = (p) => <b {...p} />",
            ["<b><u /></b>"],
        ),
        ("<A.B /><A />", "const A = Object.assign(() => <i />, {B: () => <b />})", ["<b /><i />"]),
        (
            "<A.B /><A />",
            "function A({n}) { return <i>{n}</i> }; A.B = () => <b />; A.defaultProps = {n: 1}",
            ["<b /><i>1</i>"],
        ),
        (
            "<A n='x' />",
            "class A extends C { row() { return <b>{this.props.n}</b> } render() { return this.row() } }",
            ["<b>x</b>"],
        ),
        ("<A id='x' />", "const B = (p) => <b {...p} />, A = styled(B)`color: red`", ['<b id="x" class="A …" />']),
        ("<A><b /></A>", "const A = ({children}) => cloneElement(children, {id: 'x'})", ['<b id="x" />']),
        ("<A />", "const A = lazy(() => import('./ui/form').then((m) => ({default: m.Input})))", ["<input />"]),
        ("<A />", "const A = () => <b><A /></b>", ["<b><A /></b>"]),
        ("<A />", "const A = () => <b>{a +}</b>", ["<A />"]),
        ("<A />", "import * as D from 'd'; const A = D.Root", ['<A data-a11y-from="d:Root" />']),
        (
            "{all.map((it) => <it.icon />)}",
            "import {X, Y} from 'i'; const all = [{icon: X}, {icon: Y}]",
            ['<it.icon data-a11y-from="i:X" />'],
        ),
        (
            "<A />",
            "const A = ({onClick}) => <b onClick={(e) => { if (onClick) { stop(e); onClick(e) } }} />",
            ["<b />"],
        ),
        (
            "<A onClick={go} />",
            "const A = (p) => <b onClick={p.onClick} role={p.onClick && 'button'} />",
            ['<b onClick="go" role="button" />'],
        ),
        (
            "<A><b /><i /></A>",
            "const A = (p) => Children.map(p.children, (it) => cloneElement(it, {id: 'x'}))",
            ['<b id="x" /><i id="x" />'],
        ),
        ("<A><b /></A>", "const A = ({children}) => <p>{wire(children)}</p>", ["<A><b /></A>"]),
        ("<A n={2} />", "const A = ({n}) => { const H = 'h' + n; return [1, 2].includes(n) && <H /> }", ["<h2 />"]),
        ("<A n='x' />", "const A = ({n}) => { const a = {}; a.id = n; return <b {...a} /> }", ["<b … />"]),
        ("<Button />", "", ['<button class="px-4 text-black" />']),
        (
            "<Button tone='pale' className='p-1 text-red-700' />",
            "",
            ['<button class="bg-white italic p-1 text-red-700" />'],
        ),
        (
            "<Button className={on && 'text-white'} />",
            "",
            ['<button class="px-4 text-black" />', '<button class="px-4 text-white" />'],
        ),
        ("<Button asChild><a className='b' /></Button>", "", ['<a class="px-4 text-black b" />']),
    ],
)
def test_what_a_use_renders(rendered, use, definitions, variants):
    assert rendered(use, definitions) == variants

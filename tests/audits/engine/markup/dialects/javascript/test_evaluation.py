import pytest

from audits.engine.markup.dialects.javascript.evaluation import resolve, truth_of
from audits.engine.markup.dialects.javascript.modules import Modules
from audits.engine.markup.dialects.javascript.syntax import Frame, parse_expression
from audits.engine.markup.dialects.javascript.synthetic import absent, constant
from audits.engine.markup.dialects.javascript.values import condition_of, literal_of
from audits.engine.source import SourceText
from audits.engine.workspace import ProjectFiles, Workspace


def expression(code, frame=None):
    return parse_expression(code, SourceText(f" {code} "), 1, frame)


def exported(root, path):
    return resolve(Modules(ProjectFiles(Workspace(root))).exported(path, "result"))


@pytest.fixture
def frame():
    user = expression("user.id")
    return Frame(7, {"label": absent(user), "size": constant("sm", user), "id": user, "title()": constant("", user)})


@pytest.mark.parametrize(
    ("code", "truth"),
    [
        ("label && open", False),
        ("open && label", False),
        ("open || size", True),
        ("open || label", None),
        ("size === 'sm' && !label", True),
        ("label == null", True),
        ("label === null", False),
        ("label?.length > 0", False),
        ("typeof size !== 'string'", False),
        ("({sm: 0, lg: 1})[size]", False),
        ("({lg: 1, ...more})[size]", None),
        ("({sm: false, ...more})[size]", None),
        ("title() || (label ?? '')", False),
        ("id == 'a'", None),
    ],
)
def test_a_condition_is_settled_only_by_what_is_known(frame, code, truth):
    assert truth_of(expression(code, frame)) is truth


def test_a_prop_has_the_callers_code_and_a_local_name_is_marked(frame):
    assert condition_of(expression("size && id === chosen.id", frame)) == "user.id === chosen′7.id"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("const {a = 'x', ...rest} = {b: 'y'}; export const result = a + '-' + rest.b + (rest.a ?? '')", "x-y"),
        ("function f(n) { switch (n) { case 1: case 2: return 'few'; default: return 'many' } }; F", "few"),
        ("function f(n) { let a = 'one'; if (n > 1) a = 'more'; return a }; F", "more"),
        ("function f(n) { n = other(); return n }; F", None),
        ("function f(n) { const a = {}; a.b = 'x'; return a.b ?? 'none' }; F", None),
        ("function f(n) { let a = 'x'; run(() => { a = 'y' }); return a }; F", None),
        ("function f(n) { for (const a of all) return 'x'; return 'y' }; F", None),
        ("function f(n) { return f(n) }; F", None),
    ],
)
def test_only_what_cannot_change_is_known(lay, code, text):
    root = lay({"a.ts": code.replace("; F", "; export const result = f(2)")})
    assert literal_of(exported(root, "a.ts")) == text


def test_imports_are_followed_through_barrels_aliases_and_workspaces(lay):
    root = lay(
        {
            "tsconfig.base.json": '{/* shared */ "compilerOptions": {"paths": {"#lib/*": ["libs/*"],},}}',
            "web/tsconfig.json": '{"extends": "../tsconfig.base", "compilerOptions": {"strict": true}}',
            "web/package.json": "{}",
            "web/vite.config.ts": "export default {resolve: {alias: {parts: path.resolve(__dirname, './src/bits')}}}",
            "web/src/main.ts": """import a, {b as second} from "#lib/one"; import * as all from "parts/two.js";
                import {d} from "@acme/ui/four"; import {e} from "@/five";
                export const result = `${a}${second}${all.inner.c}${d}${e}`""",
            "libs/one/index.ts": "export * from '.'; export * from './b'; export {a as default} from './b'",
            "libs/one/b.ts": "const first = 'a'; export const b = 'b'; export {first as a}",
            "web/src/bits/two.ts": "export * as inner from './three'",
            "web/src/bits/three.jsx": "export const c = 'c'",
            "ui/package.json": '{"name": "@acme/ui", "exports": {"./*": {"import": "./dist/*.mjs"}}}',
            "ui/src/four.tsx": "export const d = 'd'",
            "web/src/five.js": "export const e = 'e'",
            "web/src/other.ts": "import * as Dialog from '@radix-ui/react-dialog'; export const result = Dialog.Root",
        }
    )
    assert literal_of(exported(root, "web/src/main.ts")) == "abcde"
    assert exported(root, "web/src/other.ts").code == "@radix-ui/react-dialog:Root"

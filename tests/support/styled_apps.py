"""Small apps in one repository, one for each way of styling.

A line that is to fail ends with the colour that the finding must name.
"""

import json
import re


def manifest(name="app", **dependencies):
    return json.dumps({"name": name, "dependencies": dependencies})


def jsx(*lines, imports=""):
    return "\n".join([imports, "export default () => <div>", *lines, "</div>"])


SHELL = '<html><body class="{}"><div id="root"></div><script type="module" src="/src/main.ts"></script></body></html>'
FILES = {
    # Vite and Tailwind 4, with a package that it shares
    "four/package.json": manifest(tailwindcss="^4.1.0", kit="workspace:*", swiper="^11.0.0"),
    "four/index.html": SHELL.format("bg-night text-white"),
    "four/src/main.ts": "import 'swiper/css'\nimport './index.css'",
    "four/src/index.css": """@import "tailwindcss";\n@import "./theme.css";\n@plugin "some-plugin";
        @utility muted { @apply text-dusk; }""",
    "four/src/theme.css": "@theme {\n  --color-night: #111111;\n  --color-dusk: #444444;\n}",
    "four/src/Card.tsx": jsx(
        "<p>White on the shell's black</p>",
        '<p className="text-dusk">Theme</p>{/* #444444 */}',
        '<p className="muted">Applied</p>{/* #444444 */}',
        '<p className="text-[#333333] md:text-[#454545]">Wide screen</p>{/* #454545 */}',
        '<div className="max-h-0 overflow-hidden"><p className="text-dusk">Collapsed</p></div>{/* #444444 */}',
    ),
    "four/src/Covered.tsx": jsx(
        '<div className="fixed inset-0 z-40"><div className="absolute inset-0 bg-black/10" /></div>',
        '<p className="text-dusk">Behind a backdrop</p>{/* #444444 */}',
    ),
    "kit/package.json": manifest("kit"),
    "kit/Hint.tsx": jsx('<p className="text-dusk">Shared</p>{/* #444444 */}'),
    # Next and Tailwind 3
    "three/package.json": manifest(tailwindcss="^3.4.0", next="14"),
    "three/preset.js": "const faint = (n) => `#${n}${n}${n}`\n"
    "module.exports = {theme: {extend: {colors: {a: faint('aa')}}}}",
    "three/tailwind.config.ts": """import colors from 'tailwindcss/colors'
        throw new Error('It must not run')
        export default {
          presets: [require('./preset')],
          theme: {extend: {
            colors: {brand: {DEFAULT: '#bbbbbb'}, cool: colors.slate},
            textColor: ({theme}) => ({soft: theme('colors.brand.DEFAULT')}),
          }},
          plugins: [require('tailwindcss-animate')],
        } satisfies Config""",
    "three/app/layout.tsx": "import './site.css'\n"
    "export default (p) => <html><body className={cn('bg-white', x && 'bg-black')} /></html>",
    "three/app/site.css": "@tailwind base;@tailwind components;@tailwind utilities;\n"
    "@layer components { .note { @apply animate-in text-brand } }",
    "three/app/page.tsx": jsx(
        '<p className="text-gray-400">Version 3 has its own palette</p>{/* #9ca3af */}',
        '<p className="text-cool-400">From colors</p>{/* #94a3b8 */}',
        '<p className="text-a">Preset</p>{/* #aaaaaa */}',
        '<p className="text-soft">Function</p>{/* #bbbbbb */}',
        '<p className="note">Applied</p>{/* #bbbbbb */}',
        '<p className="note text-black">A utility wins</p>',
        '<p className="text-dusk">The other app has this class</p>',
        "<p className={a.text}>Module</p>{/* #cccccc */}",
        "<p className={b.text}>The same name in another</p>",
        imports="import a from './a.module.scss'; import b from './b.module.css'",
    ),
    "three/app/a.module.scss": "$c: #ccc; .text { color: $c }",
    "three/app/b.module.css": ".text { color: #000 }",
    # Vue, with Sass from an alias, the bundler's prelude, an installed package, and Less
    "vue/package.json": manifest(tones="1.0.0"),
    "vue/index.html": SHELL.format(""),
    "vue/vite.config.js": "export default {css: {preprocessorOptions: {scss: {"
    "additionalData: `@use '@/vars' as *;`}}}}",
    "vue/node_modules/tones/package.json": json.dumps({"sass": "lib/index.scss"}),
    "vue/node_modules/tones/lib/index.scss": ".toned { color: #a1a1a1 }",
    "vue/src/main.ts": "import './site.scss'\nimport './old.less'",
    "vue/src/_vars.scss": "$faint: #a2a2a2;",
    "vue/src/site.scss": "@import '~tones';\nbody { background: #fff; color: #000 }",
    "vue/src/old.less": "@import 'shades';\n.old { color: lighten(@ink, 0%) }",
    "vue/src/shades.less": "@ink: #a3a3a3;",
    "vue/src/Page.vue": """<template><div>
        <p class="toned">Package</p><!-- #a1a1a1 -->
        <p class="own">Prelude</p><!-- #a2a2a2 -->
        <p class="old">Less</p><!-- #a3a3a3 -->
        </div></template><style lang="scss" scoped>.own { color: $faint }</style>""",
    # Angular, with a load path and a child on the same page
    "ng/angular.json": json.dumps(
        {
            "projects": {
                "shop": {
                    "root": "",
                    "architect": {
                        "build": {
                            "options": {
                                "styles": ["src/styles.scss"],
                                "stylePreprocessorOptions": {"includePaths": ["shared/parts"]},
                            }
                        }
                    },
                }
            }
        }
    ),
    "ng/shared/parts/_ink.scss": "$ink: #b1b1b1;",
    "ng/src/styles.scss": "body { background: #fff; color: #000 }",
    "ng/src/child.ts": "@Component({selector: 'app-child', template: `<p>Out of scope</p>`}) export class Child {}",
    "ng/src/page.scss": "@use '../parts/ink';\n:host { display: block; color: #000 }\np { color: ink.$ink }",
    "ng/src/page.ts": "import {Child} from './child'\n"
    "@Component({selector: 'app-page', imports: [Child], styleUrl: './page.scss', template: `<app-child />\n"
    "<p>In scope</p><!-- #b1b1b1 -->`}) export class Page {}",
    # A theme that the layout chooses, and a sheet of a package that only the lock file names
    "chosen/package.json": manifest(next="15"),
    "chosen/bun.lock": '"tippy.js": ["tippy.js@6.3.7", "", {}, "sha512-a"]',
    "chosen/app/themes.ts": "export const USUAL = 'sand'",
    "chosen/app/layout.tsx": "import {USUAL} from './themes'; import 'tippy.js/dist/tippy.css'; import './site.css'\n"
    "export default () => { const theme = isKnown ? saved : USUAL; return <html data-theme={theme}><body /></html> }",
    "chosen/app/site.css": "[data-theme=sand] { --ink: #b5b5b5 } body { background: #fff } p { color: var(--ink) }",
    "chosen/app/page.tsx": jsx("<p>In the usual theme</p>{/* #b5b5b5 */}"),
    # A page that only `color-scheme` makes dark
    "night/package.json": manifest(),
    "night/index.html": SHELL.format(""),
    "night/src/main.ts": "import './site.css'",
    "night/src/site.css": "html { color-scheme: dark } p { color: #aaa } .dim { color: #555 }",
    "night/src/Note.tsx": jsx("<p>Readable</p>", '<p className="dim">Dim</p>{/* #555555 */}'),
    # MUI's theme
    "mui/package.json": json.dumps({"dependencies": {"@mui/material": "7"}}),
    "mui/index.html": SHELL.format(""),
    "mui/src/theme.ts": """import {createTheme} from '@mui/material/styles'; import {withChannels} from 'kit'
        const grey = withChannels({500: '#b6b6b6'})
        export default (mode) => createTheme({palette: {mode, text: {secondary: mode === 'dark' ? '#fff' : grey[500]},
          primary: {main: '#888888'}, error: {main: computed()}, warning: {main: '#ffcc00'},
          brand: {500: '#b9b9b9'}, info: {main: 'var(--mui-palette-brand-500)'}},
          components: {MuiChip: {styleOverrides: {root: {color: '#000'}}}}})""",
    "mui/src/Buttons.tsx": jsx(
        '<Button variant="contained">White on grey</Button>{/* #ffffff */}',
        '<Button variant="contained" color="warning">Black on yellow</Button>',
        '<Button color="warning">Yellow</Button>{/* #ffcc00 */}',
        "<Button color=\"warning\" sx={{color: '#000'}}>Black</Button>",
        "<Button color={tone}>Any</Button>",
        '<ButtonGroup variant="contained"><Button color="warning">Filled by its group</Button></ButtonGroup>',
        '<Chip color="primary" label="Restyled by the theme" />',
        "<Box sx={{color: (theme) => theme.palette.brand[500]}}>Of a function</Box>{/* #b9b9b9 */}",
        '<Box color="info.main"><Typography>Inherited</Typography></Box>{/* #b9b9b9 */}',
        "<Muted>Styled</Muted>{/* #b6b6b6 */}",
        "<Dark><Muted>On black</Muted></Dark>",
        "<Shaded><Muted>On anything</Muted></Shaded>",
        imports="import {Box, Button, ButtonGroup, Chip, Typography, styled} from '@mui/material';"
        "const Muted = styled(Typography)(({theme}) => ({margin: 0, color: theme.palette.text.secondary}));"
        "const Dark = styled(Box)({backgroundColor: '#000'}), Shaded = styled(Box)({background: shade})",
    ),
    "mui/src/Note.tsx": jsx(
        "<Card><Typography sx={{mt: 1, color: 'text.secondary'}}>Of the app</Typography></Card>{/* #b6b6b6 */}",
        '<Typography color="textDisabled">Of the library</Typography>{/* #9e9e9e */}',
        '<Typography color="primary">Small</Typography>{/* #888888 */}',
        '<Typography color="primary" variant="h4">Large</Typography>',
        "<Card sx={[() => ({p: 1}), sx]}><Box color='text.secondary'>Listed</Box></Card>{/* #b6b6b6 */}",
        '<Typography color="error">Unknown</Typography>',
        "<Box sx={{bgcolor: 'grey.900'}}><Typography color='text.secondary'>On black</Typography></Box>",
        "<Box sx={{background: shade}}><Typography color='text.secondary'>On anything</Typography></Box>",
        imports="import {Box, Card, Typography} from '@mui/material'",
    ),
    # Vuetify's theme
    "vuetify/package.json": manifest(vuetify="3"),
    "vuetify/index.html": SHELL.format(""),
    "vuetify/src/main.ts": """import {createVuetify} from 'vuetify'
        const sea = {colors: {primary: '#b7b7b7', deep: '#001133', surface: '#fefefe'}}
        createVuetify({theme: {defaultTheme: 'sea', themes: {sea}}})""",
    "vuetify/src/Note.vue": """<template>
        <v-card><p class="text-primary">On a card</p></v-card><!-- #b7b7b7 -->
        <v-card class="bg-deep"><p class="text-primary">On a dark one</p><p>In white</p></v-card>
        <v-btn color="primary" variant="text">Clear</v-btn><!-- #b7b7b7 -->
        <v-btn color="deep">Filled</v-btn>
        <v-card color="deep"><p class="text-primary">On any</p></v-card></template>""",
    # Angular Material
    "mat/package.json": manifest(**{"@angular/material": "^20.0.0"}),
    "mat/angular.json": json.dumps({"projects": {"a": {"architect": {"build": {"options": {"styles": ["a.css"]}}}}}}),
    "mat/a.css": """html { --mat-sys-surface-container-low: #222; --mat-sys-primary: #bababa; --mat-sys-surface: #fff }
        .dim { color: #333 } .pale { color: #ccc } mat-card.paper { background: #fff }""",
    "mat/src/note.component.html": """<mat-card><p class="dim">On a dark card</p></mat-card><!-- #333333 -->
        <mat-card><mat-card-content class="pale">Light on dark</mat-card-content></mat-card>
        <mat-card class="paper"><p class="pale">Styled by its tag</p></mat-card><!-- #cccccc -->
        <mat-card appearance="filled"><p class="pale">The theme lacks this colour</p></mat-card>
        <button mat-raised-button (click)="save()">Save</button><!-- #bababa -->""",
    # MudBlazor
    "mud/App.csproj": "<Project />",
    "mud/Features/_Host.cshtml": '<head><link rel="stylesheet" href="_content/MudBlazor/MudBlazor.min.css"></head>',
    "mud/Look.cs": """MudTheme Look = new() { PaletteDark = new PaletteDark { TextSecondary = "#fff" },
        PaletteLight = new PaletteLight { Surface = Colors.Gray.Lighten5, Primary = Brand.Light.Main,
        TextSecondary = "#b8b8b8", Info = Own(), Error = Colors.Amber.Default } };""",
    "mud/DarkLook.cs": 'MudTheme Dark = new() { Palette = new Palette { Surface = "#000" } };',
    "mud/Brand.cs": """static class Brand { static class Dark { public const string Main = "#000"; }
        static class Light { public const string Main = "#bcbcbc"; } }""",
    "mud/Note.razor": """@page "/"
        <MudCard><MudText Class="mud-text-secondary">Faint</MudText></MudCard>@* #b8b8b8 *@
        <MudText Color="Color.Primary">Of a constant</MudText>@* #bcbcbc *@
        <MudText Color="@Color.Error">Of the library</MudText>@* #ffc107 *@
        <MudText Color="Color.Info">Unknown</MudText>
        <MudButton Variant="Variant.Filled" Color="Color.Primary">Filled</MudButton>@* #ffffff *@
        <MudButton Variant="Variant.Filled" Color="Color.Dark">Dark</MudButton>
        <div class="mud-theme-dark"><MudText Color="Color.Primary">On black</MudText></div>
        <div class="indigo darken-4"><MudText Color="Color.Primary">On a shade</MudText></div>""",
    # Blazor, with a library, and a sheet that a command builds
    "net/App/App.csproj": '<Project><ProjectReference Include="..\\Lib\\Lib.csproj" /></Project>',
    "net/App/package.json": json.dumps({"scripts": {"css": "sass Styles/main.scss wwwroot/built.css"}}),
    "net/App/Styles/main.scss": "body { background: #fff; .faint { color: #b2b2b2 } }",
    "net/App/Components/App.razor": """<html><head><link rel="stylesheet" href="@Assets["built.css"]" />
        <link rel="stylesheet" href="_content/Lib/lib.css" /></head><body></body></html>""",
    "net/Lib/Lib.csproj": "<Project />",
    "net/Lib/wwwroot/lib.css": ".pale { color: #b3b3b3 }",
    "net/Lib/Note.razor": '<p class="faint">Built</p>@* #b2b2b2 *@\n<p class="pale">Library</p>@* #b3b3b3 *@',
    # A server's template and a finished page, whose sheet is not committed
    "site/assets/shop.scss": "$c: #b4b4b4; p { color: $c; background: #fff }",
    "site/templates/base.djhtml": "<html><head><link rel=stylesheet href=\"{% static 'css/shop.css' %}\"></head>\n"
    "<body><p>Words</p>{# #b4b4b4 #}</body></html>",
    "site/page.html": '<!doctype html><html><link rel="stylesheet" href="css/shop.min.css?v=2">\n'
    "<p>Words</p><!-- #b4b4b4 -->",
}
EXPECTED = re.compile(r"(?:/\*|<!--|@\*|\{#) (#\w{6}) ")
AUDITED = [path for path, text in FILES.items() if EXPECTED.search(text)]

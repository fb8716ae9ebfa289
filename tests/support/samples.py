import io
import zipfile

CLEAN = "<p>Hello</p>\n"
NO_ALT = '<p>Our shop</p>\n<img src="shop.png" width="40" height="40">\n'
# Its only fault is in the stylesheet, so the finding shows that paths were kept and the CSS was found.
SITE = {
    "pages/about.html": (
        '<!doctype html>\n<html lang="en">\n<head><title>About</title>'
        '<link rel="stylesheet" href="/css/site.css"></head>\n'
        '<body><main>\n<h1>About</h1>\n<p class="faint">Since 1990</p>\n</main></body>\n</html>\n'
    ),
    "css/site.css": "body { color: #000; background: #fff }\n.faint { color: #ccc }\n",
}
# Keeps a run busy for long enough to interrupt it.
SLOW = "<p>Slow</p><script>const until = Date.now() + 2000; while (Date.now() < until);</script>" + NO_ALT


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def write_folder(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(as_bytes(content))
    return folder


# Row's second Tool has no label, and Logo never has alt text.
COMPONENT_APP = {
    "package.json": '{"dependencies": {"react": "19.0.0"}}',
    "jsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}',
    "src/Row.jsx": """import { Logo, Tool } from "@/ui";
import Chart from "some-charts";
export default function Row() {
  return <div>
    <Tool label="Edit" />
    <Tool />
    <Logo /><Logo /><Chart /><Chart />
  </div>;
}""",
    "src/ui/index.js": 'export * from "./Tool";\nexport * from "./Logo";',
    "src/ui/Tool.jsx": """import Button from "./Button";
export const Tool = ({ label }) => <Button aria-label={label}><svg aria-hidden="true" /></Button>;""",
    "src/ui/Button.jsx": 'export default (props) => <button className="tool" {...props} />;',
    "src/ui/Logo.jsx": 'export const Logo = () => <img src="/logo.png" />;',
}
